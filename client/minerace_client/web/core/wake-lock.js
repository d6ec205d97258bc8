/**
 * Keep the screen on until the signal aborts, where the browser allows it. Plain http does not.
 * @param {AbortSignal} signal
 */
export function keepAwake(signal) {
  async function hold() {
    if (signal.aborted || document.hidden || !("wakeLock" in navigator)) return;
    const lock = await navigator.wakeLock.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  // The lock lapses whenever the tab is hidden.
  document.addEventListener("visibilitychange", hold, { signal });
  hold();
}
