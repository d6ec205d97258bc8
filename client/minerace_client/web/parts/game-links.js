// The ways on from a finished game: its replay, and a challenge against a run of it.

import { button, linkButton } from "../core/ui/controls.js";
import { attempt, notFetched } from "../core/ui/notices.js";

/** @import { Seat } from "../net/protocol.js" */

/** @param {{game: string, seat: number}} run */
export const replayPath = ({ game, seat }) => `g/${game}?seat=${seat}`;

/**
 * For the visitor's own run, won or lost.
 * @param {{game: string, seat: number}} run
 * @param {boolean} won
 * @param {string} kind Of button.
 */
export function sendButton(run, won, kind) {
  // Fetched with the first result, so that the first board does not wait for it.
  const loading = import("./challenges/sending.js").catch(() => null);
  async function send() {
    const sending = await loading;
    if (sending) await attempt(() => sending.sendRun(run, won));
    else notFetched();
  }
  return button("Challenge a friend", send, { kind, icon: "link" });
}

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
    // A run on a shared board is nobody's own.
    run && typeof seat.team !== "number" && sendButton(run, seat.status === "won", "small"),
  ];
}
