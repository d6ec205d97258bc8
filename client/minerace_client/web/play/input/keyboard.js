// The keys that make moves. Moving the selection is the board's own job.

import { preferences } from "../../core/preferences.js";
import { onKeys } from "../../core/shortcuts.js";
import { actionOf } from "../../parts/keys/bindings.js";

/** @import { Hands } from "../hands.js" */

const SELECTING = /^(Arrow|Page|Home|End|Tab)/;
const ON_A_CELL = /** @type {const} */ (["tap", "reveal", "flag", "chord", "point"]);

/**
 * @param {Hands} hands
 * @param {AbortSignal} signal
 */
export function listenToKeys(hands, signal) {
  const { board } = hands;
  /** @type {MouseEvent | null} Where the mouse is, unless the keyboard has moved the selection since. */
  let mouse = null;

  /** @type {(key: string, target: Element) => (() => void) | null} */
  function moveFor(key, target) {
    const { keys, keys_at_mouse } = preferences();
    const action = actionOf(key, keys);
    const kind = ON_A_CELL.find((it) => it === action);
    if (!kind) return null;
    if (keys_at_mouse && mouse) {
      // Beside the board a key must not fall on a selection that the player cannot see.
      const cell = board.cellOf(document.elementFromPoint(mouse.clientX, mouse.clientY));
      if (cell === null) return board.grid.contains(target) ? () => {} : null;
      return () => {
        board.focus(cell);
        hands.act(kind, cell);
      };
    }
    if (!board.grid.contains(target)) return null;
    return () => {
      delete board.grid.dataset.input;
      hands.act(kind, board.selected);
    };
  }

  /** @param {KeyboardEvent} event */
  function showSelection(event) {
    if (!SELECTING.test(event.key)) return;
    mouse = null;
    delete board.grid.dataset.input;
  }

  onKeys(moveFor, signal);
  addEventListener("keydown", showSelection, { signal });
  addEventListener("mousemove", (event) => (mouse = event), { signal, passive: true });
}
