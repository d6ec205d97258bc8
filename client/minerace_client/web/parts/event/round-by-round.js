// The table of a room's series. It gains its rounds from the API, and shows the bare scores without them.

import { h, redraw } from "../../core/dom.js";
import { asRefusal } from "../../core/refusal.js";
import { delay } from "../../core/timers.js";
import { fetchSeries } from "../../net/series.js";
import { seriesFacts, seriesTable } from "../results/series.js";
import { byTeam } from "../teams/teams.js";
import { linesOf } from "./lines.js";
import { roundsTable } from "./rounds-table.js";

/** @import { View } from "../../net/protocol.js" */
/** @import { SeriesResults } from "../../net/series.js" */

const RETRIES_MS = [1000, 3000, 10_000];

export class RoundByRound {
  element = h("div", { class: "round-by-round" });
  /** @type {SeriesResults | null} */
  #results = null;
  /** @type {[View, number] | null} */
  #shown = null;
  #asked = "";
  #look;
  #signal;

  /**
   * @param {{rows?: number, links?: boolean}} look `rows` is how many of the best there is room for.
   * @param {AbortSignal} signal
   */
  constructor(look, signal) {
    this.#look = look;
    this.#signal = signal;
  }

  /**
   * @param {View} view
   * @param {number} latest How many rounds there is room for.
   */
  update(view, latest) {
    this.#shown = [view, latest];
    const { series } = view.room;
    const wanted = series?.id && series.played ? `${series.id}/${series.played}` : "";
    if (wanted !== this.#asked) {
      this.#asked = wanted;
      if (series?.id && wanted) this.#fetch(series.id, series.played);
    }
    const results = this.#results?.id === series?.id ? this.#results : null;
    redraw(this.element, [seriesFacts(view), results?.played, latest], () => {
      if (!series?.played) return null;
      if (!results) return seriesTable(series, byTeam(view).seats, this.#look.rows);
      const lines = linesOf(renamed(results, view)).slice(0, this.#look.rows);
      return roundsTable(results, lines, {
        latest,
        links: this.#look.links,
        newTab: true,
      });
    });
  }

  /**
   * @param {string} id
   * @param {number} played
   */
  async #fetch(id, played) {
    const asked = this.#asked;
    for (const waitMs of RETRIES_MS) {
      const results = await fetchSeries(id, this.#signal).catch((error) => void asRefusal(error));
      if (asked !== this.#asked || this.#signal.aborted) return;
      // The last round's table would contradict the scores beside it.
      this.#results = results && results.played >= played ? results : null;
      if (this.#shown) this.update(...this.#shown);
      if (this.#results) return;
      await delay(waitMs);
    }
  }
}

/**
 * With the names that people have now.
 * @type {(results: SeriesResults, view: View) => SeriesResults}
 */
const renamed = (results, { seats }) => ({
  ...results,
  standings: results.standings.map((it) => ({
    ...it,
    name: seats.find((seat) => it.player && seat.player === it.player)?.name ?? it.name,
  })),
});
