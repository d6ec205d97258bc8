// Carrying a player from one browser to another, by a code that works once or by a recovery key.

import { button, card, codeInput, field } from "../../core/ui/controls.js";
import { ask, openDialog } from "../../core/ui/dialog.js";
import { h } from "../../core/dom.js";
import { icon } from "../../core/ui/icons.js";
import { attempt, toast } from "../../core/ui/notices.js";
import { Refusal } from "../../core/refusal.js";
import { navigate } from "../../core/router.js";
import { load } from "../../core/storage.js";
import { withLink } from "../../net/link.js";
import { sharePanel } from "../../parts/invite.js";
import { playerName } from "../../parts/racer.js";

/**
 * @param {boolean} known Whether this browser has a player to carry.
 * @param {...import("../../core/dom.js").Content} more Further buttons.
 */
export function devicesCard(known, ...more) {
  const words = known
    ? "There is no account: this browser remembers who you are. A one-time code carries your name, games and rating to another device."
    : "Played on another device? Open Your page from its home page, make a code, and enter it here.";
  return card(
    "Other devices",
    h("p", { class: "muted" }, words),
    h(
      "div",
      { class: "row" },
      known && button("Make a code", () => attempt(offerCode), { icon: "link" }),
      button("Enter a code", () => askForCode()),
      ...more,
    ),
  );
}

async function offerCode() {
  const { code } = await withLink((link) => link.request({ t: "transfer" }));
  openDialog(
    "Carry on elsewhere",
    h("p", { class: "transfer-code" }, code),
    h(
      "p",
      {},
      "On the other device, open Your page from the home page, and enter this code. It works once, for ten minutes. ",
      h("b", {}, "Whoever enters it becomes you, so keep it to yourself."),
    ),
    sharePanel(`p/me?code=${encodeURIComponent(code)}`, "Link with the code", "Or open this link there."),
  );
}

/** @param {string} [given] The code that a link came with. */
export function askForCode(given) {
  const input = codeInput({ value: given, autocapitalize: "characters" });
  return become("Enter a code", field("One-time code", input), () => {
    const transfer = (input.value.match(/[?&]code=([\w-]+)/)?.[1] ?? input.value).trim();
    if (!transfer) throw new Refusal("bad_request", "Enter the code that your other device shows.");
    return { transfer };
  });
}

export function askForKey() {
  const input = codeInput({ autocapitalize: "characters" });
  return become("Enter a key", field("Recovery key", input), () => {
    // The whole of the saved file may be pasted.
    const recovery = (input.value.match(/\w{5}(-\w{5,6}){4}/)?.[0] ?? input.value).trim();
    if (!recovery) throw new Refusal("bad_request", "Enter the key that you saved.");
    return { recovery };
  });
}

/**
 * @param {string} title
 * @param {HTMLElement} entry
 * @param {() => import("../../net/link.js").Code} read
 */
async function become(title, entry, read) {
  const identity = load("identity");
  const warning = identity
    ? [
        "This replaces the identity in this browser, ",
        playerName(identity.name),
        ". Games and ratings are not merged, and only its key, or a device that is still that player, can bring it back.",
      ]
    : ["This replaces any identity in this browser: from now on you play here as the player who made it."];
  // The code is spent in `hello`, so any answer means that it was taken.
  const submit = () => withLink((link) => link.request({ t: "ping" }), read());
  const carried = await ask(
    { title, action: "Become that player", submit },
    entry,
    h("div", { class: "notice warn" }, icon("warning"), h("p", {}, warning)),
  );
  if (!carried) return;
  toast(`You are now \u2068${load("identity")?.name}\u2069.`);
  navigate("p/me", { replace: true });
}
