// One place of the bracket: its players, its score, how it was decided, and where to see it.

import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { isolated } from "../../core/format.js";
import { icon } from "../../core/ui/icons.js";
import { toast } from "../../core/ui/notices.js";
import { asRefusal } from "../../core/refusal.js";
import { navigate } from "../../core/router.js";
import { gamePath } from "../../net/games.js";
import { playerName } from "../racer.js";
import { decisionText, matchText, pairText } from "./words.js";

/** @import { Match } from "../../net/tournaments.js" */
/** @import { Place, Tree } from "./tree.js" */
/** @typedef {ReturnType<typeof cardFacts>} Facts */

/**
 * All that `matchCard` shows.
 * @param {Tree} tree
 * @param {Place} place
 * @param {(string | undefined)[]} marked The players to pick out.
 */
export function cardFacts(tree, place, marked) {
  const { match, players, winner, bye } = place;
  const running = tree.tournament.phase === "playing";
  const live = Boolean(running && match?.room && !match.decided);
  const scored = match && (live || match.games.length > 0);
  const gone = players.find((player) => tree.entrant(player)?.status === "withdrawn");
  const sides = players.map((player, side) => ({
    name: player ? tree.name(player) : unknownText(tree, place, side),
    seed: tree.entrant(player)?.seed,
    score: scored ? match.scores[side] : null,
    state: !player ? "unknown" : !winner || bye ? "" : winner === player ? "winner" : "loser",
    marked: marked.includes(player ?? ""),
  }));
  return {
    sides,
    summary: match ? matchText(tree, match) : `${sides.map((it) => it.name).join(" v ")}.`,
    note: bye
      ? "Bye"
      : match
        ? noteOf(tree, match, running)
        : gone
          ? `${isolated(tree.name(gone))} is withdrawn`
          : "",
    pair: match ? pairText(tree, match) : "",
    room: live ? match?.room : null,
    games: match?.games ?? [],
  };
}

/** @type {(tree: Tree, place: Place, side: number) => string} */
function unknownText(tree, place, side) {
  if (tree.tournament.phase === "finished") return "Nobody";
  const { match } = tree.before(place, side);
  return match ? `Winner of ${pairText(tree, match)}` : "To be decided";
}

/** @type {(tree: Tree, match: Match, running: boolean) => string} */
function noteOf(tree, match, running) {
  if (match.decided) return decisionText(tree, match);
  if (!running) return match.room ? "Not finished" : "Not played";
  return match.room ? "" : "Up next";
}

/** @param {Facts} facts */
export function matchCard({ sides, summary, note, pair, room, games }) {
  const rows = sides.map(({ name, seed, score, state, marked }) =>
    h(
      "div",
      { class: `bracket-side ${state} ${marked ? "marked" : ""}`, "aria-hidden": "true" },
      h("small", {}, seed),
      h("span", { title: name }, playerName(name)),
      state === "winner" && icon("check"),
      h("b", {}, score),
    ),
  );
  const replays = games.map((game, index) => {
    const label = games.length > 1 ? `Game ${index + 1}` : "Replay";
    return h(
      "a",
      { href: `g/${game}`, onclick: (event) => openReplay(event, game), "aria-label": `${label} of ${pair}` },
      index ? index + 1 : label,
    );
  });
  return h(
    "div",
    { class: `bracket-match ${room ? "live" : ""}` },
    h("p", { class: "visually-hidden" }, summary),
    rows,
    (note || room || games.length > 0) &&
      h(
        "p",
        { class: `bracket-note ${note ? "explained" : ""}` },
        room &&
          h(
            "a",
            { class: "bracket-watch", href: `r/${room}`, "aria-label": `Watch live: ${pair}` },
            "Watch live",
          ),
        note && h("span", {}, note),
        replays,
      ),
  );
}

/**
 * Results outlast most replays, and a link to one that has gone must not cost the reader their place.
 * @param {MouseEvent} event
 * @param {string} game
 */
async function openReplay(event, game) {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const from = location.href;
  const refusal = await api(gamePath(game)).then(() => null, asRefusal);
  if (refusal?.code === "not_found") toast("That replay is no longer kept.");
  else if (location.href === from) navigate(`g/${game}`);
}
