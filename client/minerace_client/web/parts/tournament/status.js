// The reader's situation, with its clock.

import { h, redraw, setText } from "../../core/dom.js";
import { plural, remaining } from "../../core/format.js";

/** @import { Situation } from "./situation.js" */

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;
/** How often a page that shows a `Status` updates it. */
export const CLOCK_EVERY_MS = 250;

export class Status {
  #words = h("div", { class: "stack", role: "status" });
  // Outside the status, so that a screen reader does not recite it.
  #clock = h("p", { class: "tournament-clock", role: "timer" });
  element = h("div", { class: "tournament-status" }, this.#words, this.#clock);

  /**
   * @param {Situation} situation
   * @param {number} now The server's time.
   */
  update({ headline, detail, clock }, now) {
    redraw(this.#words, [headline, detail], () => [
      h("h2", {}, headline),
      detail && h("p", { class: "muted" }, detail),
    ]);
    // The server may wait longer, as it does after a restart.
    setText(this.#clock, clock && clock[1] > now ? `${clock[0]} ${waitText(clock[1] - now)}` : "");
  }
}

/** @param {number} ms */
function waitText(ms) {
  if (ms >= 2 * DAY_MS) return plural(Math.round(ms / DAY_MS), "day");
  if (ms < HOUR_MS) return remaining(ms);
  return `${Math.floor(ms / HOUR_MS)} h ${Math.floor((ms % HOUR_MS) / MINUTE_MS)} min`;
}
