// Turns what a player does to a cell, by any device, into moves, and keeps their board drawn.

import { allCovered, COVERED, FLAG, isOpen, neighbours } from "../board/cells.js";
import { Emitter } from "../core/emitter.js";
import { predict } from "./prediction.js";

/** @import { Board } from "../board/board.js" */
/** @import { Move, Room } from "../net/protocol.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Gesture, Held } from "./input/gestures.js" */

export class Hands {
  /** Whether a tap flags a covered cell rather than reveals it. */
  flagMode = false;
  /** @type {Uint8Array} The cells as drawn. */
  cells = new Uint8Array();
  /** @type {Set<number>} The cells that are about to open. */
  sunk = new Set();
  /** Whether the cells have ever been seen. A game that was paused before the page opened sends none. */
  seen = false;
  /** Whether a game is in view: not hidden by a pause or a countdown. */
  showing = false;
  /** Whether a move that the server has yet to answer is known to end the game. */
  over = false;
  /** @type {Emitter<Move>} */
  moved = new Emitter();
  /** Another board is in view, or none. */
  replaced = new Emitter();

  /** @type {Uint8Array} */
  #known = new Uint8Array();
  #boardKey = "";
  /** @type {{round: number, moves: Move[]} | null} A board that has been asked for, and the moves made on it. */
  #next = null;
  /** @type {Held | null} */
  #held = null;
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
   * @param {Room} room
   * @param {Uint8Array | null} cells Null keeps the last ones, so that a pause does not reset the counter.
   * @param {{concealed: boolean, nextRound: number | null}} state A `nextRound` that has not come yet is
   *   drawn covered, as it will be, and the moves made on it wait for it.
   */
  draw(room, cells, { concealed, nextRound }) {
    const arrived = this.#next?.round === room.round ? this.#next.moves : [];
    this.#next = nextRound && nextRound > room.round ? (this.#next ?? { round: nextRound, moves: [] }) : null;
    const boardKey = `${room.id}/${this.#next?.round ?? room.round}/${room.width}/${room.height}`;
    const showing = !concealed && room.phase !== "countdown";
    const replaced = boardKey !== this.#boardKey || showing !== this.showing;
    if (boardKey !== this.#boardKey) [this.#known, this.seen] = [allCovered(room), this.#next !== null];
    if (cells && !this.#next) [this.#known, this.seen] = [cells, true];
    [this.#boardKey, this.showing] = [boardKey, showing];
    const unanswered = this.#next?.moves ?? [...this.#session.outbox.moves, ...arrived];
    const layout = this.#next ? null : this.#session.view?.you?.layout;
    ({
      cells: this.cells,
      sunk: this.sunk,
      over: this.over,
    } = predict(room, this.#known, unanswered, layout));
    this.board.show(room, concealed ? null : this.cells);
    this.#drawPressed();
    if (replaced) this.replaced.emit(undefined);
    for (const move of arrived) this.#session.play(move);
  }

  /** Whether the board in view is one that the server has yet to send. */
  get ahead() {
    return this.#next !== null;
  }

  /**
   * Show what letting go would do.
   * @param {Held | null} held
   */
  hold(held) {
    if (!held && !this.#held) return;
    this.#held = held;
    this.#drawPressed();
  }

  /**
   * @type {(kind: Gesture["kind"] | "reveal" | "point", cell: number, alt?: boolean) => void}
   * Pointing, for which Alt is held, is for shared boards: see shared/hands.js.
   */
  act(kind, cell) {
    if (kind !== "point") this[kind](cell);
  }

  /**
   * Whether the player should be told that a move was refused.
   * @param {{code: string}} refusal
   */
  minds({ code }) {
    return code !== "wrong_phase";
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
    this.play({ t: "reveal", cell });
  }

  /** @param {number} cell */
  flag(cell) {
    const value = this.cells[cell];
    if (this.#opening(cell) || (value !== COVERED && value !== FLAG)) return;
    this.play({ t: "flag", cell, on: value === COVERED });
  }

  /** @param {number} cell */
  chord(cell) {
    if (this.#opening(cell)) this.play({ t: "chord", cell });
  }

  /**
   * Open, or about to be. Treating both alike gives the same game with lag as without.
   * @param {number} cell
   */
  #opening(cell) {
    return isOpen(this.cells[cell]) || this.sunk.has(cell);
  }

  /** @param {Move} move */
  play(move) {
    if (!this.#accepting()) return;
    if (this.#next) this.#next.moves.push(move);
    else this.#session.play(move);
    this.moved.emit(move);
  }

  #drawPressed() {
    this.board.press(this.#accepting() ? [...this.sunk, ...this.#heldCells()] : []);
  }

  #heldCells() {
    if (!this.#held) return [];
    const { cell, chording } = this.#held;
    if (chording || this.#opening(cell)) return [cell, ...neighbours(this.board.shape, cell)];
    return this.flagMode ? [] : [cell];
  }
}
