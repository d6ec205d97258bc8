// The bracket on a page. A large one is shown a part at a time, and follows the reader until they choose.

import { field, select } from "../../core/ui/controls.js";
import { h, redraw } from "../../core/dom.js";
import { ownPlayer } from "../../net/following.js";
import { Bracket } from "../../parts/tournament/bracket.js";
import { roundName } from "../../parts/tournament/words.js";

/** @import { Part } from "../../parts/tournament/bracket.js" */
/** @import { Tree } from "../../parts/tournament/tree.js" */

const DEPTH = 4;

export class BracketCard {
  #bracket = new Bracket(DEPTH);
  #finder = h("div");
  #choices = h("div", { class: "tournament-choices" });
  element = h(
    "section",
    { class: "card", "aria-label": "Bracket" },
    h("div", { class: "tournament-choices" }, h("h2", {}, "Bracket"), this.#choices, this.#finder),
    this.#bracket.element,
  );
  /** @type {Part | null} */
  #chosen = null;
  #sought = "";

  /** @param {Tree} tree */
  update(tree) {
    const { rounds, standings } = tree.tournament;
    this.element.hidden = rounds === 0;
    if (!rounds) return;
    const part = this.#chosen ?? this.#bracket.partWith(tree, this.#centre(tree));
    this.#bracket.update(tree, part, [ownPlayer(), this.#sought || undefined]);
    if (rounds <= DEPTH) return;
    this.#tree = tree;
    redraw(this.#choices, part, () => this.#partFields(tree, part));
    const names = standings.map(({ player, name }) => /** @type {[string, string]} */ ([player, name]));
    redraw(this.#finder, names.sort(), () => this.#playerField(names));
  }

  /** @type {Tree | null} */
  #tree = null;

  /** @param {Part | null} part */
  #choose(part) {
    this.#chosen = part;
    if (this.#tree) this.update(this.#tree);
  }

  /** @param {Tree} tree */
  #centre(tree) {
    const { phase, matches, rounds } = tree.tournament;
    const playing = phase === "playing" && tree.entrant(ownPlayer())?.status === "in";
    const place = tree.path(this.#sought || (playing ? ownPlayer() : null)).at(-1);
    return place ?? matches.find((it) => !it.decided) ?? { round: rounds, position: 0 };
  }

  /**
   * @param {Tree} tree
   * @param {Part} part
   */
  #partFields(tree, { round, section }) {
    const { rounds } = tree.tournament;
    const sections = tree.positions(round) / this.#bracket.span;
    const first = select(
      Array.from({ length: rounds - DEPTH + 1 }, (_, index) => [index + 1, roundName(index + 1, rounds)]),
      round,
      // The new part overlaps the old one, and holds the marked player if they were in that round.
      (value) => {
        const place = tree.path(this.#sought || ownPlayer())[Number(value) - 1];
        const near = { round: Number(value), section: Math.floor(section * 2 ** (round - Number(value))) };
        this.#choose(place ? this.#bracket.partWith(tree, place) : near);
      },
    );
    const which = select(
      Array.from({ length: sections }, (_, index) => [index, `${index + 1} of ${sections}`]),
      section,
      (value) => this.#choose({ round, section: Number(value) }),
    );
    which.disabled = sections === 1;
    return [field("From", first), field("Section", which)];
  }

  /** @param {[player: string, name: string][]} names */
  #playerField(names) {
    names.sort((a, b) => a[1].localeCompare(b[1], undefined, { numeric: true }));
    const seek = (/** @type {string} */ player) => {
      this.#sought = player;
      this.#choose(null);
    };
    return field("Find a player", select([["", "Choose…"], ...names], this.#sought, seek));
  }
}
