// How a player's wins on one board have changed, from the first to the last.

import { select } from "../../core/ui/controls.js";
import { fill, h } from "../../core/dom.js";
import { plural, seconds } from "../../core/format.js";
import { dayText } from "../../parts/records/day.js";
import { line, place, plot, timeTicks } from "../../parts/records/plot.js";

/** @import { Tick } from "../../parts/records/plot.js" */
/** @import { Mean, Measures } from "./statistics.js" */
/** @typedef {{name: keyof Measures, label: string, text: (value: number) => string, ticks: (top: number) => Tick[]}} Measure */

const HEADROOM = 1.15;
const percent = (/** @type {number} */ share) => `${Math.round(share * 100)}%`;

/** @type {Measure[]} */
export const MEASURES = [
  { name: "time_ms", label: "Time", text: seconds, ticks: timeTicks },
  { name: "bbbv_per_s", label: "3BV/s", text: (it) => it.toFixed(2), ticks: (top) => ticks(top, String) },
  { name: "efficiency", label: "Efficiency", text: percent, ticks: (top) => ticks(top, percent) },
];

/** The chosen measure stays when the board changes. */
export function progressChart() {
  let measure = MEASURES[0];
  /** @type {Mean[]} */
  let shown = [];
  const body = h("div", { class: "stack" });
  const choice = select(
    MEASURES.map(({ label }, index) => [`${index}`, label]),
    "0",
    (index) => {
      measure = MEASURES[Number(index)];
      draw(shown);
    },
  );
  const heading = h("label", { class: "row progress-heading" }, h("b", {}, "Progress"), choice);
  const element = h("div", { class: "stack" }, heading, body);
  /** @param {Mean[]} progress */
  function draw(progress) {
    shown = progress;
    element.hidden = !progress.length;
    fill(body, chart(progress, measure));
  }
  return { element, draw };
}

/**
 * @param {Mean[]} progress
 * @param {Measure} measure
 */
function chart(progress, { name, label, text, ticks }) {
  const means = progress.filter((mean) => mean[name] !== null);
  if (!means.length) return h("p", { class: "muted" }, "These games have left only their times.");
  const values = means.map((mean) => mean[name] ?? 0);
  const top = Math.max(...values) * HEADROOM || 1;
  /** @type {[number, number][]} */
  const points = values.map((value, index) => [(index + 0.5) / values.length, value / top]);
  const trend = `${label}, from ${text(values[0])} to ${text(values[values.length - 1])}`;
  const { element, area, lines } = plot(trend, [], ticks(top));
  lines.append(line(points));
  const dots = means.map(({ at }, index) => {
    const dot = h("span", { class: "plot-dot", title: `${text(values[index])} · ${dayText(at)}` });
    return place(dot, ...points[index]);
  });
  area.append(...dots);
  const wins = means.reduce((sum, mean) => sum + mean.wins, 0);
  const each = means[0].wins > 1 ? `. Each point is the mean of ${means[0].wins}.` : "";
  return [element, h("small", { class: "muted" }, `${plural(wins, "win")}, oldest first${each}`)];
}

/**
 * A few round values from zero up to `top`.
 * @param {number} top
 * @param {(value: number) => string} text
 * @returns {Tick[]}
 */
function ticks(top, text) {
  const unit = 10 ** Math.floor(Math.log10(top / 5));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= top / 5) ?? 10);
  return Array.from({ length: Math.floor(top / step) + 1 }, (_, index) => [
    (index * step) / top,
    text(Number((index * step).toPrecision(3))),
  ]);
}
