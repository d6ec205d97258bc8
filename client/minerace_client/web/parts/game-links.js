// The ways on from a finished game: its replay, and a challenge against a run of it.

import { button, linkButton } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { sharePanel } from "./invite.js";

/** @import { Seat } from "../net/protocol.js" */

/** @param {{game: string, seat: number}} run */
export const replayPath = ({ game, seat }) => `g/${game}?seat=${seat}`;

/**
 * @param {{game: string, seat: number}} run
 * @param {string | (Node | string)[]} whose The run, in the words that follow "against".
 * @param {string} kind Of button.
 */
export function challengeButton({ game, seat }, whose, kind) {
  const note = ["They play this same board whenever they like, against ", whose, "."].flat();
  const share = () =>
    openDialog("Challenge a friend", sharePanel(`c/${game}?seat=${seat}`, "Challenge link", note));
  return button("Challenge a friend", share, { kind, icon: "link" });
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
    run && seat.status === "won" && challengeButton(run, "your recorded run", "small"),
  ];
}
