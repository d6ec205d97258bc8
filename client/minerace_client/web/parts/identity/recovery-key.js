// Making a recovery key, and showing it the one time that it can be shown.

import { button, linkButton } from "../../core/ui/controls.js";
import { openDialog } from "../../core/ui/dialog.js";
import { h, setText } from "../../core/dom.js";
import { copy } from "../../core/sharing.js";
import { noteLacking } from "../../net/identity.js";
import { withLink } from "../../net/link.js";

/** @param {string} [old] The key that this one replaces. */
export async function makeKey(old) {
  const { key } = await withLink((link) => link.request({ t: "recovery", old }));
  noteLacking({ key: false });
  const status = h("p", { class: "muted", role: "status" });
  const copyKey = async () => (await copy(key)) && setText(status, "Copied.");
  const text = `Minerace recovery key: ${key}\nEnter it at ${new URL("p/me", document.baseURI)}\n`;
  const file = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  const dialog = openDialog(
    "Your recovery key",
    h("p", { class: "recovery-key" }, key),
    h(
      "p",
      {},
      "Enter it on your page, in any browser, to get your name, games and rating back. It is not shown again. ",
      h("b", {}, "Whoever has it can play as you."),
    ),
    h(
      "div",
      { class: "row" },
      button("Copy the key", copyKey, { kind: "primary", icon: "copy" }),
      linkButton("Save as a file", file, { icon: "download", download: "minerace-recovery-key.txt" }),
      status,
    ),
  );
  dialog.addEventListener("close", () => URL.revokeObjectURL(file));
}
