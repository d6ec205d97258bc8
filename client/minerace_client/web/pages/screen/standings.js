// Every racer's lane and series score, in as many columns as it takes to fit them all.

import { h, redraw } from "../../core/dom.js";
import { Lanes } from "../../parts/race/lanes.js";
import { seriesFacts, seriesPlaces } from "../../parts/results/series.js";

/** @import { Seat, View } from "../../net/protocol.js" */

const MOST_ROWS = 16;
const ROWS_BEFORE_SPLITTING = 12;

export class Standings {
  element = h("section", { class: "screen-standings", "aria-label": "Standings" });
  /** Whether it takes more than one column. */
  wide = false;
  #lanes = new Lanes();

  /** @param {View} view */
  update(view) {
    const count = view.seats.length;
    this.wide = count > ROWS_BEFORE_SPLITTING;
    const columns = this.wide ? Math.max(2, Math.ceil(count / MOST_ROWS)) : 1;
    const final = view.room.phase === "finished" && Boolean(view.room.series?.over);
    this.element.classList.toggle("wide", this.wide);
    this.element.classList.toggle("final", final);
    this.element.style.setProperty("--rows", `${Math.max(1, Math.ceil(count / columns))}`);
    // Lanes draw what is at their end once, so a new score takes new lanes.
    redraw(this.element, seriesFacts(view), () => (this.#lanes = new Lanes(score)).element);
    this.#lanes.update(final ? bySeries(view) : view);
  }
}

/**
 * The view as if the whole series had been one race, so that the lanes agree with the podium.
 * @param {View} view
 */
function bySeries(view) {
  const most = Math.max(1, ...view.seats.map((seat) => seat.score));
  const seats = seriesPlaces(view.seats).map(({ seat, place }) => ({
    ...seat,
    status: "won",
    rank: place,
    progress: (100 * seat.score) / most,
  }));
  return { ...view, seats };
}

/**
 * @param {Seat} seat
 * @param {View} view
 */
function score(seat, { room }) {
  return (
    room.series &&
    h("b", { class: "screen-score" }, seat.score, h("small", {}, room.series.kind === "wins" ? "won" : "pts"))
  );
}
