// Single keys that act on a page.

/**
 * Run an action on its key, unless the key belongs to the browser, a text field or a dialog.
 * @param {Record<string, () => unknown>} actions By `KeyboardEvent.key`, in lower case.
 * @param {AbortSignal} signal
 * @param {HTMLElement} [within] Only while the focus is in here.
 */
export function shortcuts(actions, signal, within = document.body) {
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const key = keyOf(event);
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, key)) return;
    const target = /** @type {Element} */ (event.target);
    if (target.closest("input:not([type=checkbox]), textarea, select, dialog")) return;
    event.preventDefault();
    if (!event.repeat) actions[key]();
  }
  within.addEventListener("keydown", onkeydown, { signal });
}

/**
 * On a layout without Latin letters, a letter key counts as the one in its place.
 * @param {KeyboardEvent} event
 */
function keyOf({ key = "", code = "" }) {
  return (/^\P{ASCII}$/u.test(key) && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}
