import { definitions } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";

/** @param {[term: string, value: import("../../core/dom.js").Content][]} entries */
export function figureList(entries) {
  return h("dl", { class: "player-figures" }, definitions(entries));
}
