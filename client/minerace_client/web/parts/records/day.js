import { h } from "../../core/dom.js";

/**
 * A date, with its time of day as a tooltip.
 * @param {number} at
 */
export function day(at) {
  const date = new Date(at);
  const text = date.toLocaleDateString(undefined, { dateStyle: "medium" });
  return h("time", { datetime: date.toISOString(), title: date.toLocaleString() }, text);
}
