// Which key does what in a game. `changed` is the player's own choices, by action.

/** `spare` also works, unless it has been given to another action. */
export const ACTIONS = {
  tap: { label: "Act as a tap", key: " ", spare: "enter" },
  reveal: { label: "Reveal", key: "r" },
  flag: { label: "Flag", key: "f" },
  chord: { label: "Chord", key: "c" },
  swap: { label: "Swap reveal and flag", key: "m" },
  zoomIn: { label: "Zoom in", key: "+", spare: "=" },
  zoomOut: { label: "Zoom out", key: "-" },
  zoomReset: { label: "Undo zooming", key: "0" },
  newBoard: { label: "New board", key: "f2", spare: "n" },
  pause: { label: "Pause", key: "p" },
  undo: { label: "Undo", key: "u" },
  hint: { label: "Hint", key: "h" },
  point: { label: "Point, for teammates", key: "x" },
  findPoint: { label: "Go to a teammate’s point", key: "g" },
};

/** @typedef {keyof typeof ACTIONS} Action */
/** @typedef {Record<string, string>} Changed */

export const ACTION_NAMES = /** @type {Action[]} */ (Object.keys(ACTIONS));

/** @type {(action: Action, changed: Changed) => string} */
export const keyFor = (action, changed) => changed[action] ?? ACTIONS[action].key;

/** @type {(key: string, changed: Changed) => Action | undefined} */
export function actionOf(key, changed) {
  const spares = /** @type {Record<Action, {key: string, spare?: string}>} */ (ACTIONS);
  return (
    ACTION_NAMES.find((action) => keyFor(action, changed) === key) ??
    ACTION_NAMES.find((action) => spares[action].spare === key)
  );
}

/**
 * Characters and function keys. The others move the selection or the focus, or are the browser's.
 * @param {string} key
 */
export const canBind = (key) => /^(.|f[1-9]|enter|backspace|delete|insert)$/u.test(key) && key !== "f5";

/**
 * An action that had this key gets the other's in return, so none is left without.
 * @type {(action: Action, key: string, changed: Changed) => Changed}
 */
export function rebind(action, key, changed) {
  const holder = ACTION_NAMES.find((other) => keyFor(other, changed) === key);
  return { ...changed, ...(holder && { [holder]: keyFor(action, changed) }), [action]: key };
}

/** @param {string} key */
export const keyText = (key) => (key === " " ? "Space" : key.charAt(0).toUpperCase() + key.slice(1));
