// Telling a dead socket from a slow link. Both are silent, but only a slow link holds up HTTP as well.

import { serverAnswers } from "../core/site/server.js";
import { delay } from "../core/timers.js";

/** @import { Channel } from "./channel.js" */

const QUIET_MS = 1500;
const GRACE_MS = 750;
// An answer queues behind slow requests, such as a large no-guess board, so this is well above any lag.
const SILENCE_MS = 8000;

export class Watchdog {
  /** Whether an answer is overdue. */
  lagging = false;
  #probing = false;

  /**
   * Close the channel if it is dead. Call this a few times a second.
   * @param {Channel} channel
   * @param {number} pingMs
   */
  check(channel, pingMs) {
    const { silentMs } = channel;
    this.lagging = silentMs > QUIET_MS + 2 * pingMs && channel.expectsQuickAnswer;
    if (silentMs > SILENCE_MS + 2 * pingMs) channel.close();
    else if (this.lagging && !this.#probing) this.#compareWithHttp(channel);
  }

  /** @param {Channel} channel */
  async #compareWithHttp(channel) {
    this.#probing = true;
    const askedAt = performance.now();
    const answered = await serverAnswers();
    await delay(GRACE_MS + 2 * (performance.now() - askedAt));
    this.#probing = false;
    if (answered && channel.heardAt < askedAt) channel.close();
  }
}
