// How to join, for people across the room.

import { fill, h } from "../../core/dom.js";
import { shareLink } from "../../core/sharing.js";
import { localLinkNotice, qrCode } from "../invite.js";

/**
 * @param {string} invite
 * @param {string} [page] The one that the invite opens.
 */
export async function joinPanel(invite, page = "r") {
  const { url, local } = await shareLink(`${page}/${invite}`);
  const home = url.replace(/^https?:\/\//, "").replace(/\/\w+\/[^/]+$/, "");
  return fill(
    h("section", { class: "screen-join", "aria-label": "Join" }),
    qrCode(url),
    h(
      "div",
      {},
      h("h2", {}, "Scan to join"),
      h("p", { class: "muted" }, "or open ", h("b", {}, home), " and enter"),
      h("p", { class: "screen-code" }, invite),
    ),
    local && localLinkNotice(),
  );
}
