// The top of the room page: what is being played, the state of the link, and the room's menu.

import { button, iconButton, linkButton } from "../../core/controls.js";
import { ask, openDialog } from "../../core/dialog.js";
import { h, redraw, setText } from "../../core/dom.js";
import { boardText } from "../../core/format.js";
import { attempt } from "../../core/notices.js";
import { navigate } from "../../core/router.js";
import { canStillMove, isHost, isRunning, ownSeat } from "../../net/view.js";
import { sharePanel } from "../../parts/invite.js";
import { linkStatus } from "../../parts/link-status.js";
import { tag } from "../../parts/racer.js";
import { askName } from "../../parts/rename.js";
import { seriesText } from "../../parts/series.js";

/** @import { Room, View } from "../../net/protocol.js" */
/** @import { Presence } from "./presence.js" */

export class Header {
  #title = h("h1");
  #facts = h("p", { class: "room-facts" });
  #buttons = h("div", { class: "room-buttons" });
  #presence;
  #openSettings;

  /**
   * @param {Presence} presence
   * @param {() => void} openSettings
   */
  constructor(presence, openSettings) {
    this.#presence = presence;
    this.#openSettings = openSettings;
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
    setText(this.#title, roomTitle(room));
    const tags = tagsOf(room);
    redraw(this.#facts, [boardText(room), tags], () => [
      h("span", {}, boardText(room)),
      tags.map(([text, kind]) => tag(text, kind)),
    ]);
    // The lobby shows the invite and the settings in full.
    const hosted = room.mode === "race" && !room.rated && room.phase !== "waiting";
    const { invite } = this.#presence;
    redraw(this.#buttons, [hosted, invite], () => [
      hosted &&
        invite &&
        button(h("span", {}, "Invite"), () => openDialog("Invite a friend", invitePanel(invite)), {
          kind: "small",
          icon: "people",
        }),
      hosted && button(h("span", {}, "Settings"), this.#openSettings, { kind: "small", icon: "sliders" }),
      iconButton("more", "Room menu", () => this.#openMenu()),
    ]);
  }

  #openMenu() {
    const presence = this.#presence;
    const view = presence.session.view;
    if (!view) return;
    const { room, you } = view;
    /** @type {(label: string, icon: import("../../core/icons.js").IconName, action: () => unknown) => HTMLElement} */
    const item = (label, icon, action) => button(label, () => (dialog.close(), action()), { icon });
    const watchable = room.spectators !== "off";
    const watchLink = () =>
      openDialog(
        "Link for watchers",
        sharePanel(`r/${room.id}`, "Link to watch", "It shows the game, but gives no seat."),
      );
    const dialog = openDialog(
      "Room",
      h(
        "div",
        { class: "stack" },
        watchable &&
          linkButton("Open on a big screen", `screen/${presence.invite ?? room.id}`, {
            icon: "screen",
            target: "_blank",
          }),
        watchable && item("Link for watchers", "eye", watchLink),
        item("Change your name", "pencil", askName),
        isHost(view) && isRunning(room) && item("End the round now", "flag", () => presence.run("end")),
        you && room.mode === "race" && item("Leave the room", "leave", () => this.#leave(view)),
      ),
      fairness(room),
    );
  }

  /** @param {View} view */
  async #leave(view) {
    const warning = h(
      "p",
      {},
      view.room.rated ? "Leaving a rated duel loses it." : "Leaving is final for this round.",
    );
    const racing = isRunning(view.room) && canStillMove(ownSeat(view));
    if (racing && !(await ask({ title: "Leave the race?", action: "Leave" }, warning))) return;
    await attempt(async () => {
      await this.#presence.session.leave();
      navigate("./");
    });
  }
}

/** @param {string} invite */
export function invitePanel(invite) {
  const note = [
    "Send the link, show the QR code, or have them type ",
    h("code", {}, invite),
    " on the home page.",
  ];
  return sharePanel(`r/${invite}`, "Invite link", note);
}

/** @param {Room} room */
export function roomTitle(room) {
  if (room.mode === "solo") return "Solo game";
  if (room.rated) return "Rated duel";
  if (room.challenge) return "Challenge";
  return room.phase === "waiting" ? "Race lobby" : `Round ${room.round}`;
}

/** @param {Room} room */
function tagsOf(room) {
  /** @type {[boolean, string, string?][]} */
  const tags = [
    [room.watchers > 0, `${room.watchers} watching`, "accent"],
    [room.known, "Board may be known: unranked", "warn"],
    [room.next_known && !room.known, "Next board may be known", "warn"],
    [room.series !== null, room.series ? seriesText(room.series) : ""],
    [room.no_guess, "No guessing"],
    [!room.no_guess && !room.known, "May need a guess"],
    [room.mode === "race" && room.on_mine === "freeze", "Mines freeze"],
    [room.locked, "Locked"],
  ];
  return tags.filter(([shown]) => shown).map(([, text, kind = ""]) => [text, kind]);
}

/**
 * What lets anyone check that the board was not changed.
 * @param {Room} room
 */
function fairness({ commitment, seed }) {
  if (!commitment) return null;
  return h(
    "details",
    {},
    h("summary", {}, "Seed and commitment"),
    h("p", {}, "SHA-256 of the seed: ", h("code", {}, commitment)),
    h("p", {}, "Seed: ", seed ? h("code", {}, seed) : "secret until the round is over."),
  );
}
