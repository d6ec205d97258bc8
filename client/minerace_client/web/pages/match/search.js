// Waiting for a rated duel, through reconnects and opponents who never come.

import { Emitter } from "../../core/emitter.js";
import { asRefusal } from "../../core/refusal.js";
import { Session } from "../../net/session.js";

/** @import { Refusal } from "../../core/refusal.js" */

export class Search {
  /** @type {number | null} */
  rating = null;
  /** @type {Refusal | null} Why the search is over. */
  refusal = null;
  /** Whether an opponent has been found and lost again. */
  stoodUp = false;
  /** Why the server will not queue this player just yet. */
  holdUp = "";
  changed = new Emitter();
  #board;
  #signal;
  #retryTimer = 0;
  /** Whether the present connection has queued, and so will be queued again after a no-show. */
  #remembered = false;

  /**
   * @param {string} board A preset's name.
   * @param {AbortSignal} signal Leaves the queue.
   */
  constructor(board, signal) {
    this.#board = board;
    this.#signal = signal;
    this.session = new Session(signal);
    const { link } = this.session;
    link.opened.on(() => {
      this.#remembered = false;
      this.#queue();
    });
    link.changed.on(() => link.state === "stopped" && this.#end(link.refusal));
    this.session.changed.on(() => this.changed.emit(undefined));
    this.session.left.on((reason) => {
      this.stoodUp = true;
      this.changed.emit(undefined);
      // Asking when the server has queued us already could walk out of the next duel.
      if (reason !== "no_show" || !this.#remembered) this.#queue();
    });
  }

  async #queue() {
    clearTimeout(this.#retryTimer);
    const { session } = this;
    // A session returns to a duel by itself, and queueing would walk out of it.
    if (session.view || session.link.state !== "online") return;
    try {
      this.rating = (await session.enter({ t: "queue", board: this.#board })).rating;
      this.#remembered = true;
      this.holdUp = "";
      this.changed.emit(undefined);
    } catch (error) {
      const refusal = asRefusal(error);
      if (!refusal.passing) return this.#end(refusal);
      if (refusal.code === "disconnected") return;
      this.#retryTimer = setTimeout(() => this.#queue(), refusal.retryMs);
      this.holdUp = `${refusal.message} Still trying…`;
      this.changed.emit(undefined);
    }
  }

  /** @param {Refusal | null} refusal */
  #end(refusal) {
    if (this.#signal.aborted) return;
    this.refusal = refusal;
    this.changed.emit(undefined);
  }
}
