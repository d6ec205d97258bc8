// A series: its running table, and the podium once it is over.

import { table } from "../../core/controls.js";
import { h } from "../../core/dom.js";
import { ordinal, plural } from "../../core/format.js";
import { icon } from "../../core/icons.js";
import { kindTag, playerName, racerColour } from "../racer.js";

/** @import { Seat, Series, View } from "../../net/protocol.js" */

/** @param {Pick<Series, "kind" | "target">} series */
export function seriesText({ kind, target }) {
  return kind === "wins" ? `First to ${plural(target, "win")}` : `Points over ${plural(target, "round")}`;
}

/**
 * The seats by falling score. Equal scores share a place.
 * @param {Seat[]} seats
 */
export function seriesPlaces(seats) {
  return [...seats]
    .sort((a, b) => b.score - a.score)
    .map((seat) => ({ seat, place: 1 + seats.filter((other) => other.score > seat.score).length }));
}

/**
 * All that `seriesTable` and `podium` show, for `redraw`.
 * @param {View} view
 */
export const seriesFacts = ({ room, seats }) => [
  room.series,
  seats.map((it) => [it.seat, it.name, it.score]),
];

/**
 * @param {Series} series
 * @param {Seat[]} seats
 */
export function seriesTable(series, seats) {
  const rows = seriesPlaces(seats).map(({ seat, place }) =>
    h(
      "tr",
      {},
      h("td", { class: "rank" }, place),
      h("td", {}, playerName(seat.name), " ", kindTag(seat)),
      h("td", { class: "figure" }, seat.score),
    ),
  );
  const score = series.kind === "wins" ? "Wins" : "Points";
  const element = table("", [["Place", "rank"], "Racer", [score, "figure"]], rows);
  element.createCaption().textContent = `${seriesText(series)} · ${series.played} played`;
  return element;
}

/**
 * @param {Series} series
 * @param {Seat[]} seats
 */
export function podium(series, seats) {
  const steps = seriesPlaces(seats)
    .slice(0, 3)
    .map(({ seat, place }) =>
      h(
        "li",
        { class: racerColour(seat.seat), "data-place": place },
        place === 1 && icon("trophy"),
        playerName(seat.name),
        h(
          "span",
          { class: "podium-step" },
          h("b", {}, ordinal(place)),
          plural(seat.score, series.kind.slice(0, -1)),
        ),
      ),
    );
  return h("ol", { class: "podium", "aria-label": "Podium" }, steps);
}
