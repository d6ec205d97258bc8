// Getting into a room from its link, and what to say on being put out of it.

import { linkButton } from "../../core/ui/controls.js";
import { asRefusal } from "../../core/refusal.js";
import { deadEnd } from "../../core/ui/states.js";
import { load } from "../../core/storage.js";
import { boardOf } from "../../net/view.js";

/** @import { Refusal } from "../../core/refusal.js" */
/** @import { Room } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

/**
 * Take a seat if the code gives one, and otherwise watch.
 * @param {Session} session
 * @param {string} code An invite or a room's id.
 * @returns {Promise<{invite?: string, unseated?: Refusal}>} A watcher's invite, and why it did not seat them.
 */
export async function enterRoom(session, code) {
  let unseated;
  // Joining one's own solo board would take it from the tab where it is being played.
  const ownSolo = Object.values(load("solo_boards") ?? {}).some((board) => board.room === code);
  try {
    if (!ownSolo) {
      await session.enter({ t: "join", room: code });
      return {};
    }
  } catch (error) {
    const refusal = asRefusal(error);
    if (refusal.code !== "room_full" && refusal.code !== "not_allowed") throw refusal;
    if (refusal.reason !== "no_invite") unseated = refusal;
  }
  try {
    const { invite } = await session.enter({ t: "watch", room: code });
    return { invite, unseated };
  } catch (error) {
    const refusal = asRefusal(error);
    if (unseated && refusal.reason === "no_watching") refusal.message = unseated.message;
    throw refusal;
  }
}

/** @param {string} reason */
export function farewell(reason) {
  switch (reason) {
    case "removed":
      return deadEnd("Your seat is gone", "You were removed from this room.");
    case "no_watching":
      return deadEnd("Watching is off", "The host has closed this room to watchers.");
    case "no_board":
      return deadEnd("No board was found", "Choose fewer mines. Your rating has not changed.");
    default:
      return deadEnd("This room has closed", "Its finished games keep their replays.");
  }
}

/** @param {Room} room */
export const matchPath = (room) => `match?board=${encodeURIComponent(boardOf(room))}`;

/** @param {Room} room */
export function nextDuel(room) {
  return linkButton("Find another duel", matchPath(room), { kind: "primary", icon: "bolt" });
}
