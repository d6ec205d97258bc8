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
    // The server starts with the field at fault, whose name on the wire means nothing to a player.
    const plain = message.replace(/^`\w+`: /, "").replaceAll("`", "");
    super(plain.charAt(0).toUpperCase() + plain.slice(1));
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
 * Narrow a caught value. Anything but a refusal is a bug, and is thrown on.
 * @param {unknown} error
 */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}
