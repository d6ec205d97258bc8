// Carrying a player from one browser to another, by a code that works once.

import { button, card, codeInput, field } from "../../core/controls.js";
import { ask, openDialog } from "../../core/dialog.js";
import { h } from "../../core/dom.js";
import { icon } from "../../core/icons.js";
import { attempt, toast } from "../../core/notices.js";
import { Refusal } from "../../core/refusal.js";
import { navigate } from "../../core/router.js";
import { load } from "../../core/storage.js";
import { withLink } from "../../net/link.js";
import { sharePanel } from "../../parts/invite.js";
import { playerName } from "../../parts/racer.js";

/** @param {boolean} known Whether this browser has a player to carry. */
export function devicesCard(known) {
  const words = known
    ? "There is no account: this browser remembers who you are. A one-time code carries your name, games and rating to another device."
    : "Played on another device? Open Leaders, then Your page there, make a code, and enter it here.";
  return card(
    "Other devices",
    h("p", { class: "muted" }, words),
    h(
      "div",
      { class: "row" },
      known && button("Make a code", () => attempt(offerCode), { icon: "link" }),
      button("Enter a code", () => askForCode()),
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
      "On the other device, open Leaders, then Your page, and enter this code. It works once, for ten minutes. ",
      h("b", {}, "Whoever enters it becomes you, so keep it to yourself."),
    ),
    sharePanel(`p/me?code=${encodeURIComponent(code)}`, "Link with the code", "Or open this link there."),
  );
}

/** @param {string} [given] The code that a link came with. */
export async function askForCode(given) {
  const input = codeInput({ value: given, autocapitalize: "characters" });
  const identity = load("identity");
  const warning = identity
    ? [
        "This replaces the identity in this browser, ",
        playerName(identity.name),
        ". Games and ratings are not merged, and only a device that is still that player can bring it back.",
      ]
    : [
        "This replaces any identity in this browser: from now on you play here as the player who made the code.",
      ];
  const carried = await ask(
    { title: "Enter a code", action: "Become that player", submit: () => redeem(input.value) },
    field("One-time code", input),
    h("div", { class: "notice warn" }, icon("warning"), h("p", {}, warning)),
  );
  if (!carried) return;
  toast(`You are now \u2068${load("identity")?.name}\u2069.`);
  navigate("p/me", { replace: true });
}

/** @param {string} typed A code, or a link with one. */
async function redeem(typed) {
  const transfer = (typed.match(/[?&]code=([\w-]+)/)?.[1] ?? typed).trim();
  if (!transfer) throw new Refusal("bad_request", "Enter the code that your other device shows.");
  // The code is spent in `hello`, so any answer means that it was taken.
  await withLink((link) => link.request({ t: "ping" }), { transfer });
}
