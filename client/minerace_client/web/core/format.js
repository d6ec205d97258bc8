// How numbers, boards and racers are put into words.

/** @import { Size } from "../net/protocol.js" */

export const LEVELS = ["Beginner", "Casual", "Skilled", "Expert", "World class"];

/**
 * `12.34 s`, rounded down as a stopwatch does.
 * @param {number} ms
 */
export function seconds(ms) {
  return `${(Math.floor(ms / 10) / 100).toFixed(2)} s`;
}

/**
 * `4:05`, rounded up as a countdown does.
 * @param {number} ms
 */
export function remaining(ms) {
  const whole = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
}

/**
 * `2 minutes`, `90 seconds`: a length of time that someone chose.
 * @param {number} ms
 */
export const spanText = (ms) => (ms % 60_000 ? plural(ms / 1000, "second") : plural(ms / 60_000, "minute"));

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} rank */
export function ordinal(rank) {
  const teen = Math.floor(rank / 10) % 10 === 1;
  return rank + ((!teen && ["th", "st", "nd", "rd"][rank % 10]) || "th");
}

/** @type {(name: string) => string} The marks keep a right-to-left name from reordering the sentence. */
export const isolated = (name) => (/^[ -~]*$/.test(name) ? name : `\u2068${name}\u2069`);

/** @type {(...parts: (string | false | undefined)[]) => string} Those that are there, as one text. */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @param {string} word */
export function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** @param {Size} size */
export function sizeText({ width, height, mines }) {
  return `${width}×${height}, ${plural(mines, "mine")}`;
}

/**
 * `Large · 16×16, 40 mines`. Other games use the same names for other sizes, so the size is always there.
 * @param {Size & {preset?: string | null, name?: string, also_called?: string | null}} board A room, a game or a preset.
 */
export function boardText(board) {
  const note = board.also_called ? ` (${board.also_called} in other games)` : "";
  return `${capitalised(board.preset ?? board.name ?? "custom")} · ${sizeText(board)}${note}`;
}

/** @param {boolean} noGuess */
export const kindText = (noGuess) => (noGuess ? "No guessing" : "Random");

/**
 * 3BV a second.
 * @param {{solved_bbbv: number, time_ms: number}} racer
 */
export const paceText = ({ solved_bbbv, time_ms }) =>
  time_ms ? (solved_bbbv / (time_ms / 1000)).toFixed(2) : "–";

/**
 * Whole percent, but only a certainty is 0 or 100.
 * @param {number} risk From 0 to 1.
 */
export function riskFigure(risk) {
  return risk === 0 || risk === 1 ? risk * 100 : Math.min(99, Math.max(1, Math.round(risk * 100)));
}
