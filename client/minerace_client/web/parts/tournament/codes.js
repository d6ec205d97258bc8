// A tournament's code looks like a room's, so it gets typed wherever a room's does.

import { asRefusal } from "../../core/refusal.js";
import { navigate } from "../../core/router.js";

/**
 * For the `catch` of entering a room: goes to the tournament if the code is one's. It always throws, which ends
 * the page that has been left.
 * @param {string} code
 * @param {string} [query]
 * @returns {(error: unknown) => never}
 */
export const orTournament =
  (code, query = "") =>
  (error) => {
    if (asRefusal(error).reason === "tournament")
      navigate(`t/${encodeURIComponent(code)}${query}`, { replace: true });
    throw error;
  };
