// What fingers and pens do: tap and long press, but not scroll or pinch. Part of gestures.js.

/** @import { Gesture, Held, Point, Pointer } from "./gestures.js" */

/**
 * @typedef {object} Finger
 * @property {Pointer} landed
 * @property {Pointer} resting Where and when it last came to rest.
 * @property {number | null} cell Null once it can make no move.
 * @property {boolean} steering It scrolls or pinches, and so does any finger that joins it.
 * @property {Finger | null} partner A finger that came down at about the same time, and still is.
 */

// A finger that has gone further than this from where it landed is scrolling.
const SLOP_PX = 12;
// A finger at rest trembles this much. A long press is timed from the last larger movement.
const WOBBLE_PX = 4;
// Two thumbs that tap in turn overlap briefly. Two fingers that are down together for longer than this,
// or for many times the gap between their landings, meant to pinch.
const OVERLAP_MS = 200;
const OVERLAP_PER_GAP = 3;
/** What a pen's side buttons and its eraser do. @type {Record<number, Gesture["kind"]>} */
const PEN_BUTTONS = { 1: "chord", 2: "flag", 5: "flag" };

export class Fingers {
  /** @type {Map<number, Finger>} */
  #down = new Map();
  #longPressMs;

  /** @param {() => number} longPressMs */
  constructor(longPressMs) {
    this.#longPressMs = longPressMs;
  }

  /** @returns {Held | null} */
  get held() {
    const cell = this.#pressing().pop()?.cell ?? null;
    return cell === null ? null : { cell, chording: false };
  }

  get dueAt() {
    return Math.min(...this.#pressing().map((finger) => this.#dueAt(finger)));
  }

  /** @type {(pointer: Pointer, counts: boolean) => Gesture | null} */
  down(pointer, counts) {
    const cell = counts ? pointer.cell : null;
    const kind = PEN_BUTTONS[pointer.button];
    if (kind) return cell === null ? null : { kind, cell };
    this.#down.delete(pointer.id);
    // A hand that rests on the screen takes nothing from the pen that it holds.
    const others = [...this.#down.values()].filter(({ landed }) => landed.device === pointer.device);
    /** @type {Finger} */
    const finger = { landed: pointer, resting: pointer, cell, steering: false, partner: null };
    this.#down.set(pointer.id, finger);
    // One that has made its long press, or has long held the edge of the phone, is no partner.
    const recent = others.filter((it) => it.cell !== null || pointer.at - it.landed.at < this.#longPressMs());
    if (recent.length > 1 || others.some((it) => it.steering || it.partner)) steer(finger, ...others);
    else if (recent.length) [finger.partner, recent[0].partner] = [recent[0], finger];
    return null;
  }

  /** @param {Pointer} pointer */
  move(pointer) {
    const finger = this.#down.get(pointer.id);
    if (!finger) return;
    if (distance(pointer, finger.landed) > SLOP_PX) steer(finger, finger.partner);
    else if (distance(pointer, finger.resting) > WOBBLE_PX) finger.resting = pointer;
  }

  /** @type {(pointer: Pointer) => Gesture | null} */
  up(pointer) {
    this.move(pointer);
    const finger = this.#down.get(pointer.id);
    if (!finger) return null;
    if (finger.partner && pointer.at > pinchAt(finger, finger.partner)) steer(finger, finger.partner);
    this.#remove(finger);
    const { cell } = finger;
    if (cell === null) return null;
    if (pointer.at - finger.landed.at < this.#longPressMs()) return { kind: "tap", cell };
    // A busy page may hear of the lift before its timer. One that crept all the while meant neither.
    return pointer.at >= this.#dueAt(finger) ? { kind: "longPress", cell } : null;
  }

  /** @param {Pointer} pointer */
  cancel(pointer) {
    const finger = this.#down.get(pointer.id);
    if (!finger) return;
    steer(finger.partner);
    this.#remove(finger);
  }

  /** @type {(at: number) => Gesture | null} */
  wait(at) {
    const finger = this.#pressing().find((it) => this.#dueAt(it) <= at);
    if (!finger) return null;
    const { cell, partner } = finger;
    finger.cell = null;
    if (partner) steer(finger, partner);
    return partner || cell === null ? null : { kind: "longPress", cell };
  }

  interrupt() {
    for (const finger of this.#down.values()) finger.cell = null;
  }

  #pressing() {
    return [...this.#down.values()].filter((finger) => finger.cell !== null);
  }

  /**
   * When it turns into a long press, or with a partner into a pinch.
   * @param {Finger} finger
   */
  #dueAt(finger) {
    return finger.partner ? pinchAt(finger, finger.partner) : finger.resting.at + this.#longPressMs();
  }

  /** @param {Finger} finger */
  #remove(finger) {
    this.#down.delete(finger.landed.id);
    if (finger.partner) finger.partner.partner = null;
    finger.partner = null;
  }
}

/** @param {...(Finger | null)} fingers */
function steer(...fingers) {
  for (const finger of fingers) if (finger) Object.assign(finger, { cell: null, steering: true });
}

/** @type {(one: Finger, other: Finger) => number} */
function pinchAt({ landed: one }, { landed: other }) {
  return Math.max(one.at, other.at) + Math.min(OVERLAP_MS, OVERLAP_PER_GAP * Math.abs(one.at - other.at));
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
