import { h } from "../../core/dom.js";
import { seconds } from "../../core/format.js";
import { icon } from "../../core/icons.js";
import { load } from "../../core/storage.js";
import { playerName, tag } from "../../parts/racer.js";
import { day, tableHead } from "../replay/game.js";

/**
 * @typedef {{rank: number, player: string, name: string}} Entry
 * @typedef {{time_ms: number, game: string, seat: number}} Timed
 */

/** @param {(Entry & Timed & {mode: string, at: number})[]} entries */
export function timeTable(entries) {
  const rows = entries.map((entry) =>
    row(
      entry,
      h("td", {}, tag(entry.mode === "solo" ? "Solo" : "Race")),
      h("td", { class: "muted wide-only" }, day(entry.at)),
      h("td", { class: "figure" }, replayLink(entry)),
    ),
  );
  const head = tableHead(["Rank", "rank"], "Player", "Game", ["Date", "wide-only"], ["Time", "figure"]);
  return h("table", { class: "table ranking" }, head, h("tbody", {}, rows));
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
  const head = tableHead(["Rank", "rank"], "Player", ["Duels", "figure"], ["Rating", "figure"]);
  return h("table", { class: "table ranking" }, head, h("tbody", {}, rows));
}

/** @param {Timed} played */
export function replayLink({ game, seat, time_ms }) {
  const attributes = { class: "replay-link", href: `g/${game}?seat=${seat}`, title: "Watch the replay" };
  return h("a", attributes, seconds(time_ms), icon("play"));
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
