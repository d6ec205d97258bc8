import { button, table } from "../../core/controls.js";
import { h } from "../../core/dom.js";
import { capitalised, kindText, ordinal, sizeText } from "../../core/format.js";
import { modeOf } from "../../net/modes.js";
import { leaderboardPath } from "../../parts/ranked.js";
import { day } from "../../parts/records/day.js";
import { tag } from "../../parts/racer.js";
import { replayLink } from "../../parts/records/rankings.js";

/** @import { Best, Played } from "./page.js" */

const GAMES_AT_FIRST = 15;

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

/** @param {Played[]} games */
export function gameTable(games) {
  const rows = games.slice(0, GAMES_AT_FIRST).map(gameRow);
  const element = table("ranking", ["Board", "Result", ["Date", "wide-only"], ["Time", "figure"]], rows);
  const [body] = element.tBodies;
  function showAll() {
    body.append(...games.slice(GAMES_AT_FIRST).map(gameRow));
    body.rows[GAMES_AT_FIRST].querySelector("a")?.focus();
    more.remove();
  }
  const more = button(`Show all ${games.length}`, showAll, { kind: "small" });
  return [element, games.length > GAMES_AT_FIRST && more];
}

/** @param {Played} game */
function gameRow(game) {
  const place = game.racers > 1 ? `${ordinal(game.rank)} of ${game.racers}` : modeOf(game).title;
  return h(
    "tr",
    {},
    boardCell(capitalised(game.preset ?? "custom"), game),
    h(
      "td",
      {},
      game.status === "won" ? tag("Cleared", "good") : tag("Not cleared", "bad"),
      h("small", { class: "muted" }, place, game.status === "won" && !game.ranked && " · unranked"),
    ),
    h("td", { class: "muted wide-only" }, day(game.at)),
    h("td", { class: "figure" }, replayLink(game)),
  );
}

/**
 * @param {Node | string} name
 * @param {import("../../net/protocol.js").Size | undefined} size
 */
function boardCell(name, size) {
  return h("th", { scope: "row" }, name, size && h("small", { class: "muted" }, sizeText(size)));
}
