// Keeps a solo room's settings in step with the player's preferences, which hold for all their boards.

import { prefer, preferences } from "../../core/preferences.js";
import { asRefusal } from "../../core/refusal.js";

/** @import { Session } from "../../net/session.js" */

/** The settings of `create` and `configure` that say who may see a game. */
export function viewing() {
  const hidden = preferences().hide_solo;
  return { listed: !hidden, spectators: hidden ? "off" : "live" };
}

/** @param {Session} session */
export async function applyViewing({ view, link }) {
  const wanted = viewing();
  if (view && view.room.spectators !== wanted.spectators) await link.request({ t: "configure", ...wanted });
}

/**
 * If the server will not, as during an upgrade, the preference goes off rather than fail on every board.
 * @param {Session} session
 */
export async function applyInstant({ view, link }) {
  const instant = preferences().instant === true;
  if (!view || instant === (view.room.next_instant ?? false)) return;
  try {
    await link.request({ t: "configure", instant });
  } catch (error) {
    const refusal = asRefusal(error);
    if (instant && (!refusal.passing || refusal.reason === "upgrade")) prefer({ instant: false });
    throw refusal;
  }
}
