// Who is working where, drawn over a board or a picture of one. It takes no input.

import { arrange, h, setAttribute, setText } from "../../core/dom.js";
import { canStillMove } from "../../net/view.js";
import { badgesOf } from "./badges.js";

/** @import { Shape } from "../../board/cells.js" */
/** @import { Seat } from "../../net/protocol.js" */
/** @typedef {{seat: number, cell: number, kind: "working" | "stopped" | "pointing"}} Marker */

export class Markers {
  element = h("div", { class: "markers", "aria-hidden": "true" });
  /** @type {Map<string, HTMLElement>} */
  #nodes = new Map();

  /**
   * @param {Shape} shape
   * @param {{seat: number, name: string}[]} members All who share the board.
   * @param {Marker[]} markers
   */
  draw({ width, height }, members, markers) {
    const badges = badgesOf(markers.length ? members : []);
    const before = this.#nodes;
    this.#nodes = new Map();
    this.element.style.setProperty("--across", `${width}`);
    this.element.style.setProperty("--down", `${height}`);
    for (const { seat, cell, kind } of markers) {
      const key = kind === "pointing" ? `${seat}/${cell}` : `${seat}`;
      const node = before.get(key) ?? h("i", {}, h("bdi", { class: "badge" }));
      const [x, y] = [cell % width, Math.floor(cell / width)];
      this.#nodes.set(key, node);
      // At the board's edge the initials go to the other side.
      const edges = `${y === 0 ? " top" : ""}${x === width - 1 ? " right" : ""}`;
      setAttribute(node, "class", `marker ${kind} ${badges.get(seat)?.colour}${edges}`);
      setAttribute(node, "data-at", `${cell}`);
      node.style.translate = `${100 * x}% ${100 * y}%`;
      setText(node.children[0], badges.get(seat)?.initials ?? "");
    }
    arrange(this.element, [...this.#nodes.values()]);
  }
}

/**
 * Where each of these last moved, for those who are still at it.
 * @param {Seat[]} members
 * @returns {Marker[]}
 */
export function atWork(members) {
  return members.flatMap((member) => {
    const { seat, status, left, last_cell: cell = null } = member;
    if (cell === null || left || !canStillMove(member)) return [];
    return [{ seat, cell, kind: status === "frozen" ? "stopped" : "working" }];
  });
}
