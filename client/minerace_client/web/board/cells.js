// Cell values, as on the wire, and the geometry of a board. 0 to 8 are open cells.

/** @typedef {{width: number, height: number}} Shape */

export const COVERED = 9;
export const FLAG = 10;
export const SHOWN_MINE = 11;
export const HIT_MINE = 12;
export const WRONG_FLAG = 13;

/** @param {number} value */
export const isOpen = (value) => value < COVERED;

/** @param {Shape} shape */
export const allCovered = ({ width, height }) => new Uint8Array(width * height).fill(COVERED);

/**
 * @param {Shape} shape
 * @param {number} cell
 */
export function neighbours({ width, height }, cell) {
  const x = cell % width;
  const y = (cell - x) / width;
  const around = [];
  for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
    for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
      if (row !== y || column !== x) around.push(row * width + column);
    }
  }
  return around;
}

/**
 * The mine counter.
 * @param {number} mines
 * @param {Uint8Array} cells
 * @param {boolean} hitsCount Whether a mine that was hit counts as flagged, as it does under "freeze".
 */
export function minesLeft(mines, cells, hitsCount) {
  let left = mines;
  for (const value of cells) {
    if (value === FLAG || value === WRONG_FLAG || (hitsCount && value === HIT_MINE)) left--;
  }
  return Math.max(0, left);
}

/**
 * @param {Shape} shape
 * @param {number} cell
 */
export function placeText({ width }, cell) {
  return `row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`;
}

const STATES = ["blank", ..."12345678", "covered", "flagged", "mine", "exploded mine", "wrong flag"];

/** @param {number} value */
export const stateText = (value) => STATES[value] ?? "covered";
