// Pointing at a cell, and the points that teammates have made.

import { placeText } from "../../board/cells.js";
import { Emitter } from "../../core/emitter.js";
import { asRefusal } from "../../core/refusal.js";
import { announce, toast } from "../../core/ui/notices.js";
import { sound } from "../../core/ui/sounds.js";
import { seatAt } from "../../net/view.js";

/** @import { Session } from "../../net/session.js" */

const SHOWN_MS = 8000;
// One that has yet to be found stays this many times as long.
const TIMES_OUT_OF_VIEW = 4;

export class Points {
  changed = new Emitter();
  /** @type {Map<number, number>} The cell that each seat is pointing at. */
  shown = new Map();
  /** @type {{seat: number, cell: number} | null} A teammate's last point, even once it has faded. */
  last = null;
  /** @type {Map<number, number>} */
  #timers = new Map();
  #session;
  #outOfView;

  /**
   * @param {Session} session
   * @param {(cell: number) => boolean} outOfView
   */
  constructor(session, outOfView) {
    this.#outOfView = outOfView;
    this.#session = session;
    session.link.received.on(({ events = [] }) => {
      for (const { e, seat, cell } of events) if (e === "point") this.#hear(seat, cell);
    });
  }

  /** @param {number} cell */
  async send(cell) {
    const { view, link, live } = this.#session;
    if (!view?.you) return;
    // It would be stale by the time that the link is back.
    if (!live) return toast("You cannot point until the connection is back.");
    this.show(view.you.seat, cell);
    announce(`You point at ${placeText(view.room, cell)}.`);
    try {
      await link.request({ t: "point", cell, round: view.room.round });
    } catch (error) {
      const refusal = asRefusal(error);
      this.#hide(view.you.seat);
      if (refusal.code !== "wrong_phase") toast(refusal.message);
    }
  }

  /** @type {(seat: number, cell: number) => void} */
  show(seat, cell) {
    /** @param {number} times */
    const fadeLater = (times) => {
      const fade = () => (times > 1 && this.#outOfView(cell) ? fadeLater(times - 1) : this.#hide(seat));
      this.#timers.set(seat, setTimeout(fade, SHOWN_MS));
    };
    clearTimeout(this.#timers.get(seat));
    fadeLater(TIMES_OUT_OF_VIEW);
    this.shown.set(seat, cell);
    this.changed.emit(undefined);
  }

  clear() {
    this.last = null;
    for (const seat of this.shown.keys()) this.#hide(seat);
  }

  /** @type {(seat: number, cell: number) => void} */
  #hear(seat, cell) {
    const { view } = this.#session;
    if (!view || seat === view.you?.seat) return;
    this.last = { seat, cell };
    this.show(seat, cell);
    sound("point");
    announce(`${seatAt(view, seat)?.name} points at ${placeText(view.room, cell)}.`);
  }

  /** @param {number} seat */
  #hide(seat) {
    clearTimeout(this.#timers.get(seat));
    this.#timers.delete(seat);
    this.shown.delete(seat);
    this.changed.emit(undefined);
  }
}
