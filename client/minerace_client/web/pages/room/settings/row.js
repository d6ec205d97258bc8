// One setting's control: a list, a switch or a box to type in.

import { field, select, toggle } from "../../../core/ui/controls.js";
import { fill, h } from "../../../core/dom.js";
import { isRunning } from "../../../net/view.js";
import { isOffered, valueOf } from "./table.js";

/** @import { Room } from "../../../net/protocol.js" */
/** @import { Setting } from "./table.js" */

export class Row {
  #control;
  /** The value on show, as JSON. */
  #shown = "";

  /**
   * @param {Setting} setting
   * @param {(value: unknown) => unknown} change
   */
  constructor(setting, change) {
    this.setting = setting;
    this.#control = controlFor(setting, change);
    this.element = field(setting.label, this.#control, setting.note);
  }

  /** @param {Room} room */
  update(room) {
    const { setting } = this;
    const control = this.#control;
    this.element.hidden = !isOffered(setting, room);
    if (this.element.hidden) return;
    control.disabled = (isRunning(room) && !setting.anyTime) || Boolean(setting.idle?.(room));
    const value = valueOf(setting, room);
    const json = JSON.stringify(value);
    // Leave a control alone until its own setting changes: the host may have its list open, or be typing.
    if (json === this.#shown) return;
    this.#shown = json;
    if (control instanceof HTMLSelectElement) fill(control, options(setting, json, room));
    else if (setting.maxLength) control.value = `${value}`;
    else control.checked = Boolean(value);
  }

  /** A change was refused, so the next update shows the room's value again. What was typed stays. */
  refused() {
    if (!this.setting.maxLength) this.#shown = "";
  }
}

/** @type {(setting: Setting, change: (value: unknown) => unknown) => HTMLInputElement | HTMLSelectElement} */
function controlFor({ values, maxLength }, change) {
  if (values) return select([], "", (json) => change(JSON.parse(json)));
  if (!maxLength) return toggle(false, change);
  return h("input", {
    maxlength: maxLength,
    dir: "auto",
    autocomplete: "off",
    enterkeyhint: "done",
    onchange: (event) => change(event.target.value.trim()),
  });
}

/**
 * The values on offer, and the room's own if it is none of them.
 * @param {Setting} setting
 * @param {string} chosen As JSON.
 * @param {Room} room
 */
function options(setting, chosen, room) {
  const values = new Set([...(setting.values ?? []).map((value) => JSON.stringify(value)), chosen]);
  return [...values].map((value) =>
    h("option", { value, selected: value === chosen }, setting.text(JSON.parse(value), room)),
  );
}
