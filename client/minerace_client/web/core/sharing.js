// Links that are meant for other people, and getting them onto the clipboard.

import { serverInfo } from "./api.js";
import { h } from "./dom.js";
import { toast } from "./ui/notices.js";

const THIS_MACHINE = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/**
 * The whole address of a page, as a friend would reach it. `local` says that there is no such address.
 * @param {string} path
 */
export async function shareLink(path) {
  const here = THIS_MACHINE.test(location.hostname);
  const shared = here ? (await serverInfo()).share_url : null;
  const base = shared?.replace(/\/?$/, "/") ?? document.baseURI;
  return { url: new URL(path, base).href, local: here && !shared };
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether it worked. If not, the text has been shown to copy by hand.
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http, as on a home network, has no navigator.clipboard.
    const copied = copyBySelection(text);
    if (!copied) toast(`Copy this by hand: ${text}`);
    return copied;
  }
}

/** @param {string} text */
function copyBySelection(text) {
  const focused = document.activeElement;
  const box = h("textarea", { class: "visually-hidden", readonly: true }, text);
  // Everything outside an open dialog is inert, and cannot be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return copied;
}
