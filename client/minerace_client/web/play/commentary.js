// Says what a player's own moves did: in sounds, and in words for a screen reader.

import { FLAG, HIT_MINE, isOpen, stateText } from "../board/cells.js";
import { plural, seconds } from "../core/format.js";
import { announce } from "../core/ui/notices.js";
import { sound } from "../core/ui/sounds.js";

/** @import { Room, Seat } from "../net/protocol.js" */

export class Commentary {
  /** @type {{board: string, status: string, opened: number, flags: number, hits: number} | null} */
  #before = null;

  /**
   * @param {Room} room
   * @param {Seat} seat
   * @param {Uint8Array} cells
   * @param {number} selected
   */
  update(room, seat, cells, selected) {
    const now = { board: `${room.id}/${room.round}`, status: seat.status, opened: 0, flags: 0, hits: 0 };
    for (const value of cells) {
      if (isOpen(value)) now.opened++;
      else if (value === FLAG) now.flags++;
      else if (value === HIT_MINE) now.hits++;
    }
    const before = this.#before;
    this.#before = now;
    if (before?.board !== now.board) return;
    const opened = now.opened - before.opened;
    if (now.status === "won" && before.status !== "won") {
      sound("won");
      announce(`You cleared the board in ${seconds(seat.time_ms ?? 0)}.`);
    } else if (now.hits > before.hits) {
      sound("lost");
      announce(
        now.status === "frozen" ? "You hit a mine, and are frozen for ten seconds." : "You hit a mine.",
      );
    } else if (now.status !== "playing") {
      return;
    } else if (before.status === "frozen") {
      announce("You can move again.");
    } else if (opened > 0) {
      tellOpened(opened, cells[selected]);
    } else if (opened < 0 || now.hits < before.hits) {
      announce("Move taken back.");
    } else if (now.flags !== before.flags) {
      sound("flag");
      announce(
        `${now.flags > before.flags ? "Flag on" : "Flag off"}, ${room.mines - now.flags - now.hits} left.`,
      );
    }
  }
}

/**
 * @param {number} count
 * @param {number} selected The value of the selected cell.
 */
export function tellOpened(count, selected) {
  sound("reveal");
  announce(count === 1 && isOpen(selected) ? stateText(selected) : `Opened ${plural(count, "cell")}.`);
}
