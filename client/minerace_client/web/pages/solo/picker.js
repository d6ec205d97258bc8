// The list of difficulties, each with its best time, and the no-guess switch.

import { button, field, toggle } from "../../core/controls.js";
import { h, redraw } from "../../core/dom.js";
import { capitalised, seconds, sizeText } from "../../core/format.js";
import { attempt } from "../../core/notices.js";
import { askCustomBoard } from "../../parts/custom-board.js";
import { bestTime, GIVEN } from "./saved-boards.js";

/** @import { Preset } from "../../core/api.js" */
/** @import { Size } from "../../net/protocol.js" */
/** @import { SoloGame } from "./game.js" */

export class Picker {
  list = h("div", { class: "difficulties", role: "group", "aria-label": "Difficulty" });
  #game;
  #presets;
  #noGuess;

  /**
   * @param {SoloGame} game
   * @param {Preset[]} presets
   */
  constructor(game, presets) {
    this.#game = game;
    this.#presets = presets;
    this.#noGuess = toggle(game.slot.no_guess, (no_guess) => this.#open({ no_guess }));
    this.options = [
      field("No guessing", this.#noGuess, "Only boards that logic alone can clear."),
      button("Custom board or seed", () => this.#custom(), { kind: "small", icon: "pencil" }),
    ];
  }

  update() {
    const { slot, session } = this.#game;
    const room = session.view?.room;
    if (!room) return;
    const custom = !this.#presets.some((preset) => preset.name === slot.board);
    const boards = [...this.#presets, ...(custom ? [{ ...room, name: slot.board }] : [])];
    const times = boards.map(({ name }) => bestTime({ ...slot, board: name })?.time_ms);
    redraw(this.list, [slot, times, custom && sizeText(room)], () => {
      this.#noGuess.checked = slot.no_guess;
      this.#noGuess.disabled = slot.board === GIVEN;
      requestAnimationFrame(() => this.#scrollToChosen());
      return boards.map((board, index) => this.#entry(board, index < this.#presets.length, times[index]));
    });
  }

  /**
   * @param {Size & {name: string}} board
   * @param {boolean} preset
   * @param {number | undefined} bestMs
   */
  #entry(board, preset, bestMs) {
    const chosen = board.name === this.#game.slot.board;
    return h(
      "button",
      { type: "button", "aria-pressed": `${chosen}`, onclick: () => this.#open({ board: board.name }) },
      h("b", {}, preset || board.name === GIVEN ? capitalised(board.name) : "Custom"),
      h("small", {}, sizeText(board)),
      bestMs !== undefined &&
        h(
          "span",
          { class: "best", title: "Your best time" },
          h("span", { class: "visually-hidden" }, "Best time "),
          seconds(bestMs),
        ),
    );
  }

  #scrollToChosen() {
    const chosen = this.list.querySelector("[aria-pressed=true]");
    if (!(chosen instanceof HTMLElement)) return;
    this.list.scrollLeft = chosen.offsetLeft - (this.list.clientWidth - chosen.clientWidth) / 2;
  }

  /** @param {{board?: string, no_guess?: boolean}} change */
  async #open(change) {
    await attempt(() => this.#game.open({ ...this.#game.slot, ...change }));
    this.#noGuess.checked = this.#game.slot.no_guess;
  }

  #custom() {
    const room = this.#game.session.view?.room;
    if (room) askCustomBoard(room, "Play", (choice) => this.#game.openCustom(choice));
  }
}
