// The daily board, as the HTTP API gives it.

import { api } from "../core/api.js";
import { asRefusal } from "../core/refusal.js";
import { load } from "../core/storage.js";

/** @import { Size } from "./protocol.js" */

/**
 * @typedef {{status: string, time_ms: number | null, game: string | null}} Result
 * @typedef {Result & {rank: number | null, player: string, name: string, replay: boolean}} Entry
 * @typedef {Result & {day: string, room: string, bots: boolean}} Attempt
 * @typedef {{played: number, won: number, streak: number, best_streak: number, place: number | null, attempts: Attempt[]}} Standing
 *
 * @typedef {object} DayFields
 * @property {string} day
 * @property {string | null} preset
 * @property {string} time_zone
 * @property {string} commitment
 * @property {string | null} seed
 * @property {string} today
 * @property {number} next_at
 * @property {number} now
 * @property {Entry[]} entries
 *
 * @typedef {Size & DayFields} Day
 */

/** @type {Standing} */
const NEWCOMER = { played: 0, won: 0, streak: 0, best_streak: 0, place: null, attempts: [] };

/**
 * @param {string | null} day Null for today.
 * @param {boolean} [bots]
 */
export function dayQuery(day, bots = false) {
  return `${new URLSearchParams({ ...(day ? { day } : {}), ...(bots ? { bots: "1" } : {}) })}`;
}

/**
 * A day with its table, and this browser's player's part in it. Looking makes no player.
 * @param {string} query
 * @param {AbortSignal} [signal]
 */
export async function fetchDay(query, signal) {
  const player = load("identity")?.player;
  /** @type {[Day, Standing]} */
  const [day, standing] = await Promise.all([
    api(`daily?${query}`, signal),
    player ? api(`daily/players/${player}?${query}`, signal).catch(unlessUnknown) : NEWCOMER,
  ]);
  const attempt = standing.attempts.find((it) => it.day === day.day);
  const listed = day.entries.find((it) => it.player === player);
  const rank = listed ? listed.rank : attempt?.bots ? null : standing.place;
  return { day, standing, attempt, rank };
}

/** @typedef {Awaited<ReturnType<typeof fetchDay>>} Daily */

/** @param {unknown} error */
function unlessUnknown(error) {
  if (asRefusal(error).code === "not_found") return NEWCOMER;
  throw error;
}
