import { h, redraw, setText } from "../../core/dom.js";
import { kindTag, playerName, setProgress, track } from "../racer.js";

/** The line above a racer's board: their name, how they stand, and a progress bar. */
export class Caption {
  #who = h("span", { class: "lane-who" });
  #standing = h("span", { class: "lane-status" });
  #track = track(0);
  parts = [h("span", { class: "gallery-caption" }, this.#who, this.#standing), this.#track];

  /**
   * @param {{seat: number, name: string} & Parameters<typeof kindTag>[0]} racer
   * @param {string} standing
   * @param {number} progress
   */
  draw(racer, standing, progress) {
    redraw(this.#who, [racer.seat, racer.name], () => [playerName(racer.name), kindTag(racer)]);
    setText(this.#standing, standing);
    setProgress(this.#track, progress);
  }
}
