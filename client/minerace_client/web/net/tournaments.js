// A tournament as the server gives it: its shape, what can be read off it, and folding in what changed.

/** @import { Message, Size } from "./protocol.js" */

/**
 * @typedef {object} Entrant
 * @property {string} player
 * @property {string} name
 * @property {boolean} bot
 * @property {number | null} seed
 * @property {"in" | "out" | "withdrawn" | "champion"} status
 * @property {number | null} rank
 * @property {number} score
 *
 * @typedef {object} Match
 * @property {number} round
 * @property {number} position
 * @property {string[]} players
 * @property {number[]} scores
 * @property {string | null} room
 * @property {number} starts_at
 * @property {string[]} games
 * @property {string | null} winner
 * @property {string | null} decided
 *
 * @typedef {object} Fields
 * @property {string} id
 * @property {string} title
 * @property {string | null} preset
 * @property {number} best_of
 * @property {number} capacity
 * @property {number} no_show_ms
 * @property {string} on_mine
 * @property {{player: string, name: string}} organiser
 * @property {"waiting" | "playing" | "finished"} phase
 * @property {string | null} ended
 * @property {string | null} winner
 * @property {number | null} starts_at
 * @property {number | null} started_at
 * @property {number | null} finished_at
 * @property {number | null} expires_at
 * @property {number} rounds
 * @property {Entrant[]} standings
 * @property {Match[]} matches
 * @property {{round: number, position: number, player: string}[]} byes
 *
 * @typedef {Fields & Size} Tournament
 */

/** @param {string} code An id or an invite. */
export const tournamentPath = (code) => `tournaments/${encodeURIComponent(code)}`;

/** @type {(tournament: Tournament, player: string | null | undefined) => Entrant | undefined} */
export const entrantOf = ({ standings }, player) => standings.find((it) => it.player === player);

/** @type {(tournament: Tournament, player: string | undefined) => boolean} */
export const isStillIn = (tournament, player) =>
  tournament.phase !== "finished" && entrantOf(tournament, player)?.status === "in";

/**
 * The matches that have begun and are not decided.
 * @param {Tournament} tournament
 */
export const liveMatches = ({ phase, matches }) =>
  phase === "playing" ? matches.filter((match) => match.room && !match.decided) : [];

/**
 * @param {Tournament} tournament Changed in place.
 * @param {Message} delta
 */
export function foldTournament(tournament, { fields, standings, gone, matches }) {
  Object.assign(tournament, fields);
  tournament.standings = merged(tournament.standings, standings, (it) => it.player)
    .filter((it) => !gone.includes(it.player))
    .sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0) || (a.seed ?? 0) - (b.seed ?? 0));
  tournament.matches = merged(tournament.matches, matches, (it) => `${it.round}/${it.position}`).sort(
    (a, b) => a.round - b.round || a.position - b.position,
  );
}

/**
 * @template T
 * @param {T[]} known
 * @param {T[]} changed Each takes the place of the one with its key, or goes to the end.
 * @param {(item: T) => string} key
 */
const merged = (known, changed, key) => [
  ...new Map([...known, ...changed].map((it) => [key(it), it])).values(),
];
