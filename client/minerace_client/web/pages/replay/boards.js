// The racers' boards side by side. The one under review is a full grid, and the rest are pictures.

import { Board } from "../../board/board.js";
import { Thumbnail } from "../../board/thumbnail.js";
import { button, iconButton } from "../../core/ui/controls.js";
import { h, setAttribute } from "../../core/dom.js";
import { Caption } from "../../parts/race/caption.js";
import { Markers } from "../../parts/teams/markers.js";

/** @import { Game } from "../../net/games.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Run } from "./run.js" */

const ZOOM_STEP = 1.4;
const SIDE_THAT_FITS = 12;
const LEGIBLE_PX = 19;
const CLOSE_UP_PX = 26;

export class Boards {
  #caption = new Caption();
  #markers = new Markers();
  #main = h("div");
  #enlarge = button("Enlarge", () => this.#toggleAlone(), {
    kind: "small replay-enlarge",
    "aria-pressed": "false",
  });
  #game;
  #playback;
  #tiles;

  /**
   * @param {Game} game
   * @param {Playback} playback
   * @param {AbortSignal} signal
   */
  constructor(game, playback, signal) {
    const { runs } = playback;
    this.#game = game;
    this.#playback = playback;
    this.board = new Board({ label: "Replayed board", signal, largestCellPx: 56 });
    this.#main.append(...this.#caption.parts, this.board.element);
    if (game.teams) this.board.viewport.scroller.append(this.#markers.element);
    this.#tiles = runs.length > 1 ? runs.map((run) => this.#tile(run, signal)) : [];
    const wall = this.#tiles.map((tile) => tile.element);
    this.element = h(
      "div",
      { class: "replay-boards", "data-racers": ["one", "two"][runs.length - 1] ?? "many" },
      this.#main,
      wall.length > 0 && h("div", { class: "replay-wall" }, wall),
    );
    this.element.style.setProperty("--shape", `${game.width / game.height}`);
    this.element.classList.toggle("crowded", runs.length > 6);
    this.tools = this.#tools();
  }

  draw() {
    const { focus, runs, ms } = this.#playback;
    this.#main.className = `replay-main ${focus.colour}`;
    // In a duel each racer keeps their side, whoever is under review.
    this.element.classList.toggle("swapped", runs.length === 2 && focus === runs[1]);
    drawCaption(this.#caption, this.#main, focus, ms);
    this.board.show(this.#game, focus.cells);
    if (focus.racer.members) this.#markers.draw(this.#game, focus.racer.members, focus.markers(ms));
    for (const { run, element, caption, thumbnail } of this.#tiles) {
      setAttribute(element, "aria-pressed", `${run === focus}`);
      drawCaption(caption, element, run, ms);
      thumbnail.show(this.#game, run.cells);
    }
  }

  /** Make the cells large enough to read what is written on them, and bring the board into view. */
  closeUp() {
    const { viewport } = this.board;
    const mayEnlarge = this.#enlarge.offsetParent && !this.element.classList.contains("alone");
    if (viewport.cellPx < LEGIBLE_PX && mayEnlarge) this.#toggleAlone();
    if (viewport.cellPx < LEGIBLE_PX) viewport.zoom(CLOSE_UP_PX);
    this.element.scrollIntoView({ block: "nearest" });
  }

  #toggleAlone() {
    this.#enlarge.setAttribute("aria-pressed", `${this.element.classList.toggle("alone")}`);
    this.board.viewport.fit(this.#game);
  }

  /**
   * @param {Run} run
   * @param {AbortSignal} signal
   */
  #tile(run, signal) {
    const caption = new Caption();
    const thumbnail = new Thumbnail(signal);
    const element = h(
      "button",
      {
        class: `gallery-tile ${run.colour}`,
        type: "button",
        title: run.racer.members ? "Review this team" : "Review this racer",
        onclick: () => this.#playback.focusOn(run),
      },
      caption.parts,
      thumbnail.element,
    );
    return { run, element, caption, thumbnail };
  }

  #tools() {
    const { viewport } = this.board;
    const large = Math.max(this.#game.width, this.#game.height) > SIDE_THAT_FITS;
    return [
      large && iconButton("minus", "Zoom out", () => viewport.zoom(viewport.cellPx / ZOOM_STEP)),
      large && iconButton("plus", "Zoom in", () => viewport.zoom(viewport.cellPx * ZOOM_STEP)),
      this.#tiles.length > 0 && this.#enlarge,
    ];
  }
}

/**
 * @param {Caption} caption
 * @param {HTMLElement} owner
 * @param {Run} run
 * @param {number} ms
 */
function drawCaption(caption, owner, run, ms) {
  const { status, text } = run.standing(ms);
  setAttribute(owner, "data-status", status);
  caption.draw(run.racer, text, run.progress);
}
