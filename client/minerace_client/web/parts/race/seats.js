import { modeOf } from "../../net/modes.js";

/** @import { View } from "../../net/protocol.js" */

/**
 * Whether every seat is taken by someone who is here. The seat of someone who is away soon gives way.
 * @param {View} view
 */
export function isFull({ room, seats }) {
  const held = seats.filter((seat) => !seat.left && (seat.online || seat.player === null));
  return held.length >= (room.capacity ?? Infinity);
}

/**
 * Whether the room's invite would seat a newcomer.
 * @param {View} view
 */
export const takesNewcomers = (view) => modeOf(view.room).invites && !view.room.locked && !isFull(view);
