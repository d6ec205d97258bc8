// Hands on a board that others may be playing too. They can point, and send no move that a teammate's could
// turn into another.

import { COVERED, FLAG, minesLeft, neighbours } from "../../board/cells.js";
import { Emitter } from "../../core/emitter.js";
import { toast } from "../../core/ui/notices.js";
import { minesFreeze, modeOf } from "../../net/modes.js";
import { Hands } from "../hands.js";
import { chordTargets } from "../instant.js";
import { Crossings } from "./crossings.js";

/** @import { Move, Room } from "../../net/protocol.js" */

export class SharedHands extends Hands {
  /** Whether the next thing done to a cell points at it instead. */
  pointing = false;
  /** @type {Emitter<number>} */
  pointed = new Emitter();

  /** @type {Room | null} Null where the board is the player's own. */
  #room = null;
  #round = "";
  #crossings = new Crossings();
  /** @type {{cell: number, at: number} | null} The last press of a finger or a button. */
  #press = null;
  #held = false;
  #moving = false;

  /** @type {Hands["draw"]} */
  draw(room, cells, state) {
    const { cells: before, sunk, showing } = this;
    this.#room = modeOf(room).shared ? room : null;
    super.draw(room, cells, state);
    if (!this.#room) return;
    const round = `${room.id}/${room.round}/${this.cells.length}`;
    if (round !== this.#round || !showing) this.#crossings.reset(this.cells.length);
    else if (!this.#moving) this.#crossings.note(room, before, this.cells, sunk, performance.now());
    this.#round = round;
  }

  /** @type {Hands["hold"]} */
  hold(held) {
    if (held && (!this.#held || held.cell !== this.#press?.cell))
      this.#press = { cell: held.cell, at: performance.now() };
    // The gesture that a release makes follows at once, and nothing later belongs to this press.
    if (!held && this.#held) queueMicrotask(() => this.#held || (this.#press = null));
    this.#held = held !== null;
    super.hold(this.pointing ? null : held);
  }

  /** @type {Hands["act"]} */
  act(kind, cell, alt = false) {
    if (this.#room && (kind === "point" || alt || this.pointing)) this.pointed.emit(cell);
    else super.act(kind, cell);
  }

  /** @param {Move} move */
  play(move) {
    if (!this.#room || move.t === "undo") return super.play(move);
    const pressedAt = this.#press?.cell === move.cell ? this.#press.at : performance.now();
    if (this.#crossings.drops(this.#room, move, pressedAt) || this.#idle(this.#room, move)) return;
    const flags = neighbours(this.#room, move.cell).filter((cell) => this.cells[cell] === FLAG);
    this.#moving = true;
    super.play(move.t === "chord" ? { ...move, flags } : move);
    this.#moving = false;
  }

  /**
   * The last flag can only have gone to a teammate, since none is sent once they are all out.
   * @type {Hands["minds"]}
   */
  minds(refusal) {
    return super.minds(refusal) && !(this.#room && refusal.code === "flag_limit");
  }

  /**
   * Whether a move does nothing on the board as drawn. By the time that it arrived, it might.
   * @param {Room} room
   * @param {Exclude<Move, {t: "undo"}>} move
   */
  #idle(room, move) {
    const { cells, sunk } = this;
    if (move.t === "reveal") return cells[move.cell] !== COVERED;
    if (move.t === "chord") return !sunk.has(move.cell) && !chordTargets(room, cells, move.cell).length;
    const spent = "on" in move && move.on && minesLeft(room.mines, cells, minesFreeze(room)) === 0;
    if (spent) toast("There are as many flags as mines. Take one off first.");
    return spent;
  }
}
