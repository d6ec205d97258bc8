// Decides what a player meant by a run of pointer events. It has no DOM and no clock: events bring the time.
// This file says whether a press can count at all. What it then does is in mouse.js and fingers.js.

import { Fingers } from "./fingers.js";
import { Mouse } from "./mouse.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{kind: "tap" | "longPress" | "flag" | "chord", cell: number}} Gesture
 * @typedef {{cell: number, chording: boolean}} Held
 *
 * @typedef {object} Pointer
 * @property {string} device `mouse`, `touch` or `pen`. A trackpad is a mouse.
 * @property {number} id
 * @property {number} at In milliseconds.
 * @property {number} x
 * @property {number} y
 * @property {number | null} cell Null off the board.
 * @property {number} button The one that changed, and
 * @property {number} buttons those that are down, both numbered as in a `MouseEvent`.
 * @property {boolean} [shift]
 * @property {boolean} [ctrl]
 * @property {number} [clicks] Which click of a double or triple click this is, where the browser counts them.
 *
 * @typedef {object} Surface What has to be asked of the page.
 * @property {() => boolean} showing Whether a game is in view: not hidden by a pause or a countdown.
 * @property {(point: Point) => boolean} hasCellAt Whether a cell is there now, with nothing over it.
 * @property {() => number} longPressMs
 */

// A board glides if it has moved this many times, each soon after the last. After one jump it is still.
const GLIDE_STEPS = 3;
const GLIDE_GAP_MS = 100;
// The two presses of a double click or a double tap lie within this time and distance.
const DOUBLE_MS = 500;
const DOUBLE_CLICK_PX = 8;
const DOUBLE_TAP_PX = 32;
// A click this soon after a pointer event on the board belongs to it.
const CLICK_MS = 100;

export class Gestures {
  #mouse = new Mouse();
  #fingers;
  #surface;
  #glide = { steps: 0, at: -Infinity };
  /** @type {Pointer | null} The last press. */
  #pressed = null;
  /** @type {Pointer | null} The last press that began off the board. */
  #elsewhere = null;
  /** @type {Pointer | null} The last lift of a finger or a pen. */
  #lifted = null;
  #lastAt = -Infinity;

  /** @param {Surface} surface */
  constructor(surface) {
    this.#surface = surface;
    this.#fingers = new Fingers(surface.longPressMs);
  }

  /** What letting go now would act on. */
  get held() {
    return this.#mouse.held ?? this.#fingers.held;
  }

  /** When `wait` is next needed, or Infinity. */
  get dueAt() {
    return this.#fingers.dueAt;
  }

  /** @type {(pointer: Pointer) => Gesture | null} */
  down(pointer) {
    const counts = pointer.cell !== null && this.#mayCount(pointer);
    if (pointer.cell === null) this.#elsewhere = pointer;
    this.#pressed = pointer;
    if (pointer.cell !== null) this.#lastAt = pointer.at;
    return this.#device(pointer).down(pointer, counts);
  }

  /** @param {Pointer} pointer */
  move(pointer) {
    this.#device(pointer).move(pointer);
  }

  /** @type {(pointer: Pointer) => Gesture | null} */
  up(pointer) {
    if (pointer.device !== "mouse") this.#lifted = pointer;
    // A button acts when it is let go, so the time for a second click runs from then.
    if (this.#elsewhere && this.#elsewhere === this.#pressed)
      this.#elsewhere = { ...this.#elsewhere, at: pointer.at };
    if (pointer.cell !== null) this.#lastAt = pointer.at;
    return this.#device(pointer).up(pointer);
  }

  /**
   * The browser has taken a finger or a pen for itself, as a rule to scroll.
   * @param {Pointer} pointer
   */
  cancel(pointer) {
    this.#glide = { steps: GLIDE_STEPS, at: pointer.at };
    this.#fingers.cancel(pointer);
  }

  /** @type {(at: number) => Gesture | null} */
  wait(at) {
    return this.#fingers.wait(at);
  }

  /**
   * A click with no press before it, as some assistive tools send.
   * @type {(cell: number, at: number) => Gesture | null}
   */
  click(cell, at) {
    return at - this.#lastAt > CLICK_MS ? { kind: "tap", cell } : null;
  }

  /**
   * The board has moved on the screen, whichever of it and the page around it scrolled.
   * @param {number} at
   */
  scrolled(at) {
    const steps = at - this.#glide.at < GLIDE_GAP_MS ? this.#glide.steps : 0;
    this.#glide = { steps: steps + 1, at };
    this.interrupt();
  }

  /** What is pressed no longer lies on what it was aimed at, so letting go of it does nothing. */
  interrupt() {
    this.#mouse.interrupt();
    this.#fingers.interrupt();
  }

  /** @param {Pointer} pointer */
  #device({ device }) {
    return device === "mouse" ? this.#mouse : this.#fingers;
  }

  /** @param {Pointer} pointer */
  #mayCount(pointer) {
    const gliding = this.#glide.steps >= GLIDE_STEPS && pointer.at - this.#glide.at < GLIDE_GAP_MS;
    // Browsers repeat a tap as mouse events.
    const echo = pointer.device === "mouse" && repeats(pointer, this.#lifted);
    return this.#surface.showing() && !gliding && !echo && !this.#fallsThrough(pointer);
  }

  /**
   * Whether this is the second half of a double click on something that the board has since replaced.
   * @param {Pointer} pointer
   */
  #fallsThrough(pointer) {
    // The first half was then on the page before this one.
    if (!this.#pressed && (pointer.clicks ?? 1) > 1) return true;
    const first = this.#elsewhere;
    return first !== null && repeats(pointer, first) && this.#surface.hasCellAt(first);
  }
}

/** @type {(pointer: Pointer, earlier: Pointer | null) => boolean} */
function repeats(pointer, earlier) {
  if (!earlier || pointer.at - earlier.at > DOUBLE_MS) return false;
  const reachPx = pointer.device === "mouse" ? DOUBLE_CLICK_PX : DOUBLE_TAP_PX;
  return Math.hypot(pointer.x - earlier.x, pointer.y - earlier.y) <= reachPx;
}
