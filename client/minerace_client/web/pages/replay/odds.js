// The chance of a mine on every covered cell, at the step on show.

import { FLAG } from "../../board/cells.js";
import { button } from "../../core/ui/controls.js";
import { h, setText } from "../../core/dom.js";
import { riskFigure } from "../../core/format.js";
import { asRefusal } from "../../core/refusal.js";
import { gamePath } from "../../net/games.js";
import { askPatiently, latestOnly } from "./asking.js";

/** @import { Overlay } from "../../board/board.js" */
/** @import { Game } from "../../net/games.js" */
/** @import { Playback } from "./playback.js" */

// Longer than a key's repeat, so that only the step where the viewer comes to rest is solved.
const REST_MS = 200;

export class Odds {
  /** @type {Map<number, Overlay> | null} Null until the step on show has been solved. */
  overlay = null;
  status = h("small", { class: "muted grow", role: "status" });
  button = button("Mine odds", () => this.#toggle(), {
    kind: "small",
    icon: "mine",
    "aria-pressed": "false",
  });

  #on = false;
  #path = "";
  #game;
  #playback;
  #askAnew;
  #onshow;

  /**
   * @param {Game} game
   * @param {Playback} playback
   * @param {AbortSignal} signal
   * @param {() => void} onshow Called when the viewer turns the odds on.
   */
  constructor(game, playback, signal, onshow) {
    this.#onshow = onshow;
    this.#game = game;
    this.#playback = playback;
    this.#askAnew = latestOnly(signal);
    playback.changed.on(() => this.#follow());
  }

  #toggle() {
    this.#on = !this.#on;
    this.button.setAttribute("aria-pressed", `${this.#on}`);
    this.#playback.pause();
    if (this.#on) this.#onshow();
  }

  #follow() {
    const { focus, playing } = this.#playback;
    const wanted = this.#on && !playing;
    const path = wanted ? `${gamePath(this.#game.id)}/odds?seat=${focus.racer.seat}&step=${focus.step}` : "";
    if (!wanted) setText(this.status, this.#on ? "The odds show when you pause." : "");
    if (path === this.#path) return;
    this.#path = path;
    this.overlay = null;
    const signal = this.#askAnew();
    if (!wanted) return;

    setText(this.status, "Working out the odds…");
    setTimeout(() => signal.aborted || this.#load(path, signal), REST_MS);
  }

  /**
   * @param {string} path
   * @param {AbortSignal} signal
   */
  async #load(path, signal) {
    /** @param {string} words */
    const say = (words) => signal.aborted || setText(this.status, words);
    try {
      const { risks } = await askPatiently(path, signal, say);
      if (signal.aborted) return;
      this.overlay = riskOverlay(risks, this.#playback.focus.cells);
      const solved = risks.some((/** @type {number | null} */ risk) => risk !== null);
      say(solved ? "The chance of a mine, in percent." : "This position is too tangled to work out.");
      this.#playback.changed.emit(undefined);
    } catch (error) {
      say(asRefusal(error).message);
    }
  }
}

/**
 * @param {(number | null)[]} risks
 * @param {Uint8Array} cells
 */
function riskOverlay(risks, cells) {
  /** @type {Map<number, Overlay>} */
  const overlay = new Map();
  risks.forEach((risk, cell) => {
    // A flag that is certainly right already says so.
    if (risk === null || (risk === 1 && cells[cell] === FLAG)) return;
    const text = `${riskFigure(risk)}`;

    // A low risk must not look like none.
    const strength = risk && 0.25 + 0.75 * risk;
    overlay.set(cell, { kind: "risk", text, label: `${text}% risk`, strength });
  });
  return overlay;
}
