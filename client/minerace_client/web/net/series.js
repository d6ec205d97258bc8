// A series' results, as the HTTP API gives them.

import { api } from "../core/api.js";

/** @import { Size } from "./protocol.js" */

/**
 * @typedef {object} Standing
 * @property {number} rank
 * @property {string | null} player
 * @property {string} name
 * @property {number} score
 * @property {number | null} level
 * @property {number | null} team
 *
 * @typedef {object} Result
 * @property {number} seat
 * @property {number} rank
 * @property {string} status
 * @property {number} time_ms
 * @property {number} progress
 * @property {number} points
 * @property {number} delay_ms
 * @property {number | null} team
 *
 * @typedef {object} RoundFields
 * @property {number} round
 * @property {string} game
 * @property {boolean} replay Whether the game is still kept.
 * @property {number} at
 * @property {string | null} preset
 * @property {(Result | null)[]} results In the order of the standings.
 *
 * @typedef {Size & RoundFields} Round
 *
 * @typedef {object} SeriesResults
 * @property {string} id
 * @property {string | null} title
 * @property {string} kind
 * @property {number} target
 * @property {number} played
 * @property {boolean} over
 * @property {boolean} cut_short
 * @property {number} kept_until
 * @property {Standing[]} standings
 * @property {boolean} left_out More raced than are listed.
 * @property {Round[]} rounds
 */

/** @param {string} id */
export const seriesPath = (id) => `series/${encodeURIComponent(id)}`;

/** @type {(id: string, signal: AbortSignal) => Promise<SeriesResults>} */
export const fetchSeries = (id, signal) => api(seriesPath(id), signal);
