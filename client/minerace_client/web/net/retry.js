// When to open the next socket, and what the failure of the last ones says.

import { serverAnswers, trouble, unreachableText } from "../core/site/server.js";

const BACKOFF_MS = [0, 250, 500, 1000, 2000, 3000];
const POLL_MS = 1000;
const HUNG_MS = 5000;
const BLOCKED =
  "The server answers, but its WebSocket does not get through. A proxy or a firewall may be the cause: " +
  "it has to pass on the Upgrade header.";

/**
 * Firefox holds back each socket to an address that has failed for longer, up to a minute. So a server that
 * is down is polled over HTTP, and gets a socket only once it answers.
 */
export class Retry {
  #connect;
  #failures = 0;
  #timer = 0;
  /** Counts the waits, so that a poll which comes back after its own has ended is ignored. */
  #wait = 0;
  /** Whether HTTP answered just before the last socket was tried. */
  #answered = false;
  /** Whether the last socket was neither opened nor refused. */
  #hung = false;

  /** @param {() => void} connect */
  constructor(connect) {
    this.#connect = connect;
  }

  /**
   * A socket has closed.
   * @param {import("./channel.js").Channel} channel
   * @param {number} [waitMs] In place of the backoff.
   */
  schedule({ opened, silentMs }, waitMs) {
    if (!opened && this.#answered) trouble.report(BLOCKED);
    this.#answered = false;
    this.#hung = !opened && silentMs > HUNG_MS;
    const backoffMs = BACKOFF_MS[Math.min(this.#failures++, BACKOFF_MS.length - 1)];
    // A link that was sound most often comes straight back.
    if (opened && !(waitMs ?? backoffMs)) this.#after(0, this.#connect);
    else this.#after(waitMs ?? backoffMs, () => this.pollNow());
  }

  async pollNow() {
    this.cancel();
    const wait = this.#wait;
    const answered = await serverAnswers();
    if (wait !== this.#wait) return;
    this.#answered = answered;
    if (answered && this.#hung) trouble.report(BLOCKED);
    this.#hung = false;
    if (answered) return this.#connect();
    trouble.report(unreachableText());
    this.#after(POLL_MS, () => this.pollNow());
  }

  cancel() {
    this.#wait++;
    clearTimeout(this.#timer);
  }

  /** Only a link that has lasted starts its backoff anew, or one that opens and drops would spin. */
  lasted() {
    this.#failures = 0;
  }

  /**
   * @param {number} ms
   * @param {() => unknown} action
   */
  #after(ms, action) {
    // Chance spreads out the clients of a server that has just restarted.
    this.#timer = setTimeout(action, ms * (0.75 + Math.random() / 2));
  }
}
