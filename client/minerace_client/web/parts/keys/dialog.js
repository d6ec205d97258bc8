// Where a player gives each action another key.

import { button, field, toggle } from "../../core/ui/controls.js";
import { openDialog } from "../../core/ui/dialog.js";
import { h, setText } from "../../core/dom.js";
import { prefer, preferences } from "../../core/preferences.js";
import { keyOf } from "../../core/shortcuts.js";
import { ACTION_NAMES, ACTIONS, canBind, keyFor, keyText, rebind } from "./bindings.js";

/** @import { Action, Changed } from "./bindings.js" */

export function openKeys() {
  const status = h("p", { class: "muted", role: "status" }, "Choose an action, then press its new key.");
  /** @type {Action | null} */
  let waiting = null;
  const rows = ACTION_NAMES.map((action) => {
    const key = h("kbd");
    const element = button([ACTIONS[action].label, " ", key], () => draw(action), {
      kind: "small",
      onkeydown: (event) => waiting === action && take(action, event),
      onblur: () => waiting === action && draw(null),
      // Firefox would click the button as Space comes up.
      onkeyup: (event) => event.key === " " && taken && (event.preventDefault(), (taken = false)),
    });
    return { action, key, element };
  });
  let taken = false;

  /** @param {Action | null} action The one that waits for a key. */
  function draw(action) {
    waiting = action;
    for (const row of rows) {
      setText(row.key, row.action === action ? "…" : keyText(keyFor(row.action, preferences().keys)));
      row.element.setAttribute("aria-pressed", `${row.action === action}`);
      // Safari gives a button no focus when it is clicked.
      if (row.action === action) row.element.focus();
    }
  }

  /** @type {(keys: Changed, news: string) => void} */
  function keep(keys, news) {
    prefer({ keys });
    setText(status, news);
    draw(null);
  }

  /** @type {(action: Action, event: KeyboardEvent) => void} */
  function take(action, event) {
    const key = keyOf(event);
    if (key === "tab" || key === "shift" || event.repeat) return;
    event.preventDefault();
    if (key === "escape") return draw(null);
    if (!canBind(key) || event.ctrlKey || event.metaKey || event.altKey)
      return setText(status, "That key is taken by the browser or the selection. Press another.");
    taken = key === " ";
    const before = preferences().keys;
    const keys = rebind(action, key, before);
    const swapped = ACTION_NAMES.filter((it) => it !== action && keyFor(it, before) === key);
    const news = [action, ...swapped].map((it) => `${ACTIONS[it].label} is now on ${keyText(keys[it])}.`);
    keep(keys, news.join(" "));
  }

  draw(null);
  const atMouse = toggle(preferences().keys_at_mouse, (on) => prefer({ keys_at_mouse: on }));
  const reset = button("Reset the keys", () => keep({}, "The keys are as they came."), { kind: "small" });
  openDialog(
    "Keys",
    field("Act on the cell under the mouse", atMouse, "Otherwise keys act on the selected cell."),
    status,
    h(
      "div",
      { class: "key-list" },
      rows.map((row) => row.element),
    ),
    h("div", { class: "row" }, reset),
  );
}
