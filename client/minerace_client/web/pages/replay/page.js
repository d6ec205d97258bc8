// A finished game: its replay, its review and its figures.

import { api } from "../../core/api.js";
import { fill, h, redraw } from "../../core/dom.js";
import { boardText, kindText } from "../../core/format.js";
import { asRefusal, Refusal } from "../../core/refusal.js";
import { replaceAddress } from "../../core/router.js";
import { load } from "../../core/storage.js";
import { oncePerFrame } from "../../core/timers.js";
import { chosenRacer, fetchGame, gamePath, layoutText } from "../../net/games.js";
import { modeOf } from "../../net/modes.js";
import { rankedNote } from "../../parts/ranked.js";
import { day } from "../../parts/records/day.js";
import { passOnButton } from "../../parts/challenges/sending.js";
import { replayPath, sendButton } from "../../parts/game-links.js";
import { launchButton } from "../../parts/launch.js";
import { playerName, tag } from "../../parts/racer.js";
import { wasAssisted } from "../../parts/results/assisted.js";
import { resultWords } from "../../parts/results/result-words.js";
import { Boards } from "./boards.js";
import { Commentary } from "./commentary.js";
import { downloads } from "./downloads.js";
import { Odds } from "./odds.js";
import { Playback } from "./playback.js";
import { playOn } from "./play-on.js";
import { progressChart } from "./progress-chart.js";
import { results } from "./results.js";
import { ReviewPanel } from "./review.js";
import { Run } from "./run.js";
import { racersOf } from "./shared.js";
import { keyLegend, transport } from "./transport.js";

/** @import { Game, Racer } from "../../net/games.js" */

export const title = "Replay";
export const styles = [
  "parts/records/plot.css",
  "parts/race/lanes.css",
  "parts/race/gallery.css",
  "parts/teams/teams.css",
  "pages/replay/page.css",
  "pages/replay/boards.css",
];

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, id, query, signal }) {
  const game = await fetchGame(id, signal);
  const chosen = chosenRacer(game, query);
  if (!chosen) throw new Refusal("not_found", "This game has no such seat.");
  const asked = playersOf(game, signal);
  /** @type {{seats: (import("./run.js").Recording & {seat: number})[]}} */
  const { seats } = await api(`${gamePath(id)}/replay`, signal);
  const { players } = await asked;
  const racers = [...racersOf(game, chosen)].sort((a, b) => a.rank - b.rank);
  // A long shared run is listed only under its lowest seat.
  const recordingOf = (/** @type {Racer} */ { seat, members }) =>
    seats.filter((it) => it.seat === seat || members?.some((member) => member.seat === it.seat))[0];
  const runs = racers.map((racer) => new Run(game, racer, recordingOf(racer)));
  const playback = new Playback(runs, runs[racers.findIndex(({ seat }) => seat === chosen.seat)], signal);

  const boards = new Boards(game, playback, signal);
  const controls = transport(playback, signal);
  const chart = progressChart(playback);
  const odds = new Odds(game, playback, signal, () => boards.closeUp());
  const commentary = new Commentary(game, playback, boards.board);
  const fromHere = playOn(game, playback);
  const files = downloads(game);
  const actions = h("div", { class: "row replay-actions" });
  const ranking = h("div", { class: "replay-ranking" });
  const viewer = h(
    "section",
    { class: "card replay-viewer", "aria-label": "Replay" },
    boards.element,
    controls.element,
    h(
      "div",
      { class: "replay-talk" },
      commentary.element,
      h("div", { class: "row end" }, odds.status, boards.tools, odds.button, fromHere.element),
    ),
    chart.element,
    keyLegend(),
  );
  const review = new ReviewPanel(game, playback, signal, () => boards.closeUp());
  fill(
    root,
    h("header", { class: "row spread" }, heading(game, ranking), actions),
    h(
      "div",
      { class: "replay" },
      viewer,
      h("div", { class: "replay-side" }, review.element),
      h("div", { class: "replay-facts" }, results(game, runs, players), files.element),
    ),
  );

  function draw() {
    if (signal.aborted) return;
    const { racer } = playback.focus;
    for (const part of [boards, controls, chart, fromHere]) part.draw();
    commentary.draw(review.review, odds.overlay);
    files.draw(racer);
    redraw(ranking, racer.seat, () => {
      const note = rankedNote(game, { ...racer, assisted: wasAssisted(racer) });
      if (racers.length > 1) note?.prepend(playerName(racer.name), " · ");
      return note;
    });
    redraw(actions, racer.seat, () => {
      // So that a reload or a copied address comes back to this racer.
      replaceAddress(replayPath({ game: game.id, seat: racer.seat }));
      return offers(game, racer, signal);
    });
  }
  playback.changed.on(oncePerFrame(draw));
  // Whoever has lost comes to see how; a win is for watching.
  playback.seek(chosen.status === "won" ? 0 : playback.durationMs);
  if (chosen.status === "won" && !matchMedia("(prefers-reduced-motion: reduce)").matches) playback.toggle();
  draw();
}

/**
 * Those of the game's players who have a page: not the banned or the deleted. An older server does not say.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<{players: string[]}>}
 */
function playersOf(game, signal) {
  return api(`${gamePath(game.id)}/players`, signal).catch((error) => {
    const all = asRefusal(error).code === "not_found";
    return { players: game.seats.flatMap(({ player }) => (all && player) || []) };
  });
}

/**
 * @param {Game} game
 * @param {HTMLElement} ranking Of the racer under review.
 */
function heading(game, ranking) {
  const [headline, detail] = resultWords({ room: game, seats: game.seats });
  return h(
    "div",
    { class: "replay-heading" },
    h("h1", {}, headline),
    detail && h("p", {}, detail),
    h(
      "p",
      { class: "row muted" },
      h("span", {}, `${boardText(game)} · 3BV ${game.bbbv} · `, day(game.finished_at)),
      tag(game.imported_from ? `Imported from ${game.imported_from}` : modeOf(game).title),
      game.seed !== null && tag(kindText(game.no_guess)),
      game.tournament && h("a", { href: `t/${game.tournament}` }, "See the tournament"),
      game.seats.some((racer) => racer.delay_ms) && tag("Head starts", "warn"),
      game.instant && tag("Instant practice"),
      game.from &&
        h("a", { href: replayPath(game.from) }, `Played on from move ${game.from.step} of another game`),
      game.known && !game.imported_from && !game.instant && !game.from && tag("Known board"),
      game.seats.some(wasAssisted) && tag("Undo or hint used"),
    ),
    ranking,
  );
}

/**
 * @param {Game} game
 * @param {Racer} racer
 * @param {AbortSignal} signal
 */
function offers(game, racer, signal) {
  const run = { game: game.id, seat: racer.seat };
  const again = { layout: layoutText(game), on_mine: game.on_mine };
  const play = launchButton("Play this board", again, signal, {
    icon: "refresh",
    title: "The same mines again, unranked",
  });
  if (game.from || racer.members) return [play];
  return [
    play,
    // Whoever brings a replay has no other way to their own ghost than a link to themselves.
    game.imported_from &&
      racer.status === "won" &&
      launchButton("Race the ghost", { challenge: run }, signal, { icon: "flag" }),
    racer.player && racer.player === load("identity")?.player
      ? sendButton(run, racer.status === "won", "primary")
      : racer.status === "won" && passOnButton(run, racer.name, "primary"),
  ];
}
