import { COVERED, FLAG } from "./cells.js";

/**
 * A board written out by hand: a digit or `.` is open, `F` is a flag, and anything else is covered.
 * @param {string} text Rows, with spaces between them.
 */
export function sketch(text) {
  const rows = text.split(" ");
  const symbols = [...rows.join("")];
  const valueOf = (/** @type {string} */ symbol) => (symbol === "F" ? FLAG : ".12345678".indexOf(symbol));
  const cells = symbols.map(valueOf).map((value) => (value < 0 ? COVERED : value));
  return { shape: { width: rows[0].length, height: rows.length }, cells, symbols };
}
