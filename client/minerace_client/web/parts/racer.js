// How one racer is named and described, wherever they appear.

import { h } from "../core/dom.js";
import { LEVELS, seconds } from "../core/format.js";

/** @import { Room, Seat } from "../net/protocol.js" */

export const COLOURS = 16;
const STOPS = new Map([
  ["mine", "Out"],
  ["left", "Left"],
  ["removed", "Removed"],
  ["away", "Forfeited"],
  ["withdrawn", "Left"],
]);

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
 * A name, with the tags that must show even if it has to be cut.
 * @param {{name: string} & Parameters<typeof kindTag>[0]} racer
 * @param {boolean} [own]
 */
export function racerLabel(racer, own) {
  return h(
    "span",
    { class: "racer-label" },
    playerName(racer.name),
    own && tag("You", "accent"),
    kindTag(racer),
  );
}

/**
 * How far a racer got who did not clear the board, and what stopped them unless the round just ended.
 * @param {string | null | undefined} stopped
 * @param {number} progress
 */
export function stoppedText(stopped, progress) {
  const why = STOPS.get(stopped ?? "");
  return why ? `${why} · ${progress}%` : `${progress}%`;
}

/**
 * Where a racer stands, in a word or a figure.
 * @param {Seat} seat
 * @param {Room} room
 */
export function statusText(seat, room) {
  if (seat.status === "won") return seconds(seat.time_ms ?? 0);
  if (seat.status === "waiting")
    return room.phase === "waiting" || seat.left || seat.sitting_out ? "" : "Next round";
  if (seat.opens_at && room.phase === "playing") return "Waiting";
  if (room.phase === "paused") return "Paused";
  if (seat.status === "frozen") return `Frozen · ${seat.progress}%`;
  // An older server does not say what stopped a racer.
  const out = seat.status === "lost" && room.phase !== "finished";
  return stoppedText(seat.stopped ?? (seat.left ? "left" : out ? "mine" : null), seat.progress);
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
