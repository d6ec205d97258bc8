// Every racer's lane and series score, in as many columns as it takes to fit them all.

import { h, redraw } from "../../core/dom.js";
import { inRound } from "../../net/view.js";
import { modeOf } from "../../net/modes.js";
import { Lanes } from "../../parts/race/lanes.js";
import { roundPlaces, seriesPlaces } from "../../parts/results/places.js";
import { byTeam } from "../../parts/teams/teams.js";

/** @import { Seat, View } from "../../net/protocol.js" */

const MOST_ROWS = 16;
const OVERLAY_ROWS = 10;
const ROWS_BEFORE_SPLITTING = 12;

export class Standings {
  element = h("section", { class: "screen-standings", "aria-label": "Standings" });
  /** Whether it takes more than one column. */
  wide = false;
  #lanes = new Lanes();
  #most;

  /** @param {boolean} overlay Over a video only the leaders show: see overlay.css. */
  constructor(overlay) {
    this.#most = overlay ? OVERLAY_ROWS : Infinity;
  }

  /** @param {View} view */
  update(view) {
    const count = Math.min(byTeam(view).seats.filter(takesPart).length, this.#most);
    this.wide = count > ROWS_BEFORE_SPLITTING;
    const columns = this.wide ? Math.max(2, Math.ceil(count / MOST_ROWS)) : 1;
    const final = view.room.phase === "finished" && Boolean(view.room.series?.over);
    this.element.classList.toggle("wide", this.wide);
    this.element.classList.toggle("final", final);
    this.element.style.setProperty("--rows", `${Math.max(1, Math.ceil(count / columns))}`);
    const paired = modeOf(view.room).teams && view.seats.length > ROWS_BEFORE_SPLITTING;
    this.element.classList.toggle("paired", paired);
    this.element.style.setProperty(
      "--people",
      `${paired ? (view.seats.length + count) / 2 : view.seats.length}`,
    );
    // Lanes draw what is at their end once, so a new score takes new lanes.
    redraw(this.element, [final, view.room.series, view.seats.map((seat) => seat.score)], () => {
      this.#lanes = new Lanes(score, final ? finalPlaces : placesNow);
      return this.#lanes.element;
    });
    this.#lanes.update(view);
  }
}

/** @param {Seat} seat */
const takesPart = (seat) => !seat.sitting_out || inRound(seat) || seat.score > 0;

/** @param {View} view */
const placesNow = (view) => roundPlaces(view).filter(({ seat }) => takesPart(seat));

/**
 * The places in the whole series, with bars for the scores, so that the lanes agree with the podium.
 * @param {View} view
 */
function finalPlaces({ seats }) {
  const most = Math.max(1, ...seats.map((seat) => seat.score));
  return seriesPlaces(seats).map(({ seat, place }) => ({
    seat: { ...seat, status: "won", progress: (100 * seat.score) / most },
    place,
  }));
}

/**
 * @param {Seat} seat
 * @param {View} view
 */
function score(seat, { room }) {
  return (
    room.series &&
    (seat.members || !modeOf(room).shared) &&
    h("b", { class: "screen-score" }, seat.score, h("small", {}, room.series.kind === "wins" ? "won" : "pts"))
  );
}
