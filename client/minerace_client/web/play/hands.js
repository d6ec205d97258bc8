// Turns what a player does to a cell, by any device, into moves, and keeps their board drawn.

import { allCovered, COVERED, FLAG, isOpen, neighbours } from "../board/cells.js";
import { Emitter } from "../core/emitter.js";
import { predict } from "./prediction.js";

/** @import { Board } from "../board/board.js" */
/** @import { Move } from "../net/protocol.js" */
/** @import { Session } from "../net/session.js" */

export class Hands {
  /** Whether a tap flags a covered cell rather than reveals it. */
  flagMode = false;
  /** @type {Uint8Array} The cells as drawn. */
  cells = new Uint8Array();
  /** @type {Emitter<Move>} */
  moved = new Emitter();

  /** @type {Uint8Array} */
  #known = new Uint8Array();
  #boardKey = "";
  /** @type {Set<number>} */
  #sunk = new Set();
  /** @type {number[]} */
  #held = [];
  #session;
  #accepting;

  /**
   * @param {Board} board
   * @param {Session} session
   * @param {() => boolean} accepting Whether the player may move now.
   */
  constructor(board, session, accepting) {
    this.board = board;
    this.#session = session;
    this.#accepting = accepting;
  }

  /**
   * @param {import("../net/protocol.js").Room} room
   * @param {Uint8Array | null} cells Null keeps the last ones, so that a pause does not reset the counter.
   * @param {boolean} concealed
   */
  draw(room, cells, concealed) {
    const boardKey = `${room.id}/${room.round}/${room.width}/${room.height}`;
    if (boardKey !== this.#boardKey) this.#known = allCovered(room);
    this.#boardKey = boardKey;
    this.#known = cells ?? this.#known;
    ({ cells: this.cells, sunk: this.#sunk } = predict(room, this.#known, this.#session.outbox.moves));
    this.board.show(room, concealed ? null : this.cells);
    this.#drawPressed();
  }

  /**
   * Show what letting go would do.
   * @param {number | null} cell Null lets go.
   * @param {boolean} [chording]
   */
  hold(cell, chording = false) {
    if (cell === null) this.#held = [];
    else if (chording || this.#opening(cell)) this.#held = [cell, ...neighbours(this.board.shape, cell)];
    else this.#held = this.flagMode ? [] : [cell];
    this.#drawPressed();
  }

  /** @param {number} cell */
  tap(cell) {
    if (this.#opening(cell)) this.chord(cell);
    else if (this.flagMode) this.flag(cell);
    else this.reveal(cell);
  }

  /**
   * On a covered cell, whichever of flagging and revealing a tap does not do.
   * @param {number} cell
   */
  longPress(cell) {
    if (this.#opening(cell)) this.chord(cell);
    else if (this.flagMode) this.reveal(cell);
    else this.flag(cell);
  }

  /** @param {number} cell */
  reveal(cell) {
    this.#play({ t: "reveal", cell });
  }

  /** @param {number} cell */
  flag(cell) {
    const value = this.cells[cell];
    if (this.#opening(cell) || (value !== COVERED && value !== FLAG)) return;
    this.#play({ t: "flag", cell, on: value === COVERED });
  }

  /** @param {number} cell */
  chord(cell) {
    if (this.#opening(cell)) this.#play({ t: "chord", cell });
  }

  /**
   * Open, or about to be. Treating both alike gives the same game with lag as without.
   * @param {number} cell
   */
  #opening(cell) {
    return isOpen(this.cells[cell]) || this.#sunk.has(cell);
  }

  /** @param {Move} move */
  #play(move) {
    if (!this.#accepting()) return;
    this.#session.play(move);
    this.moved.emit(move);
  }

  #drawPressed() {
    this.board.press(this.#accepting() ? [...this.#sunk, ...this.#held] : []);
  }
}
