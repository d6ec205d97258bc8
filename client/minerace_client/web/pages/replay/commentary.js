// What is said under the boards about the step on show, and the marks on the board that go with it.

import { isOpen, placeText } from "../../board/cells.js";
import { deductionOverlay } from "../../board/deduction.js";
import { h, redraw } from "../../core/dom.js";
import { riskFigure, seconds } from "../../core/format.js";
import { modeOf } from "../../net/modes.js";
import { mover } from "./shared.js";
import { moveText, verdictTag } from "./verdicts.js";

/** @import { Board, Overlay } from "../../board/board.js" */
/** @import { Deduction, Game, Judgement, Review } from "../../net/games.js" */
/** @import { Playback } from "./playback.js" */

export class Commentary {
  element = h("div", { class: "replay-commentary" });
  /** @type {unknown[]} */
  #drawnFrom = [];
  #game;
  #playback;
  #board;

  /**
   * @param {Game} game
   * @param {Playback} playback
   * @param {Board} board
   */
  constructor(game, playback, board) {
    this.#game = game;
    this.#playback = playback;
    this.#board = board;
  }

  /**
   * @param {Review | null} review
   * @param {Map<number, Overlay> | null} odds
   */
  draw(review, odds) {
    const { focus, moment, playing } = this.#playback;
    const facts = [focus, focus.step, moment, playing, review, odds];
    if (facts.every((fact, index) => fact === this.#drawnFrom[index])) return;
    this.#drawnFrom = facts;
    const step = moment ? moment.step : focus.step - 1;
    const judgement = review?.moves.find((move) => move.step === step);
    const cell = focus.racer.moves[step]?.[2] ?? null;
    // While it plays, a deduction would be gone before it could be read.
    const safe = playing ? null : (moment ?? judgement)?.safe;
    /** @type {Map<number, Overlay>} */
    let marks = new Map();
    if (safe && !isOpen(focus.cells[safe.cell]))
      marks = deductionOverlay(safe, { kind: "safe", label: "was safe" });
    if (cell !== null && marks.get(cell)?.kind !== "safe")
      marks.set(cell, moveMark(judgement, moment !== null));
    for (const [other, risk] of odds ?? []) if (marks.get(other)?.kind !== "safe") marks.set(other, risk);
    this.#board.overlay(marks);
    const subject = safe?.cell ?? cell;
    if (subject !== null && (safe || !this.#inView(subject))) this.#board.pointAt(subject);
    // A screen reader could not keep up with a game at full speed.
    this.element.setAttribute("aria-live", playing ? "off" : "polite");
    redraw(this.element, [focus.racer.seat, step, moment, judgement, safe], () => [
      this.#headline(step, judgement),
      h("p", { class: "muted" }, this.#explanation(safe)),
    ]);
  }

  /** @param {number} cell */
  #inView(cell) {
    const { cellPx, scroller } = this.#board.viewport;
    const x = ((cell % this.#game.width) + 0.5) * cellPx - scroller.scrollLeft;
    const y = (Math.floor(cell / this.#game.width) + 0.5) * cellPx - scroller.scrollTop;
    return x > 0 && x < scroller.clientWidth && y > 0 && y < scroller.clientHeight;
  }

  /**
   * @param {number} step
   * @param {Judgement | undefined} judgement
   */
  #headline(step, judgement) {
    const { focus, moment } = this.#playback;
    const { moves } = focus.racer;
    if (step < 0) return h("p", {}, h("b", {}, "Before the first move"));
    const opening = step === 0 && modeOf(this.#game).race;
    return h(
      "p",
      { class: "row" },
      h("b", {}, `${moment ? "Before move" : "Move"} ${step + 1} of ${moves.length}`),
      !opening && mover(focus.racer, moves[step]),
      h("span", {}, opening ? "The shared opening" : moveText(this.#game, moves[step])),
      judgement && verdictTag(judgement),
    );
  }

  /** @param {Deduction | null | undefined} safe */
  #explanation(safe) {
    const { moment } = this.#playback;
    const waited = moment && "ms" in moment ? `A pause of ${seconds(moment.ms)}. ` : "";
    if (safe) return `${waited}The cell at ${placeText(this.#game, safe.cell)} was safe. ${safe.reason}`;
    return waited && `${waited}The solver finds no cell that was certainly safe.`;
  }
}

/**
 * @param {Judgement | undefined} judgement
 * @param {boolean} ahead Whether the move is still to be made.
 * @returns {Overlay}
 */
function moveMark(judgement, ahead) {
  if (!ahead) return { kind: "last", label: "last move" };
  if (!judgement?.risk) return { kind: "last", label: "next move" };
  const text = `${riskFigure(judgement.risk)}`;
  return { kind: judgement.verdict === "mine" ? "mine" : "guess", text, label: `next move, ${text}% risk` };
}
