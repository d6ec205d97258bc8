// Who a chat message goes to in a team race: your team while its board is in play, or everyone.

import { button } from "../../core/ui/controls.js";
import { h, setText } from "../../core/dom.js";
import { modeOf } from "../../net/modes.js";
import { canStillMove, inRound, isRunning, ownSeat } from "../../net/view.js";

/** @import { View } from "../../net/protocol.js" */

const BOARD_OUT = "Your board is out of play, so team chat is closed.";
const NOT_SENT = "Not sent: team chat closed while you wrote. Send it again to tell everyone.";

export class Audience {
  #buttons = [true, false].map((team) =>
    button(team ? "Team" : "Everyone", () => this.#choose(team), { kind: "small" }),
  );
  #choice = h("div", { class: "segments", role: "group", "aria-label": "Send to" }, this.#buttons);
  #note = h("small", { class: "muted", role: "status" });
  element = h("div", { class: "chat-audience" }, this.#choice, this.#note);
  /** Whether the next message is for the team alone. */
  team = false;

  #open = false;
  #boardOut = false;
  /** Whether what is in the box was written for a team that can no longer be told. */
  #stranded = false;
  #input;

  /** @param {HTMLInputElement} input */
  constructor(input) {
    this.#input = input;
    input.addEventListener("input", () => {
      this.#stranded &&= input.value !== "";
    });
    this.#choice.hidden = true;
  }

  /** @param {View} view */
  update(view) {
    const seat = ownSeat(view);
    const racing = modeOf(view.room).teams && isRunning(view.room) && seat !== undefined && inRound(seat);
    const open = racing && canStillMove(seat);
    const boardOut = racing && !open;
    if (open === this.#open && boardOut === this.#boardOut) return;
    this.#stranded = !open && (this.#stranded || (this.team && this.#input.value !== ""));
    [this.#open, this.#boardOut] = [open, boardOut];
    this.#choice.hidden = !open;
    setText(this.#note, boardOut ? BOARD_OUT : "");
    this.#choose(open);
  }

  /** A message for the team has come back unsent. */
  returned() {
    this.#stranded = !this.team;
  }

  /** Whether to send what is in the box. What was meant for the team goes to all only at a second asking. */
  confirm() {
    const stranded = this.#stranded;
    this.#stranded = false;
    setText(this.#note, stranded ? NOT_SENT : this.#boardOut ? BOARD_OUT : "");
    return !stranded;
  }

  /** @param {boolean} team */
  #choose(team) {
    this.team = team;
    this.#buttons.forEach((it, index) => it.setAttribute("aria-pressed", `${team === (index === 0)}`));
    const racing = this.#open || this.#boardOut;
    this.#input.placeholder = team ? "Tell your team" : racing ? "Tell everyone" : "Say something";
    this.#input.setAttribute("aria-label", team ? "Message to your team" : "Message");
  }
}
