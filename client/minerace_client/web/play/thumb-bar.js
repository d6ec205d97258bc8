// The controls under the board, where a thumb reaches them: tap mode, expand, and zoom.

import { isOpen } from "../board/cells.js";
import { button, iconButton } from "../core/ui/controls.js";
import { h } from "../core/dom.js";
import { announce } from "../core/ui/notices.js";
import { onActions } from "./input/keys.js";

/** @import { Hands } from "./hands.js" */

const ZOOM_STEP = 1.25;

export class ThumbBar {
  #hands;
  #expand;
  #modes;

  /**
   * @param {Hands} hands
   * @param {AbortSignal} signal
   */
  constructor(hands, signal) {
    const { board } = hands;
    const zoomBy = (/** @type {number} */ factor) => () =>
      board.viewport.zoom(board.viewport.cellPx * factor);
    this.#hands = hands;
    this.#modes = [
      button("Reveal", () => this.#setFlagMode(false), { icon: "pointer" }),
      button("Flag", () => this.#setFlagMode(true), { icon: "flag" }),
    ];
    this.#expand = button("Expand number", () => hands.chord(board.selected), {
      icon: "chord",
      kind: "expand",
    });
    this.element = h(
      "div",
      { class: "thumb-bar" },
      h("div", { class: "segments", role: "group", "aria-label": "What a tap does" }, this.#modes),
      this.#expand,
      h(
        "div",
        { class: "zoom" },
        iconButton("minus", "Zoom out", zoomBy(1 / ZOOM_STEP)),
        iconButton("plus", "Zoom in", zoomBy(ZOOM_STEP)),
      ),
    );
    this.#setFlagMode(false);
    board.grid.addEventListener("focusin", () => this.update());
    const switchMode = () => {
      this.#setFlagMode(!hands.flagMode);
      announce(hands.flagMode ? "Flag mode" : "Reveal mode");
    };
    const zooms = { zoomOut: zoomBy(1 / ZOOM_STEP), zoomIn: zoomBy(ZOOM_STEP) };
    onActions({ swap: switchMode, ...zooms, zoomReset: () => board.viewport.forgetZoom() }, signal);
  }

  update() {
    this.#expand.disabled = !isOpen(this.#hands.cells[this.#hands.board.selected]);
  }

  /** @param {boolean} on */
  #setFlagMode(on) {
    this.#hands.flagMode = on;
    this.#hands.board.element.classList.toggle("flag-mode", on);
    this.#modes[0].setAttribute("aria-pressed", `${!on}`);
    this.#modes[1].setAttribute("aria-pressed", `${on}`);
  }
}
