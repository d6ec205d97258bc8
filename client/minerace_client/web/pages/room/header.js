// The top of the room page: what is being played, the state of the link, and the room's buttons.

import { button, iconButton } from "../../core/ui/controls.js";
import { openDialog } from "../../core/ui/dialog.js";
import { h, redraw, setText } from "../../core/dom.js";
import { boardText } from "../../core/format.js";
import { minesFreeze, modeOf } from "../../net/modes.js";
import { isRunning } from "../../net/view.js";
import { invitePanel } from "../../parts/invite.js";
import { linkStatus } from "../../parts/link-status.js";
import { tag } from "../../parts/racer.js";
import { roundText } from "../../parts/results/places.js";
import { seriesText } from "../../parts/results/series.js";
import { matchTitle } from "./match.js";

/** @import { View } from "../../net/protocol.js" */
/** @import { Presence } from "./presence.js" */

export class Header {
  #title = h("h1", { dir: "auto" });
  #facts = h("p", { class: "room-facts" });
  #buttons = h("div", { class: "room-buttons" });
  #presence;
  #open;

  /**
   * @param {Presence} presence
   * @param {{settings: () => void, menu: () => void}} open Each opens a dialog.
   */
  constructor(presence, open) {
    this.#presence = presence;
    this.#open = open;
    this.element = h(
      "header",
      { class: "room-header" },
      this.#title,
      this.#facts,
      linkStatus(presence.session),
      this.#buttons,
    );
  }

  /** @param {View} view */
  update(view) {
    const { room } = view;
    setText(this.#title, room.title || roomTitle(view));
    this.element.classList.toggle("titled", Boolean(room.title));
    const round = room.title && roomTitle(view);
    const tags = tagsOf(view);
    redraw(this.#facts, [round, boardText(room), tags], () => [
      round && h("b", {}, round),
      h("span", {}, boardText(room)),
      tags.map(([text, kind]) => tag(text, kind)),
    ]);
    // The lobby shows the invite and the settings in full.
    const hosted = modeOf(room).hosted && room.phase !== "waiting";
    const { invite } = this.#presence;
    const lasting = Boolean(room.title);
    redraw(this.#buttons, [hosted, invite, lasting], () => [
      hosted &&
        modeOf(room).invites &&
        invite &&
        button(
          h("span", {}, "Invite"),
          () => openDialog("Invite a friend", invitePanel(invite, { lasting })),
          {
            kind: "small",
            icon: "people",
          },
        ),
      hosted && button(h("span", {}, "Settings"), this.#open.settings, { kind: "small", icon: "sliders" }),
      iconButton("more", "Room menu", this.#open.menu),
    ]);
  }
}

/** @param {View} view */
export function roomTitle(view) {
  const { room } = view;
  if (room.match) return matchTitle(view, room.match);
  const { title, hosted, recorded } = modeOf(room);
  if (!hosted || recorded) return title;
  return room.phase === "waiting" ? `${title} lobby` : roundText(room);
}

/** @param {View} view */
function tagsOf({ room, seats }) {
  const delayed = seats.some((seat) => seat.round_delay_ms);
  const toBeDelayed = !isRunning(room) && seats.some((it) => it.delay_ms && !it.sitting_out && !it.left);
  /** @type {[boolean, string, string?][]} */
  const tags = [
    [room.watchers > 0, `${room.watchers} watching`, "accent"],
    [room.known, "Board may be known: unranked", "warn"],
    [room.next_known && !room.known, "Next board may be known", "warn"],
    [delayed, "Head starts: unranked", "warn"],
    [toBeDelayed && !delayed, "Next round has head starts", "warn"],
    [room.series !== null, room.series ? seriesText(room.series) : ""],
    [modeOf(room).shared && room.phase !== "waiting", modeOf(room).title],
    [room.no_guess, "No guessing"],
    [!room.no_guess && !room.known, "May need a guess"],
    [minesFreeze(room), "Mines freeze"],
    [room.locked, "Locked"],
  ];
  return tags.filter(([shown]) => shown).map(([, text, kind = ""]) => [text, kind]);
}
