// A saved board is a solo room whose id this browser remembers: one for each size, with and without guessing.

import { capitalised } from "../../core/format.js";
import { asRefusal } from "../../core/refusal.js";
import { load, save } from "../../core/storage.js";

/** @import { SavedBoard } from "../../core/storage.js" */
/** @import { Room, Size } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */
/** @typedef {{board: string, no_guess: boolean}} Slot `board` is a preset's name, a size, `GIVEN` or `POSITION`. */

/** The slot of the layout that was given last. */
export const GIVEN = "layout";
/** The slot of the position that was last played on from. */
export const POSITION = "position";

/** @param {string} board */
export const isGiven = (board) => board === GIVEN || board === POSITION;

/** @param {Slot} slot */
export const keyOf = ({ board, no_guess }) => (no_guess && !isGiven(board) ? `${board} no-guess` : board);

/** @returns {Record<string, SavedBoard>} */
const stored = () => load("solo_boards") ?? {};

/** @param {Slot} slot */
export const savedBoard = (slot) => stored()[keyOf(slot)];

/**
 * @param {Slot} slot
 * @param {Room} room
 * @param {boolean} paused
 */
export function saveBoard(slot, { id, width, height, mines, phase, known, chosen = known }, paused) {
  const all = stored();
  const before = all[keyOf(slot)];
  const random = !chosen || (before?.room === id && before.random === true);
  const saved = { room: id, paused, size: { width, height, mines }, finished: phase === "finished", random };
  if (JSON.stringify(saved) !== JSON.stringify(before)) save("solo_boards", { ...all, [keyOf(slot)]: saved });
}

/**
 * The custom sizes and the layout whose games are unfinished, and the chosen one whatever its state.
 * @param {Slot} chosen
 * @returns {{board: string, size?: Size, label: string}[]}
 */
export function customBoards(chosen) {
  return Object.entries(stored()).flatMap(([key, { size, finished, random }]) => {
    const [board] = key.split(" ");
    const [width, height, mines] = board.match(/\d+/g)?.map(Number) ?? [];
    const listed = (mines || isGiven(board)) && key === keyOf({ ...chosen, board });
    if (!listed || (finished && board !== chosen.board)) return [];
    const label = isGiven(board) && !random ? capitalised(board) : "Custom";
    return { board, size: mines ? { width, height, mines } : size, label };
  });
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
    if (refusal.code !== "unknown_room" && refusal.reason !== "no_invite") throw refusal;
    const all = stored();
    delete all[keyOf(slot)];
    save("solo_boards", all);
    return false;
  }
}
