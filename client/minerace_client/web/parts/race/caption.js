import { h, redraw, setText } from "../../core/dom.js";
import { racerLabel, setProgress, track } from "../racer.js";

/** The line above a racer's board: their name, how they stand, and a progress bar. */
export class Caption {
  #who = h("span", { class: "lane-who" });
  #standing = h("span", { class: "lane-status" });
  #track = track(0);
  parts = [h("span", { class: "gallery-caption" }, this.#who, this.#standing), this.#track];

  /**
   * @param {{seat: number} & Parameters<typeof racerLabel>[0]} racer
   * @param {string} standing
   * @param {number} progress
   */
  draw(racer, standing, progress) {
    redraw(this.#who, [racer.seat, racer.name], () => racerLabel(racer));
    setText(this.#standing, standing);
    setProgress(this.#track, progress);
  }
}
