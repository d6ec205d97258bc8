// The tournaments that this browser has made or entered, for the home page to lead back to.

import { api } from "../../core/api.js";
import { asRefusal } from "../../core/refusal.js";
import { load, save } from "../../core/storage.js";
import { tournamentPath } from "../../net/tournaments.js";

const KEPT = 5;

const remembered = () => load("tournaments") ?? [];

/** @param {string} id */
export function rememberTournament(id) {
  save("tournaments", [id, ...remembered().filter((other) => other !== id)].slice(0, KEPT));
}

/** Those that still exist, latest first. */
export async function ownTournaments() {
  const found = await Promise.all(remembered().map(fetchOrForget));
  return found.flatMap((it) => it ?? []);
}

/** @type {(id: string) => Promise<import("../../net/tournaments.js").Tournament | null>} */
async function fetchOrForget(id) {
  try {
    return await api(tournamentPath(id));
  } catch (error) {
    if (asRefusal(error).code !== "not_found") return null;
    save(
      "tournaments",
      remembered().filter((other) => other !== id),
    );
    return null;
  }
}
