// A room as this viewer knows it: a snapshot with the deltas folded in, and what can be read off it.

/** @import { Message, Room, Seat, View } from "./protocol.js" */

const CHAT_LINES = 30;

/**
 * @param {View} view Changed in place.
 * @param {Message} delta
 */
export function fold(view, delta) {
  view.seq = delta.seq;
  for (const { e: kind, ...fields } of delta.events) {
    const seat = seatAt(view, fields.seat);
    if (kind === "room") Object.assign(view.room, fields);
    else if (kind === "seat" && seat) Object.assign(seat, fields);
    else if (kind === "cells" && seat?.cells)
      for (const [cell, value] of fields.set) seat.cells[cell] = value;
    else if (kind === "chat" && !view.chat.some((line) => line.id === fields.id)) {
      view.chat = [...view.chat, fields].slice(-CHAT_LINES);
    }
  }
}

/** @type {(view: View, number: number | null | undefined) => Seat | undefined} */
export const seatAt = (view, number) => view.seats.find((seat) => seat.seat === number);

/** @param {View} view */
export const ownSeat = (view) => seatAt(view, view.you?.seat);

/** @param {View} view */
export const isHost = (view) => view.you?.seat === view.room.host;

/** @param {Room} room */
export const isRunning = (room) => room.phase === "countdown" || room.phase === "playing";

/** @param {Seat | undefined} seat */
export const canStillMove = (seat) => seat?.status === "playing" || seat?.status === "frozen";

/**
 * Whether the viewer has a board to play in a round that is under way, or counting down.
 * @param {View} view
 */
export const isRacing = (view) => isRunning(view.room) && canStillMove(ownSeat(view));

/** @param {Seat} seat */
export const inRound = (seat) => seat.status !== "waiting";

/**
 * The seats from first to last: by rank where it is known, else as the round stands.
 * @param {View} view
 */
export function standings(view) {
  const last = Number.MAX_SAFE_INTEGER;
  /** @param {Seat} seat */
  const clearedIn = (seat) => (seat.status === "won" ? (seat.time_ms ?? 0) : last);
  const finished = view.room.phase === "finished";
  return [...view.seats].sort(
    (a, b) =>
      Number(inRound(b)) - Number(inRound(a)) ||
      (finished ? (a.rank ?? last) - (b.rank ?? last) : 0) ||
      clearedIn(a) - clearedIn(b) ||
      b.progress - a.progress ||
      a.seat - b.seat,
  );
}

/**
 * What a seat's clock reads, or without a seat the round's.
 * @param {Room} room
 * @param {Seat | undefined} seat
 * @param {number} now The server's time.
 */
export function elapsedMs(room, seat, now) {
  return seat?.time_ms ?? Math.max(0, now - (room.starts_at ?? now));
}

/**
 * The room's board, as a request names it.
 * @param {Room} room
 */
export const boardOf = (room) => room.preset ?? `${room.width}x${room.height}/${room.mines}`;
