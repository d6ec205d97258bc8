// A player's records and games. `p/me` is the visitor's own page, even before they have played.

import { api, serverInfo } from "../../core/api.js";
import { button, card, linkButton } from "../../core/ui/controls.js";
import { fill, h } from "../../core/dom.js";
import { icon } from "../../core/ui/icons.js";
import { asRefusal } from "../../core/refusal.js";
import { navigate, replaceAddress, setTitle } from "../../core/router.js";
import { empty } from "../../core/ui/states.js";
import { load } from "../../core/storage.js";
import { recognise } from "../../net/identity.js";
import { kindTag, playerName, tag } from "../../parts/racer.js";
import { askName } from "../../parts/rename.js";
import { figureList } from "./figures.js";
import { historyCard } from "./history.js";
import { askForCode } from "./identity.js";
import { ownCards } from "./own-cards.js";
import { fetchRecord } from "./record.js";
import { rivalsCard } from "./rivals.js";
import { statisticsCard } from "./statistics.js";
import { recordTable } from "./tables.js";

/**
 * @typedef {{game: string, seat: number, at: number, mode: string, no_guess: boolean, time_ms: number, replay?: boolean}} Result
 * @typedef {Result & {board: string, bots: boolean}} Best
 * @typedef {Result & import("../../net/protocol.js").Size & {preset: string | null, status: string, rank: number, racers: number, ranked: boolean}} Played
 * @typedef {{player: string, name: string, bot: boolean, rating: number | null, rated_games: number, records: Best[], games: Played[]}} Profile
 */

export const title = "Player";
export const styles = ["parts/records/plot.css", "parts/records/rankings.css", "pages/player/page.css"];

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, id, query, signal }) {
  const [{ presets }, recognised] = await Promise.all([serverInfo(), recognise(signal)]);
  /** @type {Profile | null} */
  const profile = await (id === "me" ? ownProfile(signal) : api(`players/${encodeURIComponent(id)}`, signal));
  const record = profile ? await fetchRecord(profile.player, signal) : "";
  if (signal.aborted) return;
  const cards = ownCards(profile !== null, recognised);
  fill(
    root,
    profile
      ? profilePage(profile, record, presets, cards, signal)
      : [h("h1", {}, "Your page"), nothingYet(cards)],
  );
  setTitle(profile?.name ?? "Your page");
  // The address that is copied from here should show this player to anyone, and hold no code.
  replaceAddress(`p/${profile?.player ?? "me"}`);
  const code = query.get("code");
  if (code && !recognised?.sign_on) askForCode(code);
}

/** @param {AbortSignal} signal */
async function ownProfile(signal) {
  const identity = load("identity");
  if (!identity) return null;
  return api(`players/${identity.player}`, signal).catch((error) => {
    // The server may have been set up afresh since this browser was last here.
    if (asRefusal(error).code === "not_found") return null;
    throw error;
  });
}

/** @param {HTMLElement[]} cards */
function nothingYet(cards) {
  const play = linkButton("Play solo", "solo", { kind: "primary", icon: "grid" });
  const games = card(
    "Games",
    empty("flag", "Your records and replays gather here once you have played.", play),
  );
  return h("div", { class: "leaderboards" }, games, h("div", { class: "player-column" }, cards));
}

/**
 * @param {Profile} profile
 * @param {import("./record.js").PlayerRecord | string} found Or why there is none.
 * @param {import("../../core/api.js").Preset[]} presets
 * @param {HTMLElement[]} cards For the player themselves.
 * @param {AbortSignal} signal
 */
function profilePage(profile, found, presets, cards, signal) {
  const { player, name, records } = profile;
  const record = typeof found === "string" ? null : found;
  const history = record?.history ?? { games: profile.games, next: null };
  const { games } = history;
  const own = player === load("identity")?.player;
  const rename = async () => (await askName()) && navigate(`p/${player}`, { replace: true });
  const header = h(
    "header",
    { class: "player-header" },
    h(
      "div",
      { class: "row" },
      h("h1", {}, playerName(name)),
      own && tag("You", "accent"),
      kindTag(profile),
      own && button("Change name", rename, { kind: "small", icon: "pencil" }),
    ),
    games.length > 0 && figures(profile, record?.stats),
  );
  if (own && !games.length) return [header, nothingYet(cards)];
  const statistics = record
    ? statisticsCard(record.stats)
    : h(
        "div",
        { class: "notice warn" },
        icon("warning"),
        h("p", {}, `There are no statistics for now. ${found}`),
      );
  const rivals = record && rivalsCard(record.rivals, record.visitor);
  const bests = records.length
    ? [recordTable(records, presets), h("small", { class: "muted" }, "A record’s time includes pauses.")]
    : empty("trophy", "No ranked wins yet.");
  return [
    header,
    h(
      "div",
      { class: "leaderboards player" },
      h("div", { class: "player-column" }, statistics, historyCard(history, record && player, signal)),
      h("div", { class: "player-column" }, rivals, card("Records", bests), own && cards),
    ),
  ];
}

/**
 * @param {Profile} profile
 * @param {import("./statistics.js").Stats} [stats]
 */
function figures({ rating, rated_games }, stats) {
  /** @type {[string, string | number][]} */
  const entries = [
    ["Rating", rating === null ? "None" : Math.round(rating)],
    ["Rated duels", rated_games],
  ];
  if (stats?.daily?.played) {
    const { streak, best_streak, won, played } = stats.daily;
    entries.push(
      ["Daily boards", `${won} of ${played}`],
      ["Daily streak", `${streak} (best ${best_streak})`],
    );
  }
  return figureList(entries);
}
