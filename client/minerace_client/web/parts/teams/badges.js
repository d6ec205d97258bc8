// Tells the people on one board apart: by colour, and for eyes and screens without it by initials.

import { h } from "../../core/dom.js";
import { COLOURS, racerColour } from "../racer.js";

/** @typedef {{colour: string, initials: string}} Badge `colour` is a class, as from `racerColour`. */

/**
 * No two get the same initials, nor the same colour while there is another. A newcomer changes nobody's.
 * @param {{seat: number, name: string}[]} members
 * @returns {Map<number, Badge>} By seat.
 */
export function badgesOf(members) {
  const badges = new Map();
  const taken = new Set();
  for (const { seat, name } of [...members].sort((a, b) => a.seat - b.seat)) {
    const colours = Array.from({ length: COLOURS }, (_, step) => racerColour(seat + step));
    const colour = colours.find((it) => !taken.has(it)) ?? colours[0];
    const [first, second] = lettersOf(name);
    let initials = first + second;
    for (let count = 2; taken.has(initials.toLowerCase()); count++) initials = first + count;
    taken.add(colour).add(initials.toLowerCase());
    badges.set(seat, { colour, initials });
  }
  return badges;
}

/**
 * The first letters of a name's first and last word, or the first two of its only one.
 * @param {string} name
 */
function lettersOf(name) {
  const words = name.split(/\s+/).map((word) => word.match(/[\p{L}\p{N}\p{So}]\p{M}*/gu) ?? []);
  const [first = ["?"], ...rest] = words.filter((letters) => letters.length);
  return [first[0] ?? "", rest.at(-1)?.[0] ?? first[1] ?? ""];
}

/**
 * It stands beside a name, so a screen reader skips it.
 * @param {Badge | undefined} badge
 */
export const badgeMark = (badge) =>
  h("bdi", { class: `badge ${badge?.colour ?? ""}`, "aria-hidden": "true" }, badge?.initials);
