// The ways on from a finished game: its replay, and a challenge against a run of it.

import { linkButton } from "../core/controls.js";
import { sendButton } from "./challenges/sending.js";

/** @import { Seat } from "../net/protocol.js" */

/** @param {{game: string, seat: number}} run */
export const replayPath = ({ game, seat }) => `g/${game}?seat=${seat}`;

/**
 * What a result offers, in solo and in a race alike.
 * @param {string} game
 * @param {Seat | undefined} seat The viewer's own, if they played.
 * @param {string} [label]
 */
export function gameLinks(game, seat, label = "Replay") {
  const run = seat && { game, seat: seat.seat };
  return [
    linkButton(label, run ? replayPath(run) : `g/${game}`, { kind: "small", icon: "play" }),
    run && sendButton(run, seat.status === "won", "small"),
  ];
}
