// How a tournament stands for one reader. terminal/bracket/situation.py says the same.

import { isolated, ordinal, sentences } from "../../core/format.js";
import { liveMatches } from "../../net/tournaments.js";
import { decisionText, momentText, pairText, roundName, scoreText, theMatch } from "./words.js";

/** @import { Entrant, Match } from "../../net/tournaments.js" */
/** @import { Place, Tree } from "./tree.js" */

/**
 * @typedef {object} Situation
 * @property {string} headline
 * @property {string} detail
 * @property {[label: string, until: number]} [clock]
 * @property {Match} [watch] The match whose winner the reader meets.
 */

const CALLED_OFF = new Map([
  ["too_few", "Fewer than two players had entered by its start."],
  ["expired", "It was never started."],
]);

/**
 * @param {Tree} tree
 * @param {string | undefined} reader
 * @param {{now: number, nextAt?: number | null}} [times] `nextAt` is from the room of the reader's match.
 * @returns {Situation}
 */
export function situation(tree, reader, times = { now: 0 }) {
  const { tournament } = tree;
  const own = tree.entrant(reader);
  if (tournament.phase === "finished") return finished(tree, own);
  if (tournament.phase === "waiting") return waiting(tree, own);
  const path = tree.path(reader);
  const place = path.at(-1);
  if (!own || !place) return underWay(tree);
  if (own.status === "withdrawn") return { headline: "You are withdrawn", detail: rankText(tree, own) };
  if (own.status === "out")
    return { headline: "You are out", detail: sentences(lastResult(tree, place, own), rankText(tree, own)) };
  if (place.match?.room) return inMatch(tree, place.match, own, times);
  return between(tree, place, path.at(-2), own);
}

/**
 * How one match stands, for someone who only watches it.
 * @param {Tree} tree
 * @param {import("../../net/protocol.js").Room} room
 * @param {number} now
 * @returns {Situation}
 */
export function watchedSituation(tree, { id, match: facts }, now) {
  const { rounds, matches, no_show_ms } = tree.tournament;
  const match = matches.find((it) => it.room === id);
  if (!match) return situation(tree, undefined);
  if (match.winner) {
    const headline = `${isolated(tree.name(match.winner))} won ${theMatch(match.round, rounds)}`;
    const how = decisionText(tree, match);
    return { headline, detail: how && `${how}.` };
  }
  const at = facts?.next_at;
  const game = `Game ${match.games.length + 1}`;
  if (!at) return { headline: `${game} is on`, detail: "" };
  if (now < at) return { headline: `${game} is next`, detail: "", clock: ["Starts in", at] };
  return { headline: "Waiting for a player", detail: "", clock: ["Walkover in", at + no_show_ms] };
}

/** @type {(tree: Tree, own: Entrant | undefined) => Situation} */
function waiting({ tournament: { starts_at, organiser } }, own) {
  const headline = own ? "You are in" : "Open for entries";
  if (starts_at)
    return { headline, detail: `It starts on ${momentText(starts_at)}.`, clock: ["Starts in", starts_at] };
  const who = own?.player === organiser.player ? "You start" : `${isolated(organiser.name)} starts`;
  return { headline, detail: `${who} it once everyone is in.` };
}

/** @type {(tree: Tree) => Situation} */
function underWay({ tournament }) {
  const { rounds, matches, standings } = tournament;
  const round = matches.find((it) => !it.decided)?.round ?? rounds;
  const left = standings.filter((it) => it.status === "in").length;
  const live = liveMatches(tournament).length;
  const on = live ? ` ${live === 1 ? "One match is" : `${live} matches are`} on.` : "";
  return {
    headline: roundName(round, rounds),
    detail: `${left} of ${standings.length} players still in.${on}`,
  };
}

/** @type {(tree: Tree, match: Match, own: Entrant, times: {now: number, nextAt?: number | null}) => Situation} */
function inMatch(tree, { players, scores, games, round }, own, { now, nextAt }) {
  const { rounds, best_of, no_show_ms } = tree.tournament;
  const side = players.indexOf(own.player);
  const rival = isolated(tree.name(players[1 - side]));
  const lead = Math.sign(scores[side] - scores[1 - side]);
  const score = `${["You trail", "You are level at", "You lead"][lead + 1]} ${scoreText(scores, side)}.`;
  const goal = best_of > 1 ? `It takes ${(best_of + 1) / 2} wins.` : "";
  const detail = sentences(
    `You play ${rival} in ${theMatch(round, rounds)}.`,
    games.length ? score : "",
    goal,
  );
  if (!nextAt) return { headline: "Your match is on", detail };
  if (now < nextAt)
    return { headline: `Game ${games.length + 1} is next`, detail, clock: ["Starts in", nextAt] };
  return { headline: `Waiting for ${rival}`, detail, clock: ["Walkover in", nextAt + no_show_ms] };
}

/** @type {(tree: Tree, place: Place, last: Place | undefined, own: Entrant) => Situation} */
function between(tree, place, last, own) {
  const next = theMatch(place.round, tree.tournament.rounds);
  const other = 1 - place.players.indexOf(own.player);
  const sofar = last ? lastResult(tree, last, own) : "";
  if (place.match) {
    const detail = sentences(sofar, `You play ${isolated(tree.name(place.players[other]))} in ${next}.`);
    return { headline: "You are next", detail, clock: ["Starts in", place.match.starts_at] };
  }
  const { match } = tree.before(place, other);
  if (last?.bye) {
    const rival = match ? `the winner of ${pairText(tree, match)}` : "your first match";
    return { headline: "You have a bye", detail: `You play ${rival} in ${next}.`, watch: match };
  }
  if (!match)
    return {
      headline: `You are through to ${next}`,
      detail: sentences(sofar, "Your opponent is not known yet."),
    };
  const detail = sentences(sofar, `You play the winner in ${next}.`);
  return { headline: `Waiting for ${pairText(tree, match)}`, detail, watch: match };
}

/** @type {(tree: Tree, own: Entrant | undefined) => Situation} */
function finished(tree, own) {
  const { ended, winner, matches, started_at } = tree.tournament;
  const why = CALLED_OFF.get(ended ?? "");
  if (why) return { headline: "Called off", detail: why };
  const final = matches.at(-1);
  if (!winner || !final)
    return { headline: "Cancelled", detail: started_at ? "There is no winner." : "It had not started." };
  const place = tree.at(final.round, final.position);
  if (own?.player === winner)
    return { headline: "You won the tournament", detail: lastResult(tree, place, own) };
  const side = final.players.indexOf(winner);
  const [first, second] = [winner, final.players[1 - side]].map((it) => isolated(tree.name(it)));
  const how = decisionText(tree, final, own?.player);
  const loser = own?.player === final.players[1 - side] ? "you" : second;
  const result = how
    ? `The final against ${loser} was not played out. ${how}.`
    : `${first} beat ${loser} ${scoreText(final.scores, side)} in the final.`;
  return {
    headline: `${first} won the tournament`,
    detail: sentences(result, own ? rankText(tree, own) : ""),
  };
}

/** @type {(tree: Tree, place: Place, own: Entrant) => string} */
function lastResult(tree, { match, round }, own) {
  if (!match) return "You had a bye.";
  const side = match.players.indexOf(own.player);
  const rival = isolated(tree.name(match.players[1 - side]));
  const won = match.winner === own.player;
  const where = theMatch(round, tree.tournament.rounds);
  const how = decisionText(tree, match, own.player);
  if (how) return `You ${won ? "won against" : "lost to"} ${rival} in ${where}. ${how}.`;
  return `You ${won ? "beat" : "lost to"} ${rival} ${scoreText(match.scores, side)} in ${where}.`;
}

/**
 * Those who go out in one round share a rank, so while it runs it cannot be said who else will.
 * @type {(tree: Tree, own: Entrant) => string}
 */
function rankText({ tournament: { standings } }, { rank }) {
  if (!rank) return "";
  const shared = standings.filter((it) => it.rank === rank).length > 1;
  return `You ${shared ? "share" : "take"} ${ordinal(rank)} place of ${standings.length}.`;
}
