// A saved board is a solo room whose id this browser remembers: one for each size, with and without guessing.

import { asRefusal } from "../../core/refusal.js";
import { load, save } from "../../core/storage.js";
import { boardOf } from "../../net/view.js";

/** @import { Room, Seat } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */
/** @typedef {{board: string, no_guess: boolean}} Slot `board` is a preset's name, a size, or `GIVEN`. */

/** The slot of the layout that was given last. */
export const GIVEN = "layout";

/** @param {Slot} slot */
const keyOf = ({ board, no_guess }) => (no_guess && board !== GIVEN ? `${board} no-guess` : board);

/** @param {Slot} slot */
export const savedBoard = (slot) => load("solo_boards")?.[keyOf(slot)];

/**
 * @param {Slot} slot
 * @param {{room: string, paused: boolean}} board
 */
export function saveBoard(slot, board) {
  save("solo_boards", { ...load("solo_boards"), [keyOf(slot)]: board });
}

/**
 * Return to a slot's board.
 * @param {Session} session
 * @param {Slot} slot
 * @returns {Promise<boolean>} False if it has none, or the server no longer has it for this player.
 */
export async function resume(session, slot) {
  const saved = savedBoard(slot);
  if (!saved) return false;
  try {
    await session.enter({ t: "join", room: saved.room });
    return true;
  } catch (error) {
    const refusal = asRefusal(error);
    if (refusal.code === "unknown_room" || refusal.reason === "no_invite") return false;
    throw refusal;
  }
}

/** @param {Slot} slot */
export const bestTime = (slot) => load("best_times")?.[keyOf(slot)];

/**
 * Keep this game's time if it is a win on a secret board, unassisted, and the best so far.
 * @param {Room} room
 * @param {Seat} seat
 * @returns {boolean} Whether this game holds the best time.
 */
export function recordTime(room, { status, assisted, time_ms }) {
  if (status !== "won" || assisted || room.known || !room.game || time_ms === null) return false;
  const slot = { board: boardOf(room), no_guess: room.no_guess };
  if (time_ms < (bestTime(slot)?.time_ms ?? Infinity)) {
    save("best_times", { ...load("best_times"), [keyOf(slot)]: { time_ms, game: room.game } });
  }
  return bestTime(slot)?.game === room.game;
}
