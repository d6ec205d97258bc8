// A finished game, as the HTTP API gives it.

import { api, serverInfo } from "../core/api.js";

/** @import { Seat, Size } from "./protocol.js" */

/**
 * @typedef {[ms: number, kind: string, cell: number | null, seat?: number]} Move Only a shared run's have a seat.
 * @typedef {{cell: number, reason: string, pattern: string, because: number[]}} Deduction
 * @typedef {{step: number, verdict: string, risk: number | null, safe: Deduction | null}} Judgement
 * @typedef {{step: number, ms: number, safe: Deduction | null}} Pause
 * @typedef {{summary: string, moves: Judgement[], pauses: Pause[]}} Review
 *
 * @typedef {object} Racer
 * @property {number} seat
 * @property {string | null} player
 * @property {string} name
 * @property {string} status
 * @property {number} time_ms
 * @property {number} rank
 * @property {number} progress
 * @property {number} clicks
 * @property {number} solved_bbbv
 * @property {boolean} bot
 * @property {number | null} level
 * @property {boolean} ghost
 * @property {string | null} [stopped] This and the next two are as on a seat, and null in an older game.
 * @property {Seat["ranked"]} [ranked]
 * @property {string | null} [unranked]
 * @property {number} [delay_ms]
 * @property {Move[]} moves
 * @property {number | null} [team] This and the next are null where boards were not shared.
 * @property {number | null} [opened]
 * @property {Racer[]} [members] Not on the wire: a racer who stands for a team has them.
 *
 * @typedef {object} GameFields
 * @property {string} id
 * @property {string} mode
 * @property {string | null} preset
 * @property {number} finished_at
 * @property {string | null} [ended] As in the room, and null in an older game.
 * @property {string | null} [imported_from] The format of the file that it came in.
 * @property {boolean} rated
 * @property {boolean} known
 * @property {boolean} no_guess
 * @property {string} on_mine
 * @property {number[]} layout
 * @property {number | null} start
 * @property {string | null} seed
 * @property {string | null} commitment
 * @property {boolean} [instant]
 * @property {string | null} [tournament]
 * @property {(import("./protocol.js").Position & {moves: number, solved_bbbv: number}) | null} [from]
 * @property {number} bbbv
 * @property {number} openings
 * @property {Racer[]} seats
 * @property {{team: number, seats: number[], moves: Move[]}[]} [runs] The shared boards.
 * @property {number} teams Not on the wire: as in the room, but for empty teams at the end, and 1 in co-op.
 *
 * @typedef {Size & GameFields} Game
 */

/** @param {string} id */
export const gamePath = (id) => `games/${encodeURIComponent(id)}`;

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export async function fetchGame(id, signal) {
  const [game, { presets }] = await Promise.all([api(gamePath(id), signal), serverInfo()]);
  const preset = presets.find(
    ({ width, height, mines }) => width === game.width && height === game.height && mines === game.mines,
  );
  const teams = Math.max(0, ...game.seats.map((/** @type {Racer} */ { team }) => (team ?? -1) + 1));
  return { ...game, teams, preset: preset?.name ?? null };
}

/**
 * The seat that a link's `?seat=` names. Without one, the best.
 * @param {Game} game
 * @param {URLSearchParams} query
 */
export function chosenRacer({ seats }, query) {
  if (query.has("seat")) return seats.find((racer) => `${racer.seat}` === query.get("seat"));
  return seats.reduce((best, racer) => (racer.rank < best.rank ? racer : best));
}

/**
 * The layout in the protocol's text form.
 * @param {Game} game
 */
export function layoutText({ width, height, layout, start }) {
  const rows = Array.from({ length: height }, () => Array(width).fill("."));
  for (const cell of layout) rows[Math.floor(cell / width)][cell % width] = "*";
  if (start !== null) rows[Math.floor(start / width)][start % width] = "S";
  return rows.map((row) => row.join("")).join("\n");
}
