// Brief messages: toasts for the eye and ear, announcements for screen readers alone.

import { h } from "../dom.js";
import { asRefusal } from "../refusal.js";

const TOAST_MS = 4500;
const ANNOUNCEMENTS_KEPT = 4;

/** @param {string} text */
export function toast(text) {
  const note = h("p", { class: "toast" }, text);
  document.getElementById("toasts")?.replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** @param {string} text */
export function announce(text) {
  // A new node is read out even when it repeats the last one's words.
  const region = document.getElementById("announcements");
  region?.append(h("p", {}, text));
  if (region && region.childElementCount > ANNOUNCEMENTS_KEPT) region.firstElementChild?.remove();
}

/**
 * Do something that the server may refuse, and show the refusal.
 * @template T
 * @param {() => Promise<T>} action
 * @returns {Promise<T | undefined>}
 */
export async function attempt(action) {
  try {
    return await action();
  } catch (error) {
    const refusal = asRefusal(error);
    if (refusal.reason !== "page_left") toast(refusal.message);
  }
}

/** For a module that is fetched when it is first wanted, and did not come. */
export function notFetched() {
  toast("That part of the page did not arrive. Reload, and try again.");
  return null;
}
