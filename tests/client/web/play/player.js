// A player in front of a page, for tests of gestures.js: seeded chance, a clock, and devices to work.

import { Gestures } from "../../../../client/minerace_client/web/play/input/gestures.js";

export const CELL_PX = 30;
export const SIDE = 10;
export const [LEFT, MIDDLE, RIGHT, BACK, FORWARD, ERASER] = [0, 1, 2, 3, 4, 5];
const BITS = [1, 4, 2, 8, 16, 32];

export class Player {
  now = 0;
  showing = true;
  /** Whether a dialog lies over the board. */
  covered = false;
  /** The gestures so far, each as `tap 12`. */
  made = [];
  #state;
  #buttons = 0;
  #lastId = 0;

  constructor(seed) {
    this.#state = Math.imul(seed, 0x9e3779b1);
    this.longPressMs = this.pick([250, 350, 700]);
    this.gestures = new Gestures({
      showing: () => this.showing,
      hasCellAt: (point) => this.cellAt(point) !== null,
      longPressMs: () => this.longPressMs,
    });
  }

  /** From `least` to `most`, by a linear congruential generator. */
  between(least, most) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return least + Math.floor((this.#state / 2 ** 32) * (most - least + 1));
  }

  pick(choices) {
    return choices[this.between(0, choices.length - 1)];
  }

  /** A point well inside some cell. */
  spot() {
    const along = () => this.between(0, SIDE - 1) * CELL_PX + this.between(8, CELL_PX - 8);
    return { x: along(), y: along() };
  }

  near({ x, y }, px) {
    return { x: x + this.between(-px, px), y: y + this.between(-px, px) };
  }

  cellAt({ x, y }) {
    const [column, row] = [x, y].map((px) => Math.floor(px / CELL_PX));
    const inside = [column, row].every((index) => index >= 0 && index < SIDE);
    return inside && !this.covered ? row * SIDE + column : null;
  }

  /** Let time pass, and timers fire. */
  rest(least, most = least) {
    const until = this.now + this.between(least, most);
    while (this.gestures.dueAt <= until) this.#note(this.gestures.wait(this.gestures.dueAt));
    this.now = until;
  }

  scroll() {
    this.gestures.scrolled(this.now);
  }

  mouse(step, point, button = LEFT, more = {}) {
    if (step === "down") this.#buttons |= BITS[button];
    if (step === "up") this.#buttons &= ~BITS[button];
    const pointer = { device: "mouse", id: 0, cell: this.cellAt(point), button, buttons: this.#buttons };
    if (step !== "up" || !more.unseen) this.#send(step, { ...pointer, ...point, ...more });
  }

  /** Put a finger or a pen down. Returns what sends its further steps. */
  land(point, device = "touch", button = LEFT) {
    const pointer = { device, id: ++this.#lastId, cell: this.cellAt(point), button, buttons: BITS[button] };
    const send = (step, to = point) => this.#send(step, { ...pointer, ...(point = to) });
    send("down");
    return send;
  }

  /** A quick press and release with any device. */
  press(point, device, more) {
    const finger = device === "mouse" ? this.mouse("down", point, LEFT, more) : this.land(point, device);
    this.rest(10, 120);
    if (finger) finger("up");
    else this.mouse("up", point);
  }

  #send(step, pointer) {
    this.#note(this.gestures[step]({ ...pointer, at: this.now }));
  }

  #note(gesture) {
    if (gesture) this.made.push(`${gesture.kind} ${gesture.cell}`);
  }
}
