// Part of a bracket, a column for each round: a few places of one round, and all that follows from them.

import { arrange, h, redraw, setText } from "../../core/dom.js";
import { cardFacts, matchCard } from "./match-card.js";
import { placeKey } from "./tree.js";
import { roundName } from "./words.js";

/** @import { Tree } from "./tree.js" */
/** @typedef {{round: number, section: number}} Part Its first round, and which run of that round's places. */

export class Bracket {
  element = h("div", { class: "bracket" });
  #columns;
  /** @type {Map<string, HTMLElement>} Kept while they are on show, and with them the keyboard's place. */
  #places = new Map();

  /** @param {number} depth How many rounds there is room for. */
  constructor(depth) {
    this.depth = depth;
    /** How many places of its first round a part holds. */
    this.span = 2 ** (depth - 1);
    this.#columns = Array.from({ length: depth }, () => {
      const [heading, list] = [h("h3"), h("ol")];
      return { heading, list, element: h("div", { class: "bracket-round" }, heading, list) };
    });
  }

  /**
   * The part that shows a place, and as many rounds as fit.
   * @param {Tree} tree
   * @param {{round: number, position: number}} place
   * @returns {Part}
   */
  partWith(tree, { round, position }) {
    const last = Math.max(1, tree.tournament.rounds - this.depth + 1);
    return round >= last ? { round: last, section: 0 } : { round, section: Math.floor(position / this.span) };
  }

  /**
   * @param {Tree} tree
   * @param {Part} part
   * @param {(string | undefined)[]} [marked] The players to pick out.
   */
  update(tree, part, marked = []) {
    const { rounds } = tree.tournament;
    const before = this.#places;
    this.#places = new Map();
    const columns = this.#columns.slice(0, rounds - part.round + 1);
    columns.forEach(({ heading, list }, index) => {
      const round = part.round + index;
      const count = Math.min(this.span >> index, tree.positions(round));
      const items = Array.from({ length: count }, (_, offset) => {
        const place = tree.at(round, part.section * count + offset);
        const item = before.get(placeKey(place)) ?? h("li");
        this.#places.set(placeKey(place), item);
        const facts = cardFacts(tree, place, marked);
        redraw(item, facts, () => matchCard(facts));
        return item;
      });
      setText(heading, roundName(round, rounds));
      arrange(list, items);
    });
    arrange(
      this.element,
      columns.map((it) => it.element),
    );
  }
}
