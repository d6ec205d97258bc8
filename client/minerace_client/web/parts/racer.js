// How one racer is named and described, wherever they appear.

import { h } from "../core/dom.js";
import { LEVELS, seconds } from "../core/format.js";

/** @import { Room, Seat } from "../net/protocol.js" */

const COLOURS = 8;

/**
 * The class that sets `--racer` to this seat's colour.
 * @param {number} seat
 */
export const racerColour = (seat) => `racer-${seat % COLOURS}`;

/**
 * A name as its player typed it. `<bdi>` keeps a right-to-left name from reordering the words around it.
 * @param {string} name
 */
export const playerName = (name) => h("bdi", { class: "name" }, name);

/** @type {(text: string, kind?: string) => HTMLElement} */
export const tag = (text, kind = "") => h("span", { class: `tag ${kind}` }, text);

/**
 * The label of a racer who is not a person at play, else null.
 * @param {{level?: number | null, ghost?: boolean, bot?: boolean}} seat
 */
export function kindTag({ level, ghost, bot }) {
  if (ghost) return tag("Recording");
  if (level) return h("span", { class: "tag", title: LEVELS[level - 1] }, `Computer ${level}`);
  return bot ? tag("Bot") : null;
}

/**
 * Where a racer stands, in a word or a figure.
 * @param {Seat} seat
 * @param {Room} room
 */
export function statusText(seat, room) {
  if (seat.status === "won") return seconds(seat.time_ms ?? 0);
  if (seat.left) return "Left";
  if (seat.status === "waiting") return room.phase === "waiting" ? "" : "Next round";
  if (room.phase === "paused") return "Paused";
  const state = { frozen: "Frozen", lost: room.phase === "finished" ? "" : "Out" }[seat.status];
  return state ? `${state} · ${seat.progress}%` : `${seat.progress}%`;
}

/**
 * A progress bar.
 * @param {number} progress
 * @param {string} [colour] From `racerColour`.
 */
export function track(progress, colour = "") {
  const element = h("span", { class: `track ${colour}` }, h("i"));
  setProgress(element, progress);
  return element;
}

/**
 * @param {HTMLElement} track
 * @param {number} progress
 */
export function setProgress(track, progress) {
  /** @type {HTMLElement} */ (track.firstChild).style.translate = `${progress - 100}%`;
}
