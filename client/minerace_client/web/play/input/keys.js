// Runs a game's actions on the keys that the player has for them.

import { preferences } from "../../core/preferences.js";
import { onKeys } from "../../core/shortcuts.js";
import { actionOf } from "../../parts/keys/bindings.js";

/**
 * @param {Partial<Record<import("../../parts/keys/bindings.js").Action, () => unknown>>} actions
 * @param {AbortSignal} signal
 */
export function onActions(actions, signal) {
  onKeys((key, target) => {
    const action = actionOf(key, preferences().keys);
    return action && !activates(key, target) ? actions[action] : null;
  }, signal);
}

/**
 * Whether this key presses the control that has the focus.
 * @type {(key: string, target: Element) => boolean}
 */
export const activates = (key, target) =>
  (key === " " || key === "enter") && target.closest("a, button, input, summary") !== null;
