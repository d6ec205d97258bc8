/**
 * A request that did not succeed, with a message fit to show. `code` is one of the protocol's, or
 * `disconnected` when no answer came.
 */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {string} [reason]
   */
  constructor(code, message, reason) {
    super(plainWords(message));
    this.code = code;
    this.reason = reason;
  }

  /** Whether the same request may succeed if it is simply sent again. */
  get passing() {
    return ["disconnected", "unavailable", "rate_limited"].includes(this.code);
  }

  get retryMs() {
    return this.code === "rate_limited" ? 1000 : 500;
  }
}

/**
 * The server words a refusal for programs. The names of requests, fields and types mean nothing to a player.
 * @param {string} message
 */
function plainWords(message) {
  const plain = message
    .replace(/^You are not in a room: .*/, "You are no longer in the room. Reload the page.")
    .replace(/^A `delay_ms` of .* cannot go with .*/, "A head start must be shorter than the time limit.")
    .replace(/^(A )?`handicaps?`.*? cannot go with/, "Head starts cannot go with")
    .replace(/^`([\w.]+)`: (Expected|Invalid|Number) .*/, "That value for `$1` is not allowed.")
    .replace(/^(Bad )?`[\w.]+`: /, "")
    .replace(/^`(name|text|seed|title)`/, "The `$1`")
    .replace(/`([^`]*)`/g, (_, name) => name.replace(/_ms$/, "").replace(/[_.]/g, " "));
  return plain.charAt(0).toUpperCase() + plain.slice(1);
}

/**
 * Narrow a caught value. Anything but a refusal is a bug, and is thrown on.
 * @param {unknown} error
 */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}
