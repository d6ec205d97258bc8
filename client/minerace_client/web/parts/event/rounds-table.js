// A series, with a row for each racer or team and a column for each round.

import { h } from "../../core/dom.js";
import { ordinal, seconds } from "../../core/format.js";
import { replayPath } from "../game-links.js";
import { kindTag, playerName } from "../racer.js";
import { seriesText } from "../results/series.js";
import { waitedText } from "./delays.js";

/** @import { Result, Round, SeriesResults } from "../../net/series.js" */
/** @import { Line } from "./lines.js" */

/**
 * @typedef {object} Look
 * @property {number} [latest] Only this many rounds, each as one figure. Without it, every round in full.
 * @property {boolean} [links] To the replays that are still kept.
 * @property {boolean} [newTab] They open beside the room, whose next round may start meanwhile.
 */

/**
 * @param {SeriesResults} series
 * @param {Line[]} lines
 * @param {Look} look
 */
export function roundsTable(series, lines, look) {
  const from = Math.max(0, series.rounds.length - (look.latest ?? Infinity));
  const rounds = series.rounds.slice(from);
  const points = series.kind === "points";
  /** @type {(text: import("../../core/dom.js").Content, kind?: string) => HTMLElement} */
  const heading = (text, kind) => h("th", { scope: "col", class: kind }, text);
  const head = h(
    "tr",
    {},
    heading(h("abbr", { title: "Place" }, "#"), "rank"),
    heading(lines.some((line) => line.members) ? "Team" : "Racer", "who"),
    heading(points ? "Points" : "Wins", "figure total"),
    rounds.map((round) => heading(roundHeading(round, look), "round")),
  );
  const rows = lines.map((line) =>
    h(
      "tr",
      {},
      h("td", { class: "rank" }, line.rank),
      h("th", { scope: "row", class: "who" }, who(line, look)),
      h("td", { class: "figure total" }, line.score),
      rounds.map((round, index) => resultCell(round, line.results[from + index], points, look)),
    ),
  );
  const table = h("table", { class: "table rounds" }, h("thead", {}, head), h("tbody", {}, rows));
  if (look.latest) {
    const shown = from ? `, the last ${rounds.length} shown` : "";
    table.createCaption().textContent = `${seriesText(series)} · ${series.played} played${shown}`;
  }
  return h(
    "div",
    { class: "rounds-frame", role: "group", "aria-label": "Round by round", tabindex: 0 },
    table,
  );
}

/**
 * @param {Round} round
 * @param {Look} look
 */
function roundHeading({ round, game, replay }, look) {
  const text = look.latest ? `R${round}` : `Round ${round}`;
  if (!replay || !look.links) return text;
  const target = look.newTab && "_blank";
  return h("a", { href: `g/${encodeURIComponent(game)}`, title: `Replay of round ${round}`, target }, text);
}

/**
 * @param {Line} line
 * @param {Look} look
 */
function who(line, look) {
  const name = playerName(line.name);
  const members = line.members?.flatMap((member, index) => [index > 0 && ", ", playerName(member)]);
  return [
    line.player && !look.latest ? h("a", { href: `p/${line.player}` }, name) : name,
    " ",
    kindTag(line),
    members && !look.latest && h("small", { class: "muted" }, members),
  ];
}

/**
 * @param {Round} round
 * @param {Result | null} result
 * @param {boolean} points
 * @param {Look} look
 */
function resultCell(round, result, points, look) {
  if (!result) return h("td", { class: "round muted", title: "Did not race" }, "–");
  const place = ordinal(result.rank);
  const how = result.status === "won" ? seconds(result.time_ms) : `${result.progress}%`;
  const details = [how, waitedText(result.delay_ms)].filter(Boolean);
  const kind = result.rank === 1 && result.points ? "round first" : "round";
  if (look.latest)
    return h("td", { class: kind, title: [place, ...details].join(" · ") }, points ? result.points : place);
  const text = points ? `${place} · +${result.points}` : place;
  const href = replayPath({ game: round.game, seat: result.seat });
  return h(
    "td",
    { class: kind },
    round.replay && look.links ? h("a", { href }, text) : text,
    details.map((detail) => h("small", { class: "muted" }, detail)),
  );
}
