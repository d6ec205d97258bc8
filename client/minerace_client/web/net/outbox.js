// The moves that the server has not yet answered. They survive a dropped link or a reload, and go out
// again in order.

import { Emitter } from "../core/emitter.js";
import { asRefusal } from "../core/refusal.js";
import { load, save } from "../core/storage.js";

/** @import { Refusal } from "../core/refusal.js" */
/** @import { Link } from "./link.js" */
/** @import { Move } from "./protocol.js" */
/** @typedef {Move & {n: number, round: number}} NumberedMove */

export class Outbox {
  changed = new Emitter();
  /** @type {Emitter<Refusal>} A move was refused for good, and has been dropped. */
  refused = new Emitter();
  /** Whether moves are waiting because the server's rate limit put one off. */
  limited = false;

  /** @type {NumberedMove[]} */
  #unanswered = [];
  #seat = "";
  #shown = { applied: 0, round: 0 };
  #link;
  #lastN = 0;
  #flowing = false;
  /** Counts the times that sending stopped, to tell a stale "try again" from a new one. */
  #attempt = 0;
  #retryTimer = 0;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** The moves whose effect the view does not show yet. */
  get moves() {
    const { applied, round } = this.#shown;
    return this.#unanswered.filter((move) => move.n > applied && move.round === round);
  }

  /**
   * @param {Move} move
   * @param {number} round
   */
  add(move, round) {
    const numbered = { ...move, n: ++this.#lastN, round };
    if (this.#flowing) this.#send(numbered);
    this.#keep([...this.#unanswered, numbered]);
  }

  /**
   * Take in a snapshot. A move that it shows is still resent, since the server holds back those after
   * one that it has put off until that one comes again.
   * @param {number} applied
   * @param {number} round
   */
  catchUp(applied, round) {
    this.#lastN = Math.max(this.#lastN, applied);
    this.#shown = { applied, round };
  }

  /**
   * Change to another seat, and take up the moves that this tab left unanswered there.
   * @param {string} seat Names the room and the seat. Empty for none.
   */
  open(seat) {
    this.hold();
    const kept = load("unanswered");
    this.#seat = seat;
    this.limited = false;
    this.#unanswered = kept?.seat === seat ? kept.moves : [];
    this.#lastN = this.#unanswered.at(-1)?.n ?? 0;
  }

  /** Keep taking moves, but send none. */
  hold() {
    this.#flowing = false;
    this.#attempt++;
    clearTimeout(this.#retryTimer);
  }

  /** Send all that is unanswered, and new moves as they come. */
  release() {
    if (this.#flowing) return;
    clearTimeout(this.#retryTimer);
    this.#flowing = true;
    for (const move of this.#unanswered) this.#send(move);
  }

  /** @param {NumberedMove} move */
  async #send(move) {
    const attempt = this.#attempt;
    try {
      await this.#link.request(move);
    } catch (error) {
      const refusal = asRefusal(error);
      if (attempt !== this.#attempt) return;
      if (refusal.passing) {
        this.hold();
        this.#retryTimer = setTimeout(() => this.release(), refusal.retryMs);
        this.limited = refusal.code === "rate_limited";
        this.changed.emit(undefined);
        return;
      }
      this.refused.emit(refusal);
    }
    if (this.#unanswered.includes(move)) this.#keep(this.#unanswered.filter((other) => other !== move));
  }

  /** @param {NumberedMove[]} moves */
  #keep(moves) {
    this.#unanswered = moves;
    this.limited &&= moves.length > 0;
    save("unanswered", { seat: this.#seat, moves });
    this.changed.emit(undefined);
  }
}
