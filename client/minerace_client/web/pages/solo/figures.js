// What a finished solo game measured, in words.

import { ordinal, paceText, seconds } from "../../core/format.js";

/** @import { Game } from "../../net/games.js" */
/** @typedef {[name: string, value: string]} Figure */

/**
 * What a position that was played on from had already solved counts for nothing.
 * @param {Game} game
 * @returns {Figure[]}
 */
export function gameFigures({ bbbv, from, seats: [seat] }) {
  const { status, time_ms, clicks, moves } = seat;
  const given = from?.solved_bbbv ?? 0;
  const [solved, total] = [Math.max(0, seat.solved_bbbv - given), bbbv - given];
  const flagged = moves.slice(from?.moves).some(([, kind]) => kind === "flag");
  const won = status === "won";
  /** @type {Figure[]} */
  const figures = [
    ["3BV", won ? `${total}` : `${solved} of ${total}`],
    ["3BV/s", paceText({ solved_bbbv: solved, time_ms })],
    ["Efficiency", clicks ? `${Math.round((100 * solved) / clicks)}%` : "–"],
    ["Style", flagged ? "Flags" : "No flags"],
  ];
  if (won) return figures;
  const heading = solved && time_ms ? seconds((time_ms * total) / solved) : "–";
  return [["Time", seconds(time_ms)], ["Heading for", heading], ...figures];
}

/**
 * @param {import("./best-times.js").Comparison} comparison
 * @param {boolean} instant
 * @returns {Figure}
 */
export function gapFigure({ best, gapMs }, instant) {
  const name = `To your ${best && gapMs !== null ? "old " : ""}${instant ? "instant " : ""}best`;
  return [name, gapMs === null ? "First win" : `${gapMs < 0 ? "−" : "+"}${seconds(Math.abs(gapMs))}`];
}

/**
 * A table has one row for each player: their best.
 * @param {{place?: number | null}} table
 * @returns {Figure[]}
 */
export const placeFigures = ({ place }) => (place ? [["Your place", ordinal(place)]] : []);
