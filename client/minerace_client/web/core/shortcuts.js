// Single keys that act on a page.

/**
 * Run an action on its key.
 * @param {Record<string, () => unknown>} actions By `KeyboardEvent.key`, in lower case.
 * @param {AbortSignal} signal
 * @param {HTMLElement} [within] Only while the focus is in here.
 */
export function shortcuts(actions, signal, within = document.body) {
  onKeys((key) => (Object.hasOwn(actions, key) ? actions[key] : null), signal, within);
}

/**
 * Run whatever action a key has now, unless the key belongs to the browser, a text field or a dialog.
 * @param {(key: string, target: Element) => (() => unknown) | null | undefined} actionFor
 * @param {AbortSignal} signal
 * @param {HTMLElement} [within]
 */
export function onKeys(actionFor, signal, within = document.body) {
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const target = /** @type {Element} */ (event.target);
    if (target.closest("input:not([type=checkbox]), textarea, select, dialog")) return;
    const action = actionFor(keyOf(event), target);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  }
  within.addEventListener("keydown", onkeydown, { signal });
}

/**
 * On a layout without Latin letters, a letter key counts as the one in its place.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key = "", code = "" }) {
  return (/^\P{ASCII}$/u.test(key) && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}
