// What the tables of times share. Their look is in rankings.css.

import { h } from "../../core/dom.js";
import { seconds } from "../../core/format.js";
import { icon } from "../../core/ui/icons.js";
import { load } from "../../core/storage.js";
import { replayPath } from "../game-links.js";
import { playerName, tag } from "../racer.js";

/** @typedef {{time_ms: number, game: string, seat: number, replay?: boolean}} Timed */

/**
 * @param {{rank: number | null, player: string, name: string}} entry
 * @param {...HTMLElement} cells
 */
export function rankedRow({ rank, player, name }, ...cells) {
  const own = player === load("identity")?.player;
  return h(
    "tr",
    {},
    h("td", { class: "rank" }, h("span", { "data-rank": rank ?? "" }, rank ?? "–")),
    h(
      "th",
      { scope: "row" },
      h("a", { href: `p/${player}` }, playerName(name)),
      " ",
      own && tag("You", "accent"),
    ),
    cells,
  );
}

/** @param {Timed} played */
export function replayLink(played) {
  if (played.replay === false) return h("span", {}, seconds(played.time_ms), " ", tag("No replay"));
  const attributes = { class: "replay-link", href: replayPath(played), title: "Watch the replay" };
  return h("a", attributes, seconds(played.time_ms), icon("play"));
}
