// The ways to play as a group, behind one button: a friend who only wants to race need not read them.

import { button, linkButton } from "../../core/ui/controls.js";
import { openDialog } from "../../core/ui/dialog.js";
import { h } from "../../core/dom.js";

// One that two people would clear in seconds is no game for a group.
const COOP_BOARD = "large";

/** @param {(fields: object) => Promise<unknown>} openRoom Makes a room with these fields of `create`, and goes there. */
export function askTogether(openRoom) {
  /** @type {(title: string, detail: string) => HTMLElement} */
  const words = (title, detail) => h("span", {}, title, h("small", { class: "muted" }, detail));
  // A refusal is shown on the page, which an open dialog would cover.
  const open = (/** @type {object} */ fields) => () => (dialog.close(), openRoom(fields));
  const dialog = openDialog(
    "Play as a group",
    h(
      "div",
      { class: "stack" },
      button(
        words("Co-op", "Up to 16 of you clear one board together."),
        open({ mode: "coop", board: COOP_BOARD }),
        { kind: "level", icon: "people" },
      ),
      button(
        words("Team race", "Each team shares a board, and all have the same mines."),
        open({ teams: 2 }),
        { kind: "level", icon: "flag" },
      ),
      linkButton(words("Tournament", "A knockout for up to 256, on one link."), "t", {
        kind: "level",
        icon: "trophy",
      }),
    ),
  );
}
