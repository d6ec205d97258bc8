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
const NAMES_IN_A_LINE = 4;
// So many fit, among all the teams, without making the text smaller.
const LINES_OF_NAMES = 12;

export class Standings {
  element = h("section", { class: "screen-standings", "aria-label": "Standings" });
  /** Whether it takes more than one column. */
  wide = false;
  #lanes = new Lanes();
  #overlay;

  /** @param {boolean} overlay Over a video only the leaders show: see overlay.css. */
  constructor(overlay) {
    this.#overlay = overlay;
  }

  /** @param {View} view */
  update(view) {
    const count = Math.min(
      byTeam(view).seats.filter(takesPart).length,
      this.#overlay ? OVERLAY_ROWS : Infinity,
    );
    this.wide = count > ROWS_BEFORE_SPLITTING;
    const columns = this.wide ? Math.max(2, Math.ceil(count / MOST_ROWS)) : 1;
    const final = view.room.phase === "finished" && Boolean(view.room.series?.over);
    this.element.classList.toggle("wide", this.wide);
    this.element.classList.toggle("final", final);
    this.element.style.setProperty("--rows", `${Math.max(1, Math.ceil(count / columns))}`);
    this.#fitMembers(view);
    // Lanes draw what is at their end once, so a new score takes new lanes.
    redraw(this.element, [final, view.room.series, view.seats.map((seat) => seat.score)], () => {
      this.#lanes = new Lanes(score, final ? finalPlaces : placesNow);
      return this.#lanes.element;
    });
    this.#lanes.update(view);
  }

  /**
   * Each member of a team has a row, or where those would be too small to read, the names run on.
   * @param {View} view
   */
  #fitMembers(view) {
    const teams = byTeam(view).seats;
    const runOn = this.#overlay || (modeOf(view.room).teams && teams.length + view.seats.length > MOST_ROWS);
    const largest = Math.max(1, ...teams.map(({ members = [] }) => members.length));
    const needed = this.#overlay ? 1 : Math.ceil(largest / NAMES_IN_A_LINE);
    const lines = Math.max(needed, Math.floor(LINES_OF_NAMES / (teams.length || 1)));
    this.element.classList.toggle("shared", modeOf(view.room).shared);
    this.element.classList.toggle("run-on", runOn);
    this.element.style.setProperty("--lines", `${lines}`);
    this.element.style.setProperty("--people", `${runOn ? lines * teams.length : view.seats.length}`);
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
