// A hint: its cell and reasons on the board, and its sentence below. The next move clears it.

import { placeText } from "../../board/cells.js";
import { deductionOverlay } from "../../board/deduction.js";
import { fill, h } from "../../core/dom.js";
import { capitalised, riskFigure } from "../../core/format.js";
import { icon } from "../../core/icons.js";

/** @import { Board, Overlay } from "../../board/board.js" */
/** @import { Session } from "../../net/session.js" */

export class Hint {
  element = h("div", { class: "hint", role: "status" });
  #session;
  #board;
  /** Counts the changes that make a hint stale, also one that is still on its way. */
  #generation = 0;

  /**
   * @param {Session} session
   * @param {Board} board
   */
  constructor(session, board) {
    this.#session = session;
    this.#board = board;
  }

  async ask() {
    const generation = this.#generation;
    const { cell, risk, reason, because } = await this.#session.link.request({ t: "hint" });
    if (generation !== this.#generation) return;
    this.#board.focus(cell);
    this.#show({ cell, because }, markFor(risk), reason);
  }

  /**
   * A given layout has no safe first click, but may mark a cell to begin with.
   * @param {number} cell
   */
  showStart(cell) {
    this.#show({ cell }, markFor(0), "This is the layout’s start.");
  }

  clear() {
    this.#generation++;
    if (!this.element.firstChild) return;
    fill(this.element);
    this.#board.overlay(new Map());
  }

  /**
   * @param {{cell: number, because?: number[]}} deduction
   * @param {Overlay & {label: string}} mark
   * @param {string} reason
   */
  #show(deduction, mark, reason) {
    this.#board.overlay(deductionOverlay(deduction, mark));
    this.#board.pointAt(deduction.cell);
    const headline = h(
      "b",
      {},
      `${capitalised(mark.label)}: ${placeText(this.#board.shape, deduction.cell)}. `,
    );
    fill(this.element, h("div", { class: "notice" }, icon("bulb"), h("p", {}, headline, reason)));
  }
}

/**
 * @param {number} risk
 * @returns {Overlay & {label: string}}
 */
function markFor(risk) {
  if (risk === 0) return { kind: "safe", label: "safe" };
  if (risk === 1) return { kind: "mine", label: "a mine" };
  const text = `${riskFigure(risk)}%`;
  return { kind: "guess", label: `best guess, ${text} risk`, text };
}
