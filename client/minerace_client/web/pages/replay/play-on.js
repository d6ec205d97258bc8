// "Play from here": a link to a solo game at the position on show.

import { HIT_MINE } from "../../board/cells.js";
import { linkButton } from "../../core/ui/controls.js";
import { setAttribute } from "../../core/dom.js";
import { minesFreeze } from "../../net/modes.js";

/** @import { Game } from "../../net/games.js" */
/** @import { Playback } from "./playback.js" */

/** @type {(game: Game, playback: Playback) => {element: HTMLElement, draw: () => void}} */
export function playOn(game, playback) {
  const look = { kind: "small", title: "A solo game at this position, unranked" };
  const element = linkButton("Play from here", "solo", { ...look, icon: "pointer" });
  function draw() {
    const { racer, steps, step } = playback.focus;
    const fatal = !minesFreeze(game) && steps[step - 1]?.set.some(([, value]) => value === HIT_MINE);
    // Where the game was over, the last move is the one to make again.
    const over = fatal || (racer.status === "won" && step === steps.length);
    setAttribute(element, "href", `solo?from=${game.id}&seat=${racer.seat}&step=${over ? step - 1 : step}`);
  }
  return { element, draw };
}
