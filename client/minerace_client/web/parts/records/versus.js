// A racer's score against the one other person in their race, over all their rounds in any room.
// Watchers are not shown it: thousands of them would ask at the same moment.

import { api } from "../../core/api.js";
import { h, redraw } from "../../core/dom.js";
import { plural } from "../../core/format.js";
import { modeOf } from "../../net/modes.js";
import { inRound, isRunning, ownSeat } from "../../net/view.js";
import { playerName } from "../racer.js";

/** @import { View } from "../../net/protocol.js" */
/** @typedef {{wins: number, losses: number, draws: number}} Versus */

export class HeadToHead {
  element = h("p", { class: "head-to-head", hidden: true });
  #asked = "";
  #rivalName = "";
  /** @type {Versus | null} */
  #score = null;

  /** @param {View} view */
  update(view) {
    // In a tournament it would be read as the score of the match.
    const rival = view.room.match ? undefined : rivalIn(view);
    const path = rival ? `players/${ownSeat(view)?.player}/versus/${rival.player}` : "";
    // A round is counted before anyone is told its game's id.
    const question = path && `${path} ${view.room.game}`;
    if (question !== this.#asked) {
      this.#asked = question;
      this.#score = null;
      if (path) this.#ask(path, question);
    }
    this.#rivalName = rival?.name ?? "";
    this.#draw();
  }

  /**
   * @param {string} path
   * @param {string} question
   */
  async #ask(path, question) {
    // A race must not be what ends an operator's chance to go back to an older release.
    const score = await api(`${path}?upgrade=0`).catch(() => null);
    if (question !== this.#asked) return;
    this.#score = score;
    this.#draw();
  }

  #draw() {
    const { wins = 0, losses = 0, draws = 0 } = this.#score ?? {};
    redraw(this.element, [this.#score, this.#rivalName], () => {
      this.element.hidden = wins + losses + draws === 0;
      return (
        !this.element.hidden && [
          h("small", { class: "muted" }, "Head to head", draws > 0 && ` · ${plural(draws, "draw")}`),
          h("span", {}, "You"),
          h("b", {}, ` ${wins}–${losses} `),
          playerName(this.#rivalName),
        ]
      );
    });
  }
}

/**
 * Nobody during a round or on shared boards, or unless the visitor is one of just two people.
 * @param {View} view
 */
function rivalIn(view) {
  const { room, seats } = view;
  if (isRunning(room) || modeOf(room).shared) return undefined;
  const own = ownSeat(view);
  const people = seats.filter((seat) => seat.player && (room.game ? inRound(seat) : !seat.left));
  return people.length === 2 && own && people.includes(own) ? people.find((seat) => seat !== own) : undefined;
}
