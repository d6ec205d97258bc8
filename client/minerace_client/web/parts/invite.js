// A link to hand to someone: as text to copy, and as a QR code.

import { button } from "../core/ui/controls.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/ui/icons.js";
import { announce, attempt } from "../core/ui/notices.js";
import { copy, shareLink } from "../core/sharing.js";

/** @import { Content } from "../core/dom.js" */

const COPIED_MS = 2500;

/** @param {string} url */
export function qrCode(url) {
  const src = `api/qr.svg?text=${encodeURIComponent(url)}`;
  return h("img", { class: "qr", src, alt: "The link as a QR code", width: 148, height: 148 });
}

export function localLinkNotice() {
  const command = (/** @type {string} */ text) => h("code", {}, text);
  return h(
    "div",
    { class: "notice warn" },
    icon("warning"),
    h(
      "p",
      {},
      h("b", {}, "This link works only on this computer, not for a friend. "),
      [
        "Start the server with ",
        command("make run HOST=0.0.0.0"),
        " or ",
        command("minerace serve --host 0.0.0.0"),
      ],
      ". If it already listens on the network, open this page by the machine’s network address.",
    ),
  );
}

/**
 * @param {string} path
 * @param {string} label What the link is, such as "Invite link".
 * @param {Content} [note]
 * @param {{forOthers?: boolean}} [use] A link for a program on this computer needs no QR code, and may be local.
 */
export function sharePanel(path, label, note, { forOthers = true } = {}) {
  const element = h("div", { class: "share" });
  attempt(async () => {
    const { url, local } = await shareLink(path);
    const box = h("input", {
      readonly: true,
      value: url,
      "aria-label": label,
      onfocus: (event) => event.target.select(),
    });
    const text = h("div", { class: "stack" }, note && h("p", { class: "muted" }, note), box, copyButton(url));
    fill(element, text, forOthers && [qrCode(url), local && localLinkNotice()]);
  });
  return element;
}

/**
 * @param {string} invite
 * @param {{lasting?: boolean, page?: string}} [look] It lasts if its room has a title. `page` is the one that it opens.
 */
export function invitePanel(invite, { lasting = false, page = "r" } = {}) {
  const note = [
    "Send the link, show the QR code, or have them type ",
    h("code", {}, invite),
    " on the home page.",
    lasting && " Keep it for next time: it works for 90 days after the room was last used.",
  ];
  return sharePanel(`${page}/${invite}`, "Invite link", note);
}

/** @param {string} url */
function copyButton(url) {
  const element = button("Copy link", onclick, { kind: "primary", icon: "copy" });
  async function onclick() {
    if (!(await copy(url))) return;
    announce("Link copied");
    fill(element, icon("check"), "Copied");
    setTimeout(() => fill(element, icon("copy"), "Copy link"), COPIED_MS);
  }
  return element;
}
