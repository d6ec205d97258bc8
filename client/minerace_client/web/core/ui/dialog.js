// Modal dialogs, on the browser's own <dialog>, which traps and returns the focus.

import { button, iconButton } from "./controls.js";
import { h } from "../dom.js";
import { asRefusal } from "../refusal.js";

/** @import { Content } from "../dom.js" */

/**
 * @param {string} title
 * @param {...Content} children
 */
export function openDialog(title, ...children) {
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: (event) => event.target.remove() },
    h("h2", {}, title),
    ...children,
    iconButton("close", "Close", () => dialog.close()),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * A form that shows a refusal of `submit` in place, and keeps what was typed.
 * @param {() => unknown} submit
 * @param {...Content} children
 */
export function form(submit, ...children) {
  const problem = h("p", { class: "problem", role: "alert" });
  let busy = false;
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    problem.textContent = "";
    try {
      await submit();
    } catch (error) {
      problem.textContent = asRefusal(error).message;
      problem.scrollIntoView({ block: "nearest" });
    } finally {
      busy = false;
    }
  }
  return h("form", { class: "stack", novalidate: true, onsubmit }, ...children, problem);
}

/**
 * A dialog that closes once `submit` succeeds.
 * @param {{title: string, action: string, submit?: () => unknown}} question
 * @param {...Content} children
 * @returns {Promise<boolean>} Whether it was submitted.
 */
export function ask({ title, action, submit }, ...children) {
  return new Promise((resolve) => {
    const accept = async () => {
      await submit?.();
      resolve(true);
      dialog.close();
    };
    const body = form(accept, ...children);
    const cancel = button("Cancel", () => dialog.close());
    const typed = body.querySelector("input:not([type=checkbox]), select");
    const confirm = button(action, null, { kind: "primary", autofocus: !typed });
    body.append(h("div", { class: "row end" }, cancel, confirm));
    const dialog = openDialog(title, body);
    dialog.addEventListener("close", () => resolve(false));
  });
}
