// Minesweeper in Schema state. The rules read plain arrays, since each read of an ArraySchema is a proxy call.
import { schema, t } from "@colyseus/schema";

const [COVERED, FLAG, HIT_MINE, MINE] = [9, 10, 12, 255];

export const Seat = schema(
  { name: t.string(), status: t.string(), progress: t.uint8(), cells: t.array("uint8").view() },
  "Seat",
);
export const Race = schema({ phase: t.string(), round: t.uint16(), seats: t.array(Seat) }, "Race");

/** @typedef {InstanceType<typeof Seat> & { shown: Uint8Array, opened: number }} Racer */
/** @typedef {{ numbers: Uint8Array, around: number[][], safe: number }} Board */

/** @type {Map<string, number[][]>} */
const grids = new Map();

/**
 * Give every seat the same new board, with its start cell open.
 * @param {Iterable<Racer>} seats
 * @param {{ width: number, height: number, mines: number[], start: number }} layout
 * @returns {Board}
 */
export function deal(seats, { width, height, mines, start }) {
  const around = neighbours(width, height);
  const numbers = new Uint8Array(around.length);
  for (const mine of mines) for (const cell of around[mine]) numbers[cell] += 1;
  for (const mine of mines) numbers[mine] = MINE;
  const board = { numbers, around, safe: numbers.length - mines.length };
  for (const seat of seats) {
    seat.shown = new Uint8Array(numbers.length).fill(COVERED);
    seat.opened = 0;
    seat.status = "playing";
    if (seat.cells.length) seat.shown.forEach((value, cell) => (seat.cells[cell] = value));
    else seat.cells.push(...seat.shown);
    open(seat, board, [start]);
  }
  return board;
}

/**
 * @param {Racer} seat
 * @param {Board} board
 * @param {"reveal" | "flag" | "chord"} kind
 * @param {number} cell
 */
export function play(seat, board, kind, cell) {
  const { shown } = seat;
  if (!Number.isInteger(cell) || cell < 0 || cell >= shown.length) return;
  if (kind === "reveal") {
    open(seat, board, [cell]);
  } else if (kind === "flag") {
    if (shown[cell] === COVERED) seat.cells[cell] = shown[cell] = FLAG;
  } else if (shown[cell] === board.around[cell].filter((other) => shown[other] === FLAG).length) {
    open(seat, board, [...board.around[cell]]);
  }
}

/**
 * @param {Racer} seat
 * @param {Board} board
 * @param {number[]} pending Grows while a flood spreads.
 */
function open(seat, { numbers, around, safe }, pending) {
  const { shown, cells } = seat;
  for (const cell of pending) {
    if (shown[cell] !== COVERED) continue;
    const number = numbers[cell];
    cells[cell] = shown[cell] = number === MINE ? HIT_MINE : number;
    if (number === MINE) seat.status = "lost";
    else seat.opened += 1;
    if (number === 0) pending.push(...around[cell]);
  }
  seat.progress = Math.floor((seat.opened * 100) / safe);
  if (seat.opened === safe) seat.status = "won";
}

/**
 * @param {number} width
 * @param {number} height
 * @returns {number[][]}
 */
function neighbours(width, height) {
  const key = `${width}x${height}`;
  if (!grids.has(key)) {
    const near = (at, size) => [at - 1, at, at + 1].filter((each) => each >= 0 && each < size);
    const around = (_, cell) =>
      near(Math.floor(cell / width), height)
        .flatMap((y) => near(cell % width, width).map((x) => y * width + x))
        .filter((other) => other !== cell);
    grids.set(key, Array.from({ length: width * height }, around));
  }
  return grids.get(key);
}
