// Which of a browser's tabs is carried to the games. The server carries whichever asked last, and after a
// restart that could be a forgotten one, which would take the seat from the tab that is being played in.

import { load, save } from "../../core/storage.js";

const TAB = Math.random();
// A tab that lets go may only be on its way to its next page.
const HANDOVER_MS = 3000;

export const isCarriedTab = () => load("carried_tab") === TAB;

export const carryThisTab = () => save("carried_tab", TAB);

/**
 * The tab that was last looked at is the one. When it closes, another takes over.
 * @param {() => void} tookOver
 * @param {AbortSignal} signal
 */
export function competeForCarrying(tookOver, signal) {
  const isFree = () => load("carried_tab") === null;
  function takeOver() {
    if (signal.aborted || isCarriedTab()) return;
    carryThisTab();
    tookOver();
  }
  if (!document.hidden || isFree()) carryThisTab();
  document.addEventListener("visibilitychange", () => document.hidden || takeOver(), { signal });
  addEventListener("storage", () => isFree() && setTimeout(() => isFree() && takeOver(), HANDOVER_MS), {
    signal,
  });
  const letGo = () => isCarriedTab() && save("carried_tab", null);
  addEventListener("pagehide", letGo, { signal });
  signal.addEventListener("abort", letGo);
}
