// A series: its running table, and the podium once it is over.

import { table } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";
import { plural } from "../../core/format.js";
import { inRound } from "../../net/view.js";
import { kindTag, playerName, racerColour } from "../racer.js";
import { podiumSteps, seriesPlaces } from "./places.js";
import { podiumOf } from "./podium.js";

/** @import { Seat, Series, View } from "../../net/protocol.js" */

// A step that more racers share gives only their number.
const MOST_ON_A_STEP = 4;

/** @param {Pick<Series, "kind" | "target">} series */
export function seriesText({ kind, target }) {
  return kind === "wins" ? `First to ${plural(target, "win")}` : `Points over ${plural(target, "round")}`;
}

/**
 * All that `seriesTable` and `podium` show, for `redraw`.
 * @param {View} view
 */
export const seriesFacts = ({ room, seats }) => [
  room.series,
  seats.map((it) => [it.seat, it.name, it.score, it.rank, it.team, it.sitting_out]),
];

/**
 * @param {Series} series
 * @param {Seat[]} seats
 * @param {number} [most] How many rows there is room for.
 */
export function seriesTable(series, seats, most) {
  const rows = seriesPlaces(seats)
    .slice(0, most)
    .map(({ seat, place }) =>
      h(
        "tr",
        {},
        h("td", { class: "rank" }, place),
        h("td", {}, playerName(seat.name), " ", kindTag(seat)),
        h("td", { class: "figure" }, seat.score),
      ),
    );
  const score = series.kind === "wins" ? "Wins" : "Points";
  const element = table(
    "",
    [["Place", "rank"], seats[0]?.members ? "Team" : "Racer", [score, "figure"]],
    rows,
  );
  element.createCaption().textContent = `${seriesText(series)} · ${series.played} played`;
  return element;
}

/**
 * @param {Series} series
 * @param {Seat[]} seats
 */
export function podium(series, seats) {
  const steps = podiumSteps(seats).map(({ place, seats: sharing }) => ({
    place,
    colour: sharing.length === 1 && racerColour(sharing[0].seat),
    names: [
      sharing.length > MOST_ON_A_STEP
        ? h("b", {}, `${sharing.length} ${sharing[0].members ? "teams" : "racers"}`)
        : sharing.map((seat) => playerName(seat.name)),
      sharing.length === 1 && memberNames(sharing[0]),
    ],
    note: plural(sharing[0].score, series.kind.slice(0, -1)),
  }));
  return podiumOf(steps);
}

/** @param {Seat} seat Only a team has any. */
function memberNames(seat) {
  const members = seat.members?.filter(inRound) ?? [];
  if (!members.length) return null;
  if (members.length > MOST_ON_A_STEP)
    return h("small", { class: "muted" }, plural(members.length, "player"));
  const names = members.flatMap(({ name }, index) => [index > 0 && ", ", h("bdi", {}, name)]);
  return h("small", { class: "muted podium-members" }, names);
}
