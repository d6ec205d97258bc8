// The frame of a line chart. Lines stretch with the page, while labels and dots keep their size.
// Places are fractions, from 0 at the left and at the bottom.

import { h, svg } from "../../core/dom.js";

/** @typedef {[at: number, label: import("../../core/dom.js").Content]} Tick */

const ROUND_SECONDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

/**
 * @param {string} description What the chart shows, for those who cannot see it.
 * @param {Tick[]} across
 * @param {Tick[]} up
 */
export function plot(description, across, up) {
  const lines = svg("svg", {
    viewBox: "0 0 1 1",
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": description,
  });
  const area = h(
    "div",
    { class: "plot-area" },
    up.map(([y, label]) =>
      place(h("span", { class: "plot-up", "aria-hidden": "true" }, h("i", {}, label)), 0, y),
    ),
    across.map(([x, label]) =>
      place(h("span", { class: "plot-across", "aria-hidden": "true" }, label), x, 0),
    ),
    lines,
  );
  return { element: h("div", { class: "plot" }, area), area, lines };
}

/**
 * @param {[x: number, y: number][]} points
 * @param {string} [kind] Classes.
 */
export function line(points, kind) {
  return svg("polyline", { class: kind, points: points.map(([x, y]) => `${x},${1 - y}`).join(" ") });
}

/**
 * @template {HTMLElement} E
 * @param {E} element
 * @param {number} x
 * @param {number} y
 */
export function place(element, x, y) {
  element.style.left = `${x * 100}%`;
  element.style.bottom = `${y * 100}%`;
  return element;
}

/**
 * A few round times from zero up to `mostMs`.
 * @param {number} mostMs
 * @returns {Tick[]}
 */
export function timeTicks(mostMs) {
  const least = mostMs / 5000;
  const stepMs = 1000 * (ROUND_SECONDS.find((step) => step >= least) ?? Math.ceil(least / 3600) * 3600);
  const [unitMs, unit] = stepMs < 60_000 ? [1000, "s"] : [60_000, "min"];
  return Array.from({ length: Math.floor(mostMs / stepMs) + 1 }, (_, index) => [
    (index * stepMs) / mostMs,
    `${(index * stepMs) / unitMs} ${unit}`,
  ]);
}
