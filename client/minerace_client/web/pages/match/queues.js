// How many people wait for a duel on each board.

import { api } from "../../core/api.js";
import { asRefusal } from "../../core/refusal.js";
import { every } from "../../core/timers.js";

/** @import { Preset } from "../../core/api.js" */
/** @typedef {{preset: Preset, waiting: number}} Queue */

const LOOK_EVERY_MS = 2000;

/**
 * @param {Preset[]} presets
 * @param {AbortSignal} signal
 * @param {(queues: Queue[]) => void} show Called every few seconds, with those that are not empty.
 */
export function watchQueues(presets, signal, show) {
  let asking = false;
  async function look() {
    if (asking) return;
    asking = true;
    /** @type {{preset: string, waiting: number}[]} */
    let queues = [];
    try {
      ({ queues } = await api("queues", signal));
    } catch (error) {
      // An older server does not tell, and is not asked again.
      if (asRefusal(error).code === "not_found") return;
    }
    asking = false;
    const waitingOn = (/** @type {Preset} */ { name }) =>
      queues.find((it) => it.preset === name)?.waiting ?? 0;
    show(presets.map((preset) => ({ preset, waiting: waitingOn(preset) })).filter((it) => it.waiting > 0));
  }
  every(LOOK_EVERY_MS, look, signal);
  look();
}
