import { h } from "../../core/dom.js";

/** @param {[term: string, value: import("../../core/dom.js").Content][]} entries */
export function figureList(entries) {
  const items = entries.map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value)));
  return h("dl", { class: "player-figures" }, items);
}
