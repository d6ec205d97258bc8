import { table } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";
import { seconds } from "../../core/format.js";
import { rankedRow, replayLink } from "../../parts/records/rankings.js";

/** @import { Entry } from "../../net/daily.js" */

/** @param {Entry[]} entries */
export function dayTable(entries) {
  const rows = entries.map((entry) => rankedRow(entry, h("td", { class: "figure" }, result(entry))));
  return table("ranking", [["Rank", "rank"], "Player", ["Time", "figure"]], rows);
}

/** @param {{rank: number, player: string, name: string, won: number, time_ms: number}[]} entries */
export function weekTable(entries) {
  const rows = entries.map((entry) =>
    rankedRow(
      entry,
      h("td", { class: "figure" }, entry.won),
      h("td", { class: "figure muted" }, seconds(entry.time_ms)),
    ),
  );
  return table("ranking", [["Rank", "rank"], "Player", ["Cleared", "figure"], ["Total", "figure"]], rows);
}

/** @param {Entry} entry */
function result({ status, time_ms, game, replay }) {
  if (status !== "won" || time_ms === null) {
    return replay
      ? h("a", { href: `g/${game}` }, "Not cleared")
      : h("span", { class: "muted" }, "Not cleared");
  }
  return replay && game ? replayLink({ time_ms, game, seat: 0 }) : seconds(time_ms);
}
