// The rows of a series' table: its racers, or the teams that they played for.

import { teamName } from "../teams/teams.js";

/** @import { Result, SeriesResults } from "../../net/series.js" */

/**
 * @typedef {object} Line
 * @property {number} rank
 * @property {string} name
 * @property {number} score
 * @property {string | null} [player]
 * @property {number | null} [level]
 * @property {string[]} [members] Of a team: all who played a round for it.
 * @property {(Result | null)[]} results One for each round.
 */

/**
 * @param {SeriesResults} series
 * @returns {Line[]} From first to last. Equal scores share a rank.
 */
export function linesOf({ standings, rounds }) {
  const teams = new Set(rounds.flatMap(({ results }) => results.flatMap((it) => it?.team ?? [])));
  if (!teams.size)
    return standings.map((it, row) => ({ ...it, results: rounds.map(({ results }) => results[row]) }));
  const lines = [...teams].map((team) => {
    const results = rounds.map((round) => round.results.find((it) => it?.team === team) ?? null);
    const members = standings.filter((_, row) => rounds.some((round) => round.results[row]?.team === team));
    // Its last members bear its score, which includes any rounds that are no longer listed.
    const borne = standings.filter((it) => it.team === team).map((it) => it.score);
    const listed = results.reduce((sum, result) => sum + (result?.points ?? 0), 0);
    const score = Math.max(listed, ...borne);
    return { name: teamName(team), score, members: members.map((it) => it.name), results };
  });
  return lines
    .sort((a, b) => b.score - a.score || a.name.localeCompare(b.name))
    .map((line) => ({ ...line, rank: 1 + lines.filter((other) => other.score > line.score).length }));
}
