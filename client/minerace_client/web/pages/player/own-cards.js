// The cards that only the player themselves sees on their page.

import { button, card } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";
import { devicesCard } from "./identity.js";
import { recoveryCard, signOutOthers } from "./recovery.js";

/**
 * @param {boolean} known Whether this browser has a player.
 * @param {import("../../net/identity.js").Recognised | null} recognised
 */
export function ownCards(known, recognised) {
  if (!recognised) return [devicesCard(known)];
  if (recognised.sign_on) {
    const words =
      "This server uses your sign-in. Sign in on any device, and your name, games and rating are there.";
    return [card("Other devices", h("p", { class: "muted" }, words))];
  }
  const signOut = known && button("Sign out other devices", () => void signOutOthers());
  return [devicesCard(known, signOut), recoveryCard(known, recognised.has_recovery)];
}
