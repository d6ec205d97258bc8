// What the buttons of a mouse or a trackpad do. Part of gestures.js.

/** @import { Gesture, Held, Pointer } from "./gestures.js" */

const LEFT = 0;
const MIDDLE = 1;
const RIGHT = 2;
/** Each button's bit in `buttons`. The side buttons, which have none here, belong to the browser. */
const BITS = [1, 4, 2];

export class Mouse {
  /** @type {"tap" | "chord" | null} What the next release does. The first one spends it. */
  #armed = null;
  /** @type {Pointer | null} Where the pointer last moved to. */
  #over = null;
  /** The buttons that are down, as bits. */
  #down = 0;
  /** Set when a press does not count. Nor then does any other, until all buttons are up. */
  #spoiled = false;

  /** @returns {Held | null} */
  get held() {
    const cell = this.#over?.cell ?? null;
    return this.#armed && cell !== null ? { cell, chording: this.#armed === "chord" } : null;
  }

  /** @type {(pointer: Pointer, counts: boolean) => Gesture | null} */
  down(pointer, counts) {
    const { button, cell } = pointer;
    if (button > RIGHT) return null;
    // `buttons` tells of a release that the page did not see, as under a context menu.
    const others = this.#down & pointer.buttons & ~BITS[button];
    this.#down = others | BITS[button];
    this.#over = pointer;
    this.#armed = null;
    this.#spoiled = !counts || (others !== 0 && this.#spoiled);
    if (this.#spoiled || cell === null) return null;
    // Ctrl+click is the right button of a Mac.
    const right = button === RIGHT || (button === LEFT && pointer.ctrl);
    if (button === MIDDLE || others || (pointer.shift && !right)) this.#armed = "chord";
    else if (right) return { kind: "flag", cell };
    else this.#armed = "tap";
    return null;
  }

  /** @param {Pointer} pointer */
  move(pointer) {
    this.#down &= pointer.buttons;
    if (pointer.buttons) this.#follow(pointer);
    else this.#armed = null;
  }

  /** @type {(pointer: Pointer) => Gesture | null} */
  up(pointer) {
    if (pointer.button > RIGHT) return null;
    this.#down &= ~BITS[pointer.button];
    this.#follow(pointer);
    const [kind, held] = [this.#armed, this.held];
    this.#armed = null;
    return kind && held && { kind, cell: held.cell };
  }

  interrupt() {
    this.#armed = null;
    this.#spoiled = true;
  }

  /**
   * A cell that the page's layout pushes under a resting pointer is not the one that was aimed at.
   * @param {Pointer} pointer
   */
  #follow(pointer) {
    if (pointer.x !== this.#over?.x || pointer.y !== this.#over.y) this.#over = pointer;
  }
}
