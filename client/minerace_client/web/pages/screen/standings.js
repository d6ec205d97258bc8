// Every racer's lane and series score, in as many columns as it takes to fit them all.

import { h, redraw } from "../../core/dom.js";
import { Lanes } from "../../parts/lanes.js";
import { seriesFacts } from "../../parts/series.js";

/** @import { Seat, View } from "../../net/protocol.js" */

const MOST_ROWS = 16;
const ROWS_BEFORE_SPLITTING = 12;

export class Standings {
  element = h("section", { class: "screen-standings", "aria-label": "Standings" });
  #lanes = new Lanes();

  /** @param {View} view */
  update(view) {
    const count = view.seats.length;
    const columns = count > ROWS_BEFORE_SPLITTING ? Math.max(2, Math.ceil(count / MOST_ROWS)) : 1;
    this.element.dataset.columns = `${columns}`;
    this.element.style.setProperty("--rows", `${Math.max(1, Math.ceil(count / columns))}`);
    // Lanes draw what is at their end once, so a new score takes new lanes.
    redraw(this.element, seriesFacts(view), () => (this.#lanes = new Lanes(score)).element);
    this.#lanes.update(view);
  }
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
