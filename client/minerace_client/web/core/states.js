// What stands in for content that is on its way, absent or failed.

import { button, linkButton } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { Refusal } from "./refusal.js";

/** @import { Content } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

export function loading(text = "Loading…") {
  const tiles = h("span", { class: "spinner" }, h("i"), h("i"), h("i"));
  return h("div", { class: "state loading", role: "status" }, tiles, text);
}

/**
 * @param {IconName} picture
 * @param {string} text
 * @param {...Content} actions
 */
export function empty(picture, text, ...actions) {
  return h("div", { class: "state" }, icon(picture), h("p", {}, text), ...actions);
}

/**
 * A whole page that says why there is nothing else.
 * @param {string} title
 * @param {string} text
 * @param {...Content} actions
 */
export function deadEnd(title, text, ...actions) {
  return h(
    "div",
    { class: "state dead-end", role: "alert" },
    icon("mine"),
    h("h1", {}, title),
    h("p", {}, text),
    h("div", { class: "row" }, ...actions, linkButton("Go home", "./")),
  );
}

/** @param {unknown} error */
export function failure(error) {
  const retry = button("Try again", () => location.reload(), { kind: "primary" });
  if (!(error instanceof Refusal)) return deadEnd("Something went wrong", "This page hit a fault.", retry);
  if (error.passing) return deadEnd("That did not load", error.message, retry);
  return deadEnd("Nothing to see here", error.message);
}
