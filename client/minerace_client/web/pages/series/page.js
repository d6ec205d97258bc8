// A series' results, which outlast its room.

import { card, linkButton, button } from "../../core/ui/controls.js";
import { openDialog } from "../../core/ui/dialog.js";
import { fill, h, redraw } from "../../core/dom.js";
import { boardText } from "../../core/format.js";
import { asRefusal } from "../../core/refusal.js";
import { setTitle } from "../../core/router.js";
import { empty } from "../../core/ui/states.js";
import { every } from "../../core/timers.js";
import { fetchSeries, seriesPath } from "../../net/series.js";
import { linesOf } from "../../parts/event/lines.js";
import { roundsTable } from "../../parts/event/rounds-table.js";
import { sharePanel } from "../../parts/invite.js";
import { tag } from "../../parts/racer.js";
import { day } from "../../parts/records/day.js";
import { seriesText } from "../../parts/results/series.js";
import { stateWords, verdict } from "./words.js";

/** @import { Round, SeriesResults } from "../../net/series.js" */

export const title = "Series results";
export const styles = ["parts/event/event.css", "pages/series/page.css"];

const REFRESH_MS = 5000;

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, id, signal }) {
  let series = await fetchSeries(id, signal);
  const page = h("div", { class: "stack series-page" });
  fill(root, page);
  function draw() {
    setTitle(series.title ? `${series.title} · Results` : title);
    const scrolled = page.querySelector(".rounds-frame")?.scrollLeft ?? 0;
    redraw(page, series, () => content(series));
    page.querySelector(".rounds-frame")?.scrollTo(scrolled, 0);
  }
  let asking = false;
  async function refresh() {
    if (series.over || asking || document.hidden) return;
    asking = true;
    // What is on show stays true of the rounds in it, so a failure only waits for the next try.
    series = await fetchSeries(id, signal).catch((error) => (asRefusal(error), series));
    asking = false;
    if (!signal.aborted) draw();
  }
  draw();
  every(REFRESH_MS, refresh, signal);
}

/** @param {SeriesResults} series */
function content(series) {
  const { rounds } = series;
  const lines = linesOf(series);
  const share = () =>
    openDialog(
      "Share the results",
      sharePanel(
        `s/${series.id}`,
        "Link to the results",
        "It shows the results, but does not lead to the room.",
      ),
    );
  const heading = h(
    "div",
    { class: "series-heading" },
    h("h1", {}, h("bdi", {}, series.title ?? title)),
    h("p", { class: "series-verdict" }, verdict(series, lines)),
    h("p", { class: "row muted" }, seriesText(series), tag(...stateWords(series))),
  );
  const actions = h(
    "div",
    { class: "row" },
    button("Share", share, { icon: "link" }),
    rounds.length > 0 &&
      linkButton("Download CSV", `api/${seriesPath(series.id)}.csv`, { icon: "download", download: true }),
  );
  const nothing = series.over ? "No round was played." : "The first round’s results will appear here.";
  return [
    h("header", { class: "row spread" }, heading, actions),
    card("Standings", rounds.length ? roundsTable(series, lines, { links: true }) : empty("flag", nothing)),
    rounds.length > 0 && card("Rounds", h("ol", { class: "series-rounds" }, rounds.map(roundItem))),
    h(
      "p",
      { class: "muted" },
      series.left_out && "More raced than are listed: the lowest scores of those who had gone are left out. ",
      series.played > rounds.length && `Only the last ${rounds.length} rounds are listed. `,
      "These results are kept until ",
      day(series.kept_until),
      series.over ? "." : ", and longer with each new round.",
    ),
  ];
}

/** @param {Round} round */
function roundItem(round) {
  const replay = { kind: "small", icon: /** @type {const} */ ("play") };
  return h(
    "li",
    { class: "row spread" },
    h(
      "span",
      {},
      h("b", {}, `Round ${round.round}`),
      h("small", { class: "muted" }, `${boardText(round)} · `, day(round.at)),
    ),
    round.replay
      ? linkButton("Replay", `g/${round.game}`, { ...replay, "aria-label": `Replay round ${round.round}` })
      : h("small", { class: "muted" }, "The replay is no longer kept"),
  );
}
