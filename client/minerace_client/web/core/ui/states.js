// What stands in for content that is on its way, absent or failed.

import { button, linkButton } from "./controls.js";
import { h, setText } from "../dom.js";
import { icon } from "./icons.js";
import { Refusal } from "../refusal.js";
import { trouble } from "../site/server.js";

/** @import { Content } from "../dom.js" */
/** @import { IconName } from "./icons.js" */

const CAUSE_AFTER_MS = 2000;
const GUESS_AFTER_MS = 10_000;
const GUESS = "This is taking long. The server may be busy, or your connection may be poor.";

/** Goes on to name the likely cause, if it is still showing after a while. */
export function loading(text = "Loading…") {
  const tiles = h("span", { class: "spinner" }, h("i"), h("i"), h("i"));
  const words = h("p", {}, text);
  const element = h("div", { class: "state loading", role: "status" }, tiles, words);
  let since = performance.now();
  function explain() {
    if (!element.isConnected) return;
    // The wait may be for the password.
    if (document.querySelector("dialog[open]")) since = performance.now();
    const cause = trouble.cause || (performance.now() - since > GUESS_AFTER_MS ? GUESS : "");
    setText(words, cause ? `${cause} Still trying…` : text);
    setTimeout(explain, 500);
  }
  setTimeout(explain, CAUSE_AFTER_MS);
  return element;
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
  if (error.reason === "password") {
    const enter = button("Enter the password", () => location.reload(), { kind: "primary" });
    return deadEnd("This server is private", error.message, enter);
  }
  if (error.reason === "sign_on") return deadEnd("You are not signed in", error.message, retry);
  if (error.passing) return deadEnd("That did not load", error.message, retry);
  return deadEnd("Nothing to see here", error.message);
}
