// Buttons, form fields, cards and tables in the house style.

import { h } from "../dom.js";
import { icon } from "./icons.js";

/** @import { Attributes, Content } from "../dom.js" */
/** @import { IconName } from "./icons.js" */
/** @typedef {{kind?: string, icon?: IconName} & Attributes} Look `kind` is any of primary, quiet, small, large. */

/**
 * @param {Content} label
 * @param {((event: MouseEvent) => unknown) | null} onclick Null makes it its form's submit button.
 * @param {Look} [look]
 */
export function button(label, onclick, { kind = "", icon: name, ...attributes } = {}) {
  const type = onclick ? "button" : "submit";
  const look = { class: `button ${kind}`, type, onclick: onceAtATime(onclick), ...attributes };
  return h("button", look, name && icon(name), label);
}

let lastClickSentRequest = false;

/**
 * A handler that returns a promise sends a request, as does a submit button. Neither the wait for its answer
 * nor a double click sends another, even if a different button has taken its place by the second click.
 * @param {((event: MouseEvent) => unknown) | null} onclick
 */
function onceAtATime(onclick) {
  let waiting = false;
  return async (/** @type {MouseEvent} */ event) => {
    if (waiting || (event.detail > 1 && lastClickSentRequest)) return event.preventDefault();
    const result = onclick?.(event);
    lastClickSentRequest = !onclick || result instanceof Promise;
    waiting = result instanceof Promise;
    try {
      await result;
    } finally {
      waiting = false;
    }
  };
}

/**
 * @param {Content} label
 * @param {string} href
 * @param {Look} [look]
 */
export function linkButton(label, href, { kind = "", icon: name, ...attributes } = {}) {
  return h("a", { class: `button ${kind}`, href, ...attributes }, name && icon(name), label);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return button(null, onclick, { kind: "quiet square", icon: name, "aria-label": label, title: label });
}

let fieldCount = 0;

/**
 * A labelled control, with an optional note that screen readers give as its description.
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @param {Content} [note]
 */
export function field(label, control, note) {
  control.id = `field-${++fieldCount}`;
  const noteId = `${control.id}-note`;
  if (note) control.setAttribute("aria-describedby", noteId);
  return h(
    "div",
    { class: control.type === "checkbox" ? "field switch" : "field" },
    h("label", { for: control.id }, label),
    control,
    note && h("small", { id: noteId }, note),
  );
}

/**
 * @param {[value: string | number, label: string][]} options
 * @param {string | number} chosen
 * @param {(value: string) => unknown} [onchange]
 */
export function select(options, chosen, onchange) {
  const items = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", { onchange: (event) => onchange?.(event.target.value) }, items);
}

/**
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} [onchange]
 */
export function toggle(checked, onchange) {
  return h("input", { type: "checkbox", checked, onchange: (event) => onchange?.(event.target.checked) });
}

/**
 * A one-line box for text that no keyboard should correct: codes, seeds, sizes.
 * @param {Attributes} [attributes]
 */
export function codeInput(attributes) {
  return h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });
}

/**
 * @param {string} title
 * @param {...Content} children
 */
export function card(title, ...children) {
  return h("section", { class: "card", "aria-label": title }, h("h2", {}, title), ...children);
}

/**
 * @param {string} kind Classes.
 * @param {(string | [text: string, kind: string])[]} headings Each is its text, or its text and its class.
 * @param {HTMLElement[]} rows
 */
export function table(kind, headings, rows) {
  const cells = headings.map((heading) => {
    const [text, kind] = typeof heading === "string" ? [heading] : heading;
    return h("th", { scope: "col", class: kind }, text);
  });
  return h("table", { class: `table ${kind}` }, h("thead", {}, h("tr", {}, cells)), h("tbody", {}, rows));
}

/**
 * The items of a `<dl>`.
 * @param {[term: string, value: Content][]} entries
 */
export const definitions = (entries) =>
  entries.map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value)));
