// The first three places, as steps.

import { h } from "../../core/dom.js";
import { ordinal } from "../../core/format.js";
import { icon } from "../../core/ui/icons.js";

/** @typedef {{place: number, names: import("../../core/dom.js").Content, note: string, colour: string | false}} Step */

/** @param {Step[]} steps From the first. */
export function podiumOf(steps) {
  const items = steps.map(({ place, names, note, colour }) =>
    h(
      "li",
      { class: colour, "data-place": place },
      place === 1 && icon("trophy"),
      h("span", { class: "podium-names" }, names),
      h("span", { class: "podium-step" }, h("b", {}, ordinal(place)), note),
    ),
  );
  return h("ol", { class: "podium", "aria-label": "Podium" }, items);
}
