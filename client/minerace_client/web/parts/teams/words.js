// What is said of a board that everyone shared. Teams get the words of any race: see results/result-words.js.

import { plural, seconds } from "../../core/format.js";
import { shares } from "./teams.js";

/** @import { Seat } from "../../net/protocol.js" */

/**
 * @param {Pick<Seat, "status" | "progress" | "time_ms" | "stopped">} board
 * @param {boolean} own Whether the reader played it.
 * @returns {[headline: string, detail: string]}
 */
export function togetherWords({ status, progress, time_ms, stopped }, own) {
  if (status === "won") return [`Cleared together in ${seconds(time_ms ?? 0)}`, ""];
  const gone = ["left", "removed", "away"].includes(stopped ?? "");
  const why = stopped === "mine" ? "A mine ended it." : gone ? "Nobody stayed to the end." : "";
  return [`Together ${own ? "you" : "they"} got to ${progress}%`, why];
}

/**
 * The reader's part in their team's work, if they had company.
 * @param {Pick<Seat, "seat" | "opened" | "status">[]} members
 * @param {number} seat
 */
export function shareWords(members, seat) {
  const played = members.filter((it) => it.status !== "waiting");
  const opened = played.find((it) => it.seat === seat)?.opened;
  if (played.length < 2 || typeof opened !== "number" || !played.some((it) => it.opened)) return "";
  return `Your share: ${plural(opened, "cell")}, ${shares(played).get(seat)}%.`;
}
