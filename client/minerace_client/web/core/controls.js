// Buttons and form fields in the house style.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Attributes, Content } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @typedef {{kind?: string, icon?: IconName} & Attributes} Look `kind` is any of primary, quiet, small, large. */

/**
 * @param {Content} label
 * @param {((event: MouseEvent) => unknown) | null} onclick Null makes it its form's submit button.
 * @param {Look} [look]
 */
export function button(label, onclick, { kind = "", icon: name, ...attributes } = {}) {
  const type = onclick ? "button" : "submit";
  return h("button", { class: `button ${kind}`, type, onclick, ...attributes }, name && icon(name), label);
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
