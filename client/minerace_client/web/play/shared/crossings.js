// Notices a move that a teammate overtook on its way from the eye to the finger. It has no clock.
//
// A click means what the cell showed when it was aimed. If a teammate's flag lands just before a right click,
// the same click would take that flag off; if they open the cell, a click that was to reveal it would chord.

import { FLAG, HIT_MINE, neighbours } from "../../board/cells.js";

/** @import { Shape } from "../../board/cells.js" */
/** @import { Move } from "../../net/protocol.js" */

// Nobody sees a change, decides, and presses in less than this.
const REACTION_MS = 350;

export class Crossings {
  /** When each cell last changed without the player's asking, and when that changed what a chord counts. */
  #changedAt = new Float64Array();
  #flaggedAt = new Float64Array();

  /** @param {number} cells How many the new board has. */
  reset(cells) {
    this.#changedAt = new Float64Array(cells).fill(-Infinity);
    this.#flaggedAt = this.#changedAt.slice();
  }

  /**
   * @param {Shape} shape
   * @param {Uint8Array} before
   * @param {Uint8Array} after
   * @param {Set<number>} asked The cells that the player was waiting to see open. Their floods are no surprise.
   * @param {number} at
   */
  note(shape, before, after, asked, at) {
    const own = new Set(asked);
    for (const cell of own)
      if (after[cell] === 0 && before[cell] !== 0)
        for (const other of neighbours(shape, cell)) own.add(other);
    for (let cell = 0; cell < after.length; cell++) {
      if (before[cell] === after[cell]) continue;
      const flagged = before[cell] === FLAG || after[cell] === FLAG || after[cell] === HIT_MINE;
      if (flagged) this.#flaggedAt[cell] = at;
      if (flagged || !own.has(cell)) this.#changedAt[cell] = at;
    }
  }

  /**
   * Whether the move rests on something that the player cannot have seen.
   * If a teammate did just what it was meant to do, the player's next move may build on that.
   * @param {Shape} shape
   * @param {Exclude<Move, {t: "undo"}>} move
   * @param {number} pressedAt
   */
  drops(shape, { t, cell }, pressedAt) {
    const seenAt = pressedAt - REACTION_MS;
    if (this.#changedAt[cell] > seenAt) {
      if (t !== "reveal") this.#changedAt[cell] = this.#flaggedAt[cell] = -Infinity;
      return true;
    }
    return t === "chord" && neighbours(shape, cell).some((other) => this.#flaggedAt[other] > seenAt);
  }
}
