import { table } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";
import { modeOf } from "../../net/modes.js";
import { day } from "../../parts/records/day.js";
import { tag } from "../../parts/racer.js";
import { rankedRow, replayLink } from "../../parts/records/rankings.js";

/** @import { Timed } from "../../parts/records/rankings.js" */
/** @typedef {{rank: number, player: string, name: string}} Entry */

/** @param {(Entry & Timed & {mode: string, at: number})[]} entries */
export function timeTable(entries) {
  const rows = entries.map((entry) =>
    rankedRow(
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
    rankedRow(
      entry,
      h("td", { class: "figure muted" }, entry.games),
      h("td", { class: "figure" }, Math.round(entry.rating)),
    ),
  );
  return table("ranking", [["Rank", "rank"], "Player", ["Duels", "figure"], ["Rating", "figure"]], rows);
}
