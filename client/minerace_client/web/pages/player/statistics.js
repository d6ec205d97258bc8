// A player's figures on one board at a time. Games with help or on known boards have figures of their own.

import { card, table } from "../../core/ui/controls.js";
import { fill, h } from "../../core/dom.js";
import { boardText, kindText } from "../../core/format.js";
import { figureList } from "./figures.js";
import { MEASURES, progressChart } from "./progress-chart.js";

/**
 * @typedef {{time_ms: number, bbbv_per_s: number | null, efficiency: number | null}} Measures
 * @typedef {Measures & {at: number, wins: number}} Mean
 * @typedef {{played: number, won: number, streak: number, best_streak: number}} Counts
 * @typedef {Counts & import("../../net/protocol.js").Size & {board: string, no_guess: boolean, best: Measures | null, recent: Mean | null, progress: Mean[]}} Tally
 * @typedef {Record<"boards" | "assisted" | "known" | "instant", Tally[]> & {daily?: Counts}} Stats
 */

/** @type {[list: "boards" | "assisted" | "known" | "instant", label: string][]} */
const LISTS = [
  ["boards", ""],
  ["instant", "Instant practice"],
  ["assisted", "With hints or undo"],
  ["known", "Known boards"],
];

/** @param {Stats} stats */
export function statisticsCard(stats) {
  const choices = LISTS.flatMap(([list, label]) => stats[list].map((tally) => ({ tally, label })));
  if (!choices.length) return null;
  const counts = h("div", { class: "stack" });
  const chart = progressChart();
  /** @param {number} index */
  function draw(index) {
    const { tally } = choices[index];
    fill(counts, countList(tally), measureTable(tally));
    chart.draw(tally.progress);
  }
  const first = Math.max(
    0,
    stats.boards.findIndex((tally) => tally.won),
  );
  const options = choices.map(({ tally, label }, value) =>
    h("option", { value, selected: value === first }, title(tally, label)),
  );
  const onchange = (/** @type {any} */ event) => draw(Number(event.target.value));
  draw(first);
  return card("Statistics", h("select", { "aria-label": "Board", onchange }, options), counts, chart.element);
}

/**
 * @param {Tally} tally
 * @param {string} label
 */
function title(tally, label) {
  const preset = tally.board.includes("/") ? null : tally.board;
  return [label, boardText({ ...tally, preset }), kindText(tally.no_guess)].filter(Boolean).join(" · ");
}

/** @param {Tally} tally */
function countList({ played, won, streak, best_streak }) {
  return figureList([
    ["Played", played],
    ["Cleared", [won, h("small", { class: "muted" }, ` ${Math.floor((100 * won) / played)}%`)]],
    ["Streak", streak],
    ["Best streak", best_streak],
  ]);
}

/** @param {Tally} tally */
function measureTable({ best, recent }) {
  if (!best || !recent) return null;
  const rows = MEASURES.map(({ name, label, text }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      [best[name], recent[name]].map((it) => h("td", { class: "figure" }, it === null ? "–" : text(it))),
    ),
  );
  const lately = recent.wins === 1 ? "Last win" : `Mean of last ${recent.wins}`;
  return table("measures", ["Measure", ["Best", "figure"], [lately, "figure"]], rows);
}
