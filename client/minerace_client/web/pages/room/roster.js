// Who is here and how they stand, with the host's controls over them and the series table.

import { button, iconButton, linkButton } from "../../core/ui/controls.js";
import { openDialog } from "../../core/ui/dialog.js";
import { h, redraw, setText } from "../../core/dom.js";
import { modeOf } from "../../net/modes.js";
import { isHost, isRunning } from "../../net/view.js";
import { RoundByRound } from "../../parts/event/round-by-round.js";
import { Lanes } from "../../parts/race/lanes.js";
import { askLevel } from "../../parts/levels.js";
import { isFull } from "../../parts/race/seats.js";
import { askDelays, maySetDelays } from "./settings/delays.js";
import { TeamPicker } from "./teams.js";

/** @import { Message, Seat, View } from "../../net/protocol.js" */
/** @import { Presence } from "./presence.js" */

const ROUNDS_SHOWN = 4;

export class Roster {
  series = h("section", { class: "card room-series", "aria-label": "Series" });
  #heading = h("h2");
  #presence;
  #lanes;
  #addBot;
  /** @type {TeamPicker} */
  #teams;
  #rounds;
  /** @type {Lanes | null} */
  #inDialog = null;

  /**
   * @param {Presence} presence
   * @param {AbortSignal} signal
   */
  constructor(presence, signal) {
    this.#rounds = new RoundByRound({ links: true }, signal);
    this.#presence = presence;
    this.#lanes = new Lanes((seat, view) => this.#action(seat, view));
    this.#teams = new TeamPicker(presence, (seat, view) => this.#action(seat, view));
    const addBot = (/** @type {number} */ level) => presence.send({ t: "add_bot", level });
    this.#addBot = button("Add a computer racer", () => askLevel("Add a computer racer", addBot), {
      kind: "small",
      icon: "robot",
    });
    this.element = h(
      "section",
      { class: "card room-roster", "aria-label": "Racers" },
      this.#heading,
      this.#lanes.element,
      this.#teams.element,
      this.#addBot,
    );
  }

  /** @param {View} view */
  update(view) {
    const { room } = view;
    setText(this.#heading, headingOf(view));
    this.#teams.update(view);
    this.#lanes.update(view);
    this.#inDialog?.update(view);
    this.#addBot.hidden = !isHost(view) || isRunning(room) || !modeOf(room).computers || isFull(view);
    this.#rounds.update(view, ROUNDS_SHOWN);
    const { id, played } = room.series ?? {};
    redraw(this.series, [id, Boolean(played)], () =>
      played
        ? [
            h("h2", {}, "Series"),
            this.#rounds.element,
            // In a new tab, since the next round may start by itself, and that page does not lead back here.
            id &&
              linkButton("Results page and CSV", `s/${id}`, {
                kind: "small",
                icon: "trophy",
                target: "_blank",
              }),
          ]
        : null,
    );
  }

  /** While racing, a phone shows only three lanes, and none of their buttons. */
  openInDialog() {
    const { view } = this.#presence.session;
    if (!view) return;
    this.#inDialog = new Lanes((seat, view) => this.#action(seat, view));
    this.#inDialog.update(view);
    openDialog("Racers", this.#inDialog.element).addEventListener("close", () => (this.#inDialog = null));
  }

  /**
   * @param {Seat} seat
   * @param {View} view
   */
  #action(seat, view) {
    if (seat.members) return this.#teams.joinButton(seat, view);
    if (seat.seat === view.you?.seat)
      return iconButton("pencil", "Change your name", () => this.#presence.rename());
    if (!isHost(view) || seat.left || seat.ghost) return view.you && h("span", { class: "square" });
    return iconButton("more", `Manage ${seat.name}`, () => this.#manage(seat));
  }

  /** @param {Seat} seat */
  #manage({ seat, name, player }) {
    /** @param {Message["t"]} t */
    const send = (t) => () => {
      dialog.close();
      this.#presence.send({ t, seat });
    };
    const { session } = this.#presence;
    const organises = session.view && session.view.room.organiser === session.view.you?.seat;
    const setDelay = () => (dialog.close(), askDelays(session, seat));
    const dialog = openDialog(
      name,
      session.view && maySetDelays(session.view) && button("Set head starts", setDelay, { icon: "clock" }),
      player && linkButton("See their games", `p/${player}`, { target: "_blank" }),
      this.#teams.moveButtons(seat, () => dialog.close()),
      player && button("Make host", send("hand_over"), { icon: "people" }),
      player &&
        organises &&
        h("small", { class: "muted" }, "They then host this room every time, in your place."),
      button("Remove from the room", send("kick"), { icon: "leave" }),
      player && h("small", { class: "muted" }, "Someone who is removed cannot come back, even to watch."),
    );
  }
}

/** @param {View} view */
function headingOf({ room, seats }) {
  const { ownClock, oneBoard, teams } = modeOf(room);
  const count = seats.filter((seat) => !seat.sitting_out && !seat.left).length;
  if (ownClock) return "Player";
  if (oneBoard) return room.phase === "finished" ? "Shares" : `Players (${count})`;
  return room.phase !== "waiting" ? "Standings" : teams ? "Teams" : `Racers (${count})`;
}
