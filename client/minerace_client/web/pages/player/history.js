// A player's games, newest first, a page at a time.

import { api } from "../../core/api.js";
import { button, card, linkButton, table } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";
import { capitalised, ordinal, plural, seconds } from "../../core/format.js";
import { attempt } from "../../core/ui/notices.js";
import { empty } from "../../core/ui/states.js";
import { modeOf } from "../../net/modes.js";
import { playerName, tag } from "../../parts/racer.js";
import { day } from "../../parts/records/day.js";
import { replayLink } from "../../parts/records/rankings.js";
import { boardCell } from "./tables.js";

/**
 * A profile's own list of games lacks the optional fields.
 * @typedef {Omit<import("./page.js").Played, "game"> & {game: string | null, kind?: string, sealed?: boolean, teams?: number, opponent?: {player: string, name: string} | null}} Row
 * @typedef {{games: Row[], next: string | null}} Page
 */

const GAMES_AT_FIRST = 15;
const KINDS = new Map([
  ["assisted", "assisted"],
  ["known", "known board"],
  ["instant", "instant"],
]);

/** @param {string} player */
export const firstPagePath = (player) => `players/${player}/games?limit=${GAMES_AT_FIRST}`;

/**
 * @param {Page} first
 * @param {string | null} player Null if the server cannot give more than this.
 * @param {AbortSignal} signal
 */
export function historyCard({ games, next }, player, signal) {
  if (!games.length) return card("Recent games", empty("flag", "No finished games yet."));
  const list = table(
    "ranking",
    ["Board", "Result", ["Date", "wide-only"], ["Time", "figure"]],
    games.map(gameRow),
  );
  async function showMore() {
    /** @type {Page} */
    const page = await api(`players/${player}/games?before=${next}`, signal);
    const rows = page.games.map(gameRow);
    list.tBodies[0].append(...rows);
    next = page.next;
    more.hidden = next === null;
    rows[0]?.setAttribute("tabindex", "-1");
    rows[0]?.focus({ preventScroll: true });
  }
  const more = button("Show older games", () => attempt(showMore), { kind: "small", hidden: next === null });
  const look = { kind: "small", icon: /** @type {const} */ ("download"), download: true };
  const file = linkButton("All games (CSV)", `api/players/${player}/games.csv`, look);
  return card("Recent games", list, player && h("div", { class: "row" }, more, file));
}

/** @param {Row} row */
function gameRow(row) {
  const { game, status, opponent } = row;
  const note = KINDS.get(row.kind ?? "") ?? (status === "won" && !row.ranked && !row.sealed && "unranked");
  const rival = opponent && [" with ", h("a", { href: `p/${opponent.player}` }, playerName(opponent.name))];
  return h(
    "tr",
    {},
    boardCell(capitalised(row.preset ?? "custom"), row),
    h(
      "td",
      {},
      status === "won" ? tag("Cleared", "good") : game ? tag("Not cleared", "bad") : tag("Abandoned"),
      h("small", { class: "muted" }, placeOf(row), rival, note && ` · ${note}`),
    ),
    h("td", { class: "muted wide-only" }, day(row.at)),
    h("td", { class: "figure" }, game ? timeOf({ ...row, game }) : "–"),
  );
}

/** @param {Row} row */
function placeOf(row) {
  const { rank, racers, teams = 0 } = row;
  const { title, shared } = modeOf(row);
  if (teams > 1) return `${title}, ${ordinal(rank)} of ${teams} teams`;
  if (shared) return `${title}, ${plural(racers, "player")}`;
  return racers > 1 ? `${ordinal(rank)} of ${racers}` : title;
}

/** @param {Row & {game: string}} row */
function timeOf(row) {
  if (!row.sealed) return replayLink(row);
  return h("span", { title: "The replay opens when the day is over" }, seconds(row.time_ms));
}
