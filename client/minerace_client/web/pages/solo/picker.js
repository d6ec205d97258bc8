// The list of difficulties, each with its best time, and the no-guess switch.

import { button, field, toggle } from "../../core/ui/controls.js";
import { h, redraw } from "../../core/dom.js";
import { capitalised, seconds, sizeText } from "../../core/format.js";
import { attempt, notFetched } from "../../core/ui/notices.js";
import { presetNote } from "../../parts/preset-picker.js";
import { customBoards, isGiven } from "./saved-boards.js";

/** @import { Preset } from "../../core/api.js" */
/** @import { Size } from "../../net/protocol.js" */
/** @import { BestTimes } from "./best-times.js" */
/** @import { SoloGame } from "./game.js" */
/** @typedef {{board: string, label: string, size?: Size & {also_called?: string | null}, bestMs?: number}} Entry */

export class Picker {
  list = h("div", { class: "difficulties", role: "group", "aria-label": "Difficulty" });
  #game;
  #presets;
  #noGuess;
  #times;
  #onchosen;

  /**
   * @param {SoloGame} game
   * @param {Preset[]} presets
   * @param {BestTimes} times
   * @param {() => void} onchosen A board has been picked, and is showing.
   */
  constructor(game, presets, times, onchosen) {
    this.#times = times;
    this.#onchosen = onchosen;
    this.#game = game;
    this.#presets = presets;
    this.#noGuess = toggle(game.slot.no_guess, (no_guess) => this.#open({ no_guess }));
    this.options = [
      field("No guessing", this.#noGuess, "Only boards that logic alone can clear."),
      button("Custom board or seed", () => this.#custom(), { kind: "small", icon: "pencil" }),
    ];
  }

  update() {
    const { slot } = this.#game;
    const presets = this.#presets.map((size) => ({ board: size.name, label: capitalised(size.name), size }));
    const instant = this.#game.session.view?.room.instant ?? false;
    const entries = [...presets, ...customBoards(slot)].map((it) => ({
      ...it,
      bestMs: this.#times.of({ ...slot, board: it.board }, instant)?.time_ms,
    }));
    redraw(this.list, [slot, entries, instant], () => {
      this.#noGuess.disabled = isGiven(slot.board);
      requestAnimationFrame(() => this.#scrollToChosen());
      return entries.map((entry) => this.#entry(entry, instant));
    });
  }

  /**
   * @param {Entry} entry
   * @param {boolean} instant
   */
  #entry({ board, label, size, bestMs }, instant) {
    const chosen = board === this.#game.slot.board;
    return h(
      "button",
      { type: "button", "aria-pressed": `${chosen}`, onclick: () => this.#open({ board }) },
      h("b", {}, label),
      size && h("small", {}, sizeText(size)),
      size && presetNote(size),
      bestMs !== undefined &&
        h(
          "span",
          { class: "best", title: "Your best time" },
          h("span", { class: "visually-hidden" }, "Best time "),
          seconds(bestMs),
          instant && h("small", {}, " instant"),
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
    await attempt(async () => {
      await this.#game.open(change);
      if (change.board) this.#onchosen();
    });
    this.#noGuess.checked = this.#game.slot.no_guess;
  }

  async #custom() {
    const dialog = await import("../../parts/custom-board.js").catch(notFetched);
    const room = this.#game.session.view?.room;
    if (room && (await dialog?.askCustomBoard(room, "Play", (choice) => this.#game.openCustom(choice))))
      this.#onchosen();
  }
}
