import { deductionOverlay } from "../board/deduction.js";
import { api } from "../core/api.js";
import { button } from "../core/ui/controls.js";
import { fill, h } from "../core/dom.js";
import { announce } from "../core/ui/notices.js";
import { asRefusal } from "../core/refusal.js";
import { gamePath } from "../net/games.js";

/** @import { Board } from "../board/board.js" */
/** @import { Room, Seat } from "../net/protocol.js" */

// A fast player starts the next board at once, and the server should not solve the last one for nobody.
const REVIEW_AFTER_MS = 400;

/** The sentence on how a game was lost, with the cell that was safe marked on the board. */
export class LossReview {
  element = h("p", { class: "review" });
  #board;
  #signal;
  /** @type {string | null} */
  #game = null;

  /**
   * @param {Board} board
   * @param {AbortSignal} signal
   */
  constructor(board, signal) {
    this.#board = board;
    this.#signal = signal;
  }

  /**
   * @param {Room} room
   * @param {Seat | undefined} seat
   */
  update(room, seat) {
    const game = seat?.status === "lost" ? room.game : null;
    if (game === this.#game) return;
    this.#game = game;
    fill(this.element);
    this.#board.overlay(new Map());
    if (game && seat) setTimeout(() => game === this.#game && this.#load(game, seat.seat), REVIEW_AFTER_MS);
  }

  /**
   * @param {string} game
   * @param {number} seat
   */
  async #load(game, seat) {
    let review;
    try {
      review = await api(`${gamePath(game)}/review?seat=${seat}`, this.#signal);
    } catch (error) {
      const retry = button("Try again", () => this.#load(game, seat), { kind: "small quiet" });
      if (game === this.#game) fill(this.element, `No review yet. ${asRefusal(error).message} `, retry);
      return;
    }
    if (game !== this.#game) return;
    fill(this.element, review.summary);
    announce(review.summary);
    const safe = review.moves.at(-1)?.safe;
    if (!safe) return;
    this.#board.overlay(deductionOverlay(safe, { kind: "safe", label: "was safe" }));
    this.#board.pointAt(safe.cell);
  }
}
