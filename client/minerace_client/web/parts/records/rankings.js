// What the tables of times share. Their look is in rankings.css.

import { h } from "../../core/dom.js";
import { seconds } from "../../core/format.js";
import { icon } from "../../core/icons.js";
import { replayPath } from "../game-links.js";

/** @typedef {{time_ms: number, game: string, seat: number, replay?: boolean}} Timed */

/** @param {Timed} played */
export function replayLink(played) {
  if (played.replay === false) return h("span", { title: "The replay has expired" }, seconds(played.time_ms));
  const attributes = { class: "replay-link", href: replayPath(played), title: "Watch the replay" };
  return h("a", attributes, seconds(played.time_ms), icon("play"));
}
