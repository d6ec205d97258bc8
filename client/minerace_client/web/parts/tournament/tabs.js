// Which of a browser's tabs is carried to the games. If several asked to be, a forgotten one would take the seat
// whenever the one that is being played in reconnects or changes its page.

import { load, save } from "../../core/storage.js";

const TAB = Math.random();
// A tab that lets go may only be on its way to its next page.
const HANDOVER_MS = 8000;

export const isCarriedTab = () => load("carried_tab") === TAB;

export const carryThisTab = () => save("carried_tab", TAB);

/**
 * The tab that was last looked at is the one. When it closes, another takes over.
 * @param {() => void} changed This tab has become the one, or another has.
 * @param {AbortSignal} signal
 */
export function competeForCarrying(changed, signal) {
  const isFree = () => load("carried_tab") === null;
  if (!document.hidden || isFree()) carryThisTab();
  let was = isCarriedTab();
  function compare() {
    if (was !== isCarriedTab()) changed();
    was = isCarriedTab();
  }
  function takeOver() {
    if (signal.aborted) return;
    carryThisTab();
    compare();
  }
  function onstorage() {
    compare();
    if (isFree()) setTimeout(() => isFree() && takeOver(), HANDOVER_MS);
  }
  document.addEventListener("visibilitychange", () => document.hidden || takeOver(), { signal });
  addEventListener("storage", onstorage, { signal });
  const letGo = () => isCarriedTab() && save("carried_tab", null);
  addEventListener("pagehide", letGo, { signal });
  signal.addEventListener("abort", letGo);
}
