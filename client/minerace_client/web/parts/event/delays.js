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
 * @returns {{full: string[], brief: string}} `brief` is for a lane of one line.
 */
export function delayWords({ delay_ms, round_delay_ms, sitting_out, left }, room) {
  const racesNext = !sitting_out && !left;
  const next = racesNext ? (delay_ms ?? 0) : 0;
  const own = round_delay_ms ?? next;
  const brief = own ? `+${delayText(own)}` : "";
  if (room.phase !== "finished" || own === next)
    return { full: own ? [`Waits ${delayText(own)}`] : [], brief };
  if (!racesNext) return { full: [waitedText(own)], brief };
  return {
    full: [waitedText(own), next ? `Next: waits ${delayText(next)}` : "Next: no wait"].filter(Boolean),
    brief: `${brief && `${brief}, `}next ${next ? `+${delayText(next)}` : "0"}`,
  };
}

/** @type {(words: string, kind?: string) => HTMLElement | ""} */
export const delayTag = (words, kind = "") =>
  words && h("span", { class: `tag warn ${kind}`, title: "A head start for the others" }, words);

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
