// Fetching all of a player's record. The page can do without it, as it must until a server's upgrade is complete.

import { api } from "../../core/api.js";
import { asRefusal } from "../../core/refusal.js";
import { load } from "../../core/storage.js";
import { firstPagePath } from "./history.js";

/**
 * @typedef {object} PlayerRecord
 * @property {import("./statistics.js").Stats} stats
 * @property {import("./history.js").Page} history
 * @property {import("./rivals.js").Rival[]} rivals
 * @property {import("./rivals.js").Rival | null} visitor
 */

/**
 * @param {string} player
 * @param {AbortSignal} signal
 * @returns {Promise<PlayerRecord | string>} Or why there is none.
 */
export async function fetchRecord(player, signal) {
  try {
    const [stats, history, { rivals }, visitor] = await Promise.all([
      api(`players/${player}/stats`, signal),
      api(firstPagePath(player), signal),
      api(`players/${player}/versus`, signal),
      againstVisitor(player, signal),
    ]);
    return { stats, history, rivals, visitor };
  } catch (error) {
    const { code, message } = asRefusal(error);
    return code === "not_found" ? "This server's upgrade is not complete." : message;
  }
}

/**
 * @param {string} player
 * @param {AbortSignal} signal
 */
async function againstVisitor(player, signal) {
  const own = load("identity");
  if (!own || own.player === player) return null;
  // The server may have forgotten the player whom this browser remembers.
  const versus = await api(`players/${player}/versus/${own.player}`, signal).catch(() => null);
  return versus && { ...versus, player: own.player, name: own.name };
}
