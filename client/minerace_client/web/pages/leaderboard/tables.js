import { table } from "../../core/controls.js";
import { h } from "../../core/dom.js";
import { load } from "../../core/storage.js";
import { modeOf } from "../../net/modes.js";
import { day } from "../../parts/records/day.js";
import { playerName, tag } from "../../parts/racer.js";
import { replayLink } from "../../parts/records/rankings.js";

/** @import { Timed } from "../../parts/records/rankings.js" */
/** @typedef {{rank: number, player: string, name: string}} Entry */

/** @param {(Entry & Timed & {mode: string, at: number})[]} entries */
export function timeTable(entries) {
  const rows = entries.map((entry) =>
    row(
      entry,
      h("td", {}, tag(modeOf(entry).title)),
      h("td", { class: "muted wide-only" }, day(entry.at)),
      h("td", { class: "figure" }, replayLink(entry)),
    ),
  );
  return table(
    "ranking",
    [["Rank", "rank"], "Player", "Game", ["Date", "wide-only"], ["Time", "figure"]],
    rows,
  );
}

/** @param {(Entry & {rating: number, games: number})[]} entries */
export function ratingTable(entries) {
  const rows = entries.map((entry) =>
    row(
      entry,
      h("td", { class: "figure muted" }, entry.games),
      h("td", { class: "figure" }, Math.round(entry.rating)),
    ),
  );
  return table("ranking", [["Rank", "rank"], "Player", ["Duels", "figure"], ["Rating", "figure"]], rows);
}

/**
 * @param {Entry} entry
 * @param {...HTMLElement} cells
 */
function row({ rank, player, name }, ...cells) {
  const own = player === load("identity")?.player;
  return h(
    "tr",
    {},
    h("td", { class: "rank" }, h("span", { "data-rank": rank }, rank)),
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
