// Challenges that players send each other, as protocol.md describes them.

import { withLink } from "./link.js";

/**
 * @typedef {object} Attempt
 * @property {string} player
 * @property {string} name
 * @property {number} at
 * @property {"playing" | "won" | "lost"} status
 * @property {number | null} time_ms
 * @property {number} progress
 * @property {"won" | "lost" | "tied" | null} outcome Against the sender's run.
 * @property {boolean} answered
 * @property {string | null} [game] Only for those who have played.
 *
 * @typedef {object} Run The run to beat.
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {number} mines
 * @property {boolean} no_guess
 * @property {string} on_mine
 * @property {boolean} known
 * @property {boolean} assisted
 * @property {string} status
 * @property {number} time_ms
 * @property {number} progress
 *
 * @typedef {object} Exchange
 * @property {string} code
 * @property {number} sent_at
 * @property {number} expires_at
 * @property {Attempt[]} attempts Newest first.
 * @property {boolean} yours
 * @property {Attempt | null} attempt Your own.
 * @property {string} [game]
 * @property {number} [seat]
 *
 * @typedef {Run & Exchange} Challenge
 */

const CODE_LENGTH = 10;

/**
 * Whether this is a challenge's code, rather than a room's invite or a game's id.
 * @param {string} text
 */
export const isChallengeCode = (text) => text.replace(/[\s-]/g, "").length === CODE_LENGTH;

/**
 * This also puts it among the visitor's own.
 * @param {string} code
 * @returns {Promise<Challenge>}
 */
export const openChallenge = async (code) =>
  (await withLink((link) => link.request({ t: "open_challenge", code }))).challenge;

/** @param {Challenge} challenge */
export const mayAnswer = ({ attempt }) => Boolean(attempt?.outcome && !attempt.answered);
