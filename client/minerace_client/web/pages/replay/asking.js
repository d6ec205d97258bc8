// Asking for work that the server rations: reviews and odds.

import { api } from "../../core/api.js";
import { asRefusal } from "../../core/refusal.js";
import { anySignal } from "../../core/signals.js";
import { delay } from "../../core/timers.js";

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 8000;

/**
 * For questions of which only the latest matters.
 * @param {AbortSignal} signal
 * @returns {() => AbortSignal} Gives the next question's signal, and aborts the last one's.
 */
export function latestOnly(signal) {
  let asking = new AbortController();
  return () => {
    asking.abort();
    asking = new AbortController();
    return anySignal(signal, asking.signal);
  };
}

/**
 * Like `api`, but it waits out a rate limit.
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {(words: string) => void} onwait Called before each wait.
 */
export async function askPatiently(path, signal, onwait) {
  for (let waitMs = FIRST_WAIT_MS; ; waitMs = Math.min(LONGEST_WAIT_MS, waitMs * 2)) {
    try {
      return await api(path, signal);
    } catch (error) {
      if (asRefusal(error).code !== "rate_limited" || signal.aborted) throw error;
    }
    onwait("The server is busy. Trying again…");
    await delay(waitMs);
  }
}
