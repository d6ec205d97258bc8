// The row of teammates over a shared board. Each is a button that goes to where they point, or else work.

import { arrange, h, redraw, setAttribute } from "../../core/dom.js";
import { icon } from "../../core/ui/icons.js";
import { playerName } from "../../parts/racer.js";
import { badgeMark, badgesOf } from "../../parts/teams/badges.js";

/** @import { Board } from "../../board/board.js" */
/** @import { ChatLine, Seat } from "../../net/protocol.js" */

export class Teammates {
  element = h("div", { class: "teammates", role: "group", "aria-label": "Teammates", hidden: true });
  /** @type {Map<number, HTMLElement>} */
  #buttons = new Map();
  #alone = h("small", { class: "muted" }, "Nobody else is on this board.");
  #news = "";
  #board;
  #goTo;

  /**
   * @param {Board} board
   * @param {(seat: number) => void} goTo
   */
  constructor(board, goTo) {
    this.#board = board;
    this.#goTo = goTo;
  }

  /**
   * @param {Seat[]} team
   * @param {Seat[]} mates Those of it to show.
   * @param {Map<number, number>} points The cell that each seat is pointing at.
   * @param {Map<number, ChatLine>} remarks What each seat has just said.
   */
  draw(team, mates, points, remarks) {
    const badges = badgesOf(team);
    const before = this.#buttons;
    this.#buttons = new Map();
    for (const { seat, name, status, online, player } of mates) {
      const button = before.get(seat) ?? h("button", { type: "button", onclick: () => this.#goTo(seat) });
      const [badge, cell, said] = [badges.get(seat), points.get(seat), remarks.get(seat)?.text];
      const away = !online && player !== null;
      const state = cell !== undefined ? "points" : status === "frozen" ? "frozen" : away ? "away" : "";
      const looks = [status === "frozen" && "stopped", cell !== undefined && "pointing", said && "saying"];
      const bearing = cell === undefined ? null : this.bearing(cell);
      this.#buttons.set(seat, button);
      setAttribute(button, "class", ["teammate", badge?.colour, ...looks].filter(Boolean).join(" "));
      setAttribute(button, "title", `Go to where ${name} ${cell === undefined ? "is working" : "points"}`);
      button.style.setProperty("--bearing", `${bearing ?? 0}rad`);
      redraw(button, [badge, name, state, said, bearing === null], () => [
        badgeMark(badge),
        playerName(name),
        state && [" ", h("b", {}, state)],
        bearing !== null && icon("arrow"),
        said && [" ", h("bdi", { class: "said" }, said)],
      ]);
    }
    arrange(this.element, mates.length ? [...this.#buttons.values()] : [this.#alone]);
    this.element.classList.toggle(
      "pointed",
      mates.some(({ seat }) => points.has(seat)),
    );
    // Whoever points or speaks comes first in the row, which may have been scrolled.
    const news = JSON.stringify([...points, ...remarks]);
    if ((points.size || remarks.size) && news !== this.#news) this.element.scrollTo(0, 0);
    this.#news = news;
  }

  /**
   * The way from the middle of what is in view to a cell that is not, clockwise from the right. Else null.
   * @param {number} cell
   */
  bearing(cell) {
    const { shape, grid, viewport } = this.#board;
    const box = viewport.scroller.getBoundingClientRect();
    const [top, bottom] = [Math.max(0, box.top), Math.min(innerHeight, box.bottom)];
    const origin = grid.getBoundingClientRect();
    const x = origin.left + ((cell % shape.width) + 0.5) * viewport.cellPx;
    const y = origin.top + (Math.floor(cell / shape.width) + 0.5) * viewport.cellPx;
    if (x > box.left && x < box.right && y > top && y < bottom) return null;
    return Math.atan2(y - (top + bottom) / 2, x - (box.left + box.right) / 2);
  }
}
