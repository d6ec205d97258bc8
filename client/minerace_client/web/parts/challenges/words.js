// How a challenge's runs are put into words.

import { boardText, seconds } from "../../core/format.js";
import { tag } from "../racer.js";

/** @import { Attempt, Run } from "../../net/challenges.js" */

/** @param {Run} run Its `name` is the player's, which `boardText` would take for a preset's. */
export const runBoardText = (run) => boardText({ ...run, name: undefined });

/** @param {{status: string, time_ms: number | null, progress: number}} run */
export const markText = ({ status, time_ms, progress }) =>
  status === "won" ? seconds(time_ms ?? 0) : `${progress}%`;

/**
 * How an attempt went, for the one who made it.
 * @param {Attempt} attempt
 */
export function outcomeTag({ outcome }) {
  if (outcome === null) return tag("Playing", "accent");
  return outcome === "won" ? tag("Won", "good") : tag(outcome === "tied" ? "Tied" : "Lost");
}
