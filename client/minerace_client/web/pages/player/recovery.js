// Getting a player back, and keeping others from being that player.

import { button, card, codeInput, field } from "../../core/ui/controls.js";
import { ask } from "../../core/ui/dialog.js";
import { h } from "../../core/dom.js";
import { attempt, toast } from "../../core/ui/notices.js";
import { withLink } from "../../net/link.js";
import { makeKey } from "../../parts/identity/recovery-key.js";
import { askForKey } from "./identity.js";

/**
 * @param {boolean} known Whether this browser has a player.
 * @param {boolean} hasKey
 */
export function recoveryCard(known, hasKey) {
  const words = h("p", { class: "muted" });
  const make = button("", async () => {
    const made = hasKey ? await replaceKey() : await attempt(() => makeKey().then(() => true));
    hasKey ||= Boolean(made);
    describe();
  });
  function describe() {
    make.textContent = hasKey ? "Replace the key" : "Make a key";
    if (!known) words.textContent = "Saved a recovery key? It brings your name, games and rating back.";
    else if (hasKey) words.textContent = "You have a key. It brings you back in any browser.";
    else words.textContent = "If this browser forgets you, a key brings your name, games and rating back.";
  }
  describe();
  const enter = button("Enter a key", () => askForKey());
  return card("Recovery key", words, h("div", { class: "row" }, known && make, enter));
}

function replaceKey() {
  const input = codeInput({ autocapitalize: "characters" });
  const note =
    "Give it, and it stops working now. If it is lost, leave this empty: it then works for 30 more days, and can cancel the new one.";
  return ask(
    {
      title: "Replace the key",
      action: "Make a new key",
      submit: () => makeKey(input.value.trim() || undefined),
    },
    field("Present key", input, note),
  );
}

export async function signOutOthers() {
  const submit = () => withLink((link) => link.request({ t: "sign_out_others" }));
  const words =
    "Every other browser and program stops being you, and unused one-time codes end. A recovery key still works, so replace yours if someone else may have it or may have made one.";
  if (await ask({ title: "Sign out other devices", action: "Sign them out", submit }, h("p", {}, words)))
    toast("Only this browser is you now.");
}
