// What covers a solo board while its clock stands.

import { button } from "../../core/ui/controls.js";
import { h, redraw } from "../../core/dom.js";

export class Veil {
  element = h("div", { class: "veil", hidden: true });
  #board;
  #resume;

  /**
   * @param {import("../../board/board.js").Board} board
   * @param {() => void} onresume
   */
  constructor(board, onresume) {
    this.#board = board;
    this.#resume = button("Resume", onresume, { kind: "primary", icon: "play" });
    board.viewport.frame.append(this.element);
  }

  /** @param {{standing: boolean, asked: boolean, live: boolean}} pause */
  update({ standing, asked, live }) {
    this.element.hidden = !standing;
    redraw(this.element, [asked, live], () => {
      // A pause that ends by itself leaves the keyboard where it is.
      this.#board.viewport.scroller.toggleAttribute("inert", asked);
      return asked ? [h("h2", {}, "Paused"), this.#resume] : !live && h("h2", {}, "Not connected");
    });
  }

  focus() {
    this.#resume.focus();
  }
}
