import { table } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";
import { capitalised, kindText, sizeText } from "../../core/format.js";
import { leaderboardPath } from "../../parts/ranked.js";
import { tag } from "../../parts/racer.js";
import { replayLink } from "../../parts/records/rankings.js";

/** @import { Best } from "./page.js" */

/**
 * @param {Best[]} records
 * @param {import("../../core/api.js").Preset[]} presets
 */
export function recordTable(records, presets) {
  const rows = records.map((record) => {
    const { board, no_guess, bots } = record;
    const size = presets.find((preset) => preset.name === board);
    return h(
      "tr",
      {},
      boardCell(h("a", { href: leaderboardPath(record) }, capitalised(board)), size),
      h("td", {}, tag(kindText(no_guess)), " ", bots && tag("Bot")),
      h("td", { class: "figure" }, replayLink(record)),
    );
  });
  return table("ranking", ["Board", "Kind", ["Time", "figure"]], rows);
}

/**
 * @param {Node | string} name
 * @param {import("../../net/protocol.js").Size | undefined} size
 */
export function boardCell(name, size) {
  return h("th", { scope: "row" }, name, size && h("small", { class: "muted" }, sizeText(size)));
}
