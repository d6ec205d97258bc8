// Head starts, in words. The others get one when a racer's board opens later, so that racer "waits".

import { h } from "../../core/dom.js";

/** @import { Room, Seat } from "../../net/protocol.js" */

/** @param {number} ms */
export const delayText = (ms) => `${Math.round(ms / 100) / 10 || ms / 1000} s`;

/** @param {number | null | undefined} ms */
export const waitedText = (ms) => (ms ? `Waited ${delayText(ms)}` : "");

/**
 * What a seat's delay is, and after a round also what it was.
 * @param {Seat} seat
 * @param {Room} room
 */
export function delayWords({ delay_ms, round_delay_ms, sitting_out, left }, room) {
  const next = sitting_out || left ? 0 : (delay_ms ?? 0);
  const waits = (/** @type {number} */ ms) => (ms ? [`Waits ${delayText(ms)}`] : []);
  if (room.phase !== "finished") return waits(round_delay_ms ?? next);
  if ((round_delay_ms ?? 0) === next) return waits(next);
  const coming = next ? `Next: waits ${delayText(next)}` : sitting_out || left ? "" : "Next: no wait";
  return [waitedText(round_delay_ms), coming].filter(Boolean);
}

/** @param {string} words */
export const delayTag = (words) =>
  words && h("span", { class: "tag warn", title: "A head start for the others" }, words);

/**
 * Seconds as people type them: `5`, `2,5`, `+5 s` or `1:30`. Nothing is 0.
 * @param {string} text
 * @returns {number | null} Milliseconds, or null if it is no such thing.
 */
export function parseDelay(text) {
  const typed = text.normalize("NFKC").trim().replace(",", ".");
  const parts = /^\+?(?:(\d+):(?=\d))?(\d+\.?\d*|\.\d+)\s*(?:s|secs?|seconds?)?$/i.exec(typed || "0");
  return parts && Math.round((Number(parts[1] ?? 0) * 60 + Number(parts[2])) * 1000);
}
