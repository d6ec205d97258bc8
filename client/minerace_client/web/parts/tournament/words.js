// What is said of a tournament's rounds and matches. terminal/bracket/words.py says the same.

import { boardText, isolated } from "../../core/format.js";

/** @import { Match, Tournament } from "../../net/tournaments.js" */
/** @import { Tree } from "./tree.js" */

const LAST_ROUNDS = ["Final", "Semi-final", "Quarter-final"];
const UNPLAYED = new Map([
  ["both_absent", "Neither player came"],
  ["ties", "Too many tied games"],
  ["closed", "The match’s room was closed"],
]);

/** @type {(round: number, rounds: number) => string} What one match of that round is called. */
export const matchName = (round, rounds) => LAST_ROUNDS[rounds - round] ?? `Round ${round}`;

/** @type {(round: number, rounds: number) => string} */
export const roundName = (round, rounds) =>
  matchName(round, rounds) + (round < rounds && LAST_ROUNDS[rounds - round] ? "s" : "");

/** @type {(round: number, rounds: number) => string} For the middle of a sentence. */
export const theMatch = (round, rounds) =>
  `${LAST_ROUNDS[rounds - round] ? "the " : ""}${matchName(round, rounds).toLowerCase()}`;

/** @param {number} bestOf */
export const bestOfText = (bestOf) => (bestOf === 1 ? "One game a match" : `Best of ${bestOf}`);

/** @param {Tournament} tournament */
export const formatText = (tournament) =>
  `Knockout · ${bestOfText(tournament.best_of)} · ${boardText(tournament)}`;

/** @type {(tree: Tree, match: Match) => string} */
export const pairText = (tree, { players }) => players.map((it) => isolated(tree.name(it))).join(" v ");

/** @type {(scores: number[], side: number) => string} With that side's first. */
export const scoreText = (scores, side) => `${scores[side]}–${scores[1 - side]}`;

/**
 * How a match was decided, unless it was simply won. Empty if it was, or is undecided.
 * @param {Tree} tree
 * @param {Match} match
 * @param {string} [reader] Who is then called "you".
 */
export function decisionText(tree, { players, scores, games, winner, decided }, reader) {
  if (!decided || decided === "played") return "";
  const loser = players.find((it) => it !== winner);
  const who = loser === reader ? "you" : isolated(tree.name(loser));
  if (decided === "no_show") return `Walkover: ${who} did not come${games.length ? " back" : ""}`;
  // The organiser may have done it, so it does not say that they chose to.
  if (decided === "withdrawal") return `Walkover: ${who} ${loser === reader ? "are" : "is"} withdrawn`;
  const by = scores[0] === scores[1] ? "the better seed" : "the leader";
  return `${UNPLAYED.get(decided) ?? "Not played out"}, so ${by} won`;
}

/**
 * A whole match in one sentence, for those who do not see the bracket.
 * @param {Tree} tree
 * @param {Match} match
 */
export function matchText(tree, match) {
  const { players, scores, winner, decided, room } = match;
  if (!winner) return `${pairText(tree, match)}${room ? `, ${scoreText(scores, 0)}` : ""}.`;
  const side = players.indexOf(winner);
  const [first, second] = [winner, players[1 - side]].map((it) => isolated(tree.name(it)));
  const score = scores[0] + scores[1] > 0 ? ` ${scoreText(scores, side)}` : "";
  if (decided === "played") return `${first} beat ${second}${score}.`;
  return `${first} won against ${second}${score && ` at${score}`}.`;
}

/** @param {number} at */
export const momentText = (at) =>
  new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
