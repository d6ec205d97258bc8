// A hint: its cell and reasons on the board, and its sentence below. The next move clears it.

import { placeText } from "../../board/cells.js";
import { deductionOverlay } from "../../board/deduction.js";
import { fill, h } from "../../core/dom.js";
import { capitalised, riskFigure } from "../../core/format.js";
import { icon } from "../../core/ui/icons.js";

/** @import { Board, Overlay } from "../../board/board.js" */
/** @import { Move, Room } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

export class Hint {
  element = h("div", { class: "hint", role: "status" });
  #session;
  #board;
  /** Counts the changes that make a hint stale, also one that is still on its way. */
  #generation = 0;
  #marksStart = false;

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
    this.scrollIntoView();
  }

  /**
   * Mark the cell to begin with, on a board that has one.
   * @param {Room} room
   */
  showStart(room) {
    const start = room.starts_at === null && startOf(room);
    if (!start) return;
    this.#show(start, markFor(0), start.reason);
    this.#marksStart = true;
  }

  /** Where the words and the cell cannot both be seen, the cell is. */
  scrollIntoView() {
    if (this.element.firstChild) this.element.scrollIntoView({ block: "nearest" });
    this.#board.scrollToSelected();
  }

  /** @param {Move} move */
  moved(move) {
    if (!this.#marksStart || move.t !== "flag") this.clear();
  }

  clear() {
    this.#generation++;
    this.#marksStart = false;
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
    this.#marksStart = false;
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
 * A layout has no safe first click, but may mark one. A seed's mines depend on the first cell that is opened.
 * @param {Room} room
 */
function startOf({ start, known, chosen = known, commitment, width, height }) {
  if (start !== null) return { cell: start, reason: "This is the layout’s start." };
  if (!chosen || commitment === null) return null;
  const cell = Math.floor(height / 2) * width + Math.floor(width / 2);
  return { cell, reason: "Start here, and this seed gives you the same board as everyone else who does." };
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
