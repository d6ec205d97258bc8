import { h } from "../../core/dom.js";

/** @param {number} at */
export const dayText = (at) => new Date(at).toLocaleDateString(undefined, { dateStyle: "medium" });

/**
 * A date, with its time of day as a tooltip.
 * @param {number} at
 */
export function day(at) {
  const date = new Date(at);
  return h("time", { datetime: date.toISOString(), title: date.toLocaleString() }, dayText(at));
}
