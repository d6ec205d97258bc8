// Picking teams between rounds: for yourself, and as the host for anyone.

import { button } from "../../core/ui/controls.js";
import { ask, openDialog } from "../../core/ui/dialog.js";
import { h } from "../../core/dom.js";
import { modeOf } from "../../net/modes.js";
import { isHost, isRunning, ownSeat, seatAt } from "../../net/view.js";
import { Lanes } from "../../parts/race/lanes.js";
import { nextLineUp, teamName } from "../../parts/teams/teams.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Seat, View } from "../../net/protocol.js" */
/** @import { Presence } from "./presence.js" */

/** @param {View} view */
const mayPick = ({ room, you }) => modeOf(room).teams && you !== null && !isRunning(room);

export class TeamPicker {
  #shuffle = this.#shuffleButton();
  #change = button("Change teams", () => this.#openDialog(), { kind: "small", icon: "people" });
  element = h("div", { class: "row team-buttons", hidden: true }, this.#change, this.#shuffle);
  /** @type {Lanes | null} */
  #inDialog = null;
  #presence;
  #action;

  /**
   * @param {Presence} presence
   * @param {(seat: Seat, view: View) => Content} action The control at the end of a lane or a member's row.
   */
  constructor(presence, action) {
    this.#presence = presence;
    this.#action = action;
  }

  /** @param {View} view */
  update(view) {
    // The lobby's lanes are the next round's teams. Later they are the last round's standings.
    this.#change.hidden = view.room.phase === "waiting";
    this.#shuffle.hidden = !isHost(view) || !this.#change.hidden;
    this.element.hidden = !mayPick(view) || (this.#change.hidden && this.#shuffle.hidden);
    if (mayPick(view)) this.#inDialog?.update(nextLineUp(view));
    else this.#inDialog?.element.closest("dialog")?.close();
  }

  /**
   * For a team's lane. It stays once pressed, so that the keyboard keeps its place.
   * @param {Seat} team
   * @param {View} view As `byTeam` gives it.
   */
  joinButton({ seat: team, name }, view) {
    if (!mayPick(view) || view.room.phase !== "waiting") return null;
    const own = view.you?.seat === team;
    const join = () => own || this.#presence.send({ t: "team", team });
    const look = { kind: "small join-team", "aria-label": `Join ${name}`, "aria-pressed": `${own}` };
    return button("Join", join, look);
  }

  /**
   * For the host's dialog on one seat.
   * @param {number} seat
   * @param {() => void} chosen
   */
  moveButtons(seat, chosen) {
    const { view } = this.#presence.session;
    if (!view || !mayPick(view)) return null;
    /** @param {number} team */
    const move = (team) => () => (chosen(), this.#presence.send({ t: "team", team, seat }));
    const others = [...Array(view.room.teams).keys()].filter((team) => team !== seatAt(view, seat)?.team);
    return others.map((team) => button(`Move to ${teamName(team)}`, move(team), { icon: "arrow" }));
  }

  #shuffleButton() {
    const shuffle = async () => {
      const series = this.#presence.session.view?.room.series;
      const warning = h("p", {}, "New teams start the series again.");
      const underWay = series?.played && !series.over;
      if (underWay && !(await ask({ title: "Shuffle the teams?", action: "Shuffle" }, warning))) return;
      await this.#presence.send({ t: "shuffle_teams" });
    };
    return button("Shuffle teams", shuffle, { kind: "small", icon: "refresh" });
  }

  #openDialog() {
    const { view } = this.#presence.session;
    if (!view || !ownSeat(view)) return;
    this.#inDialog = new Lanes(this.#action);
    this.#inDialog.update(nextLineUp(view));
    const note = view.room.series && h("small", { class: "muted" }, "A series’ score stays with the team.");
    const shuffle = isHost(view) && this.#shuffleButton();
    const dialog = openDialog("Teams for the next round", this.#inDialog.element, note, shuffle);
    dialog.addEventListener("close", () => (this.#inDialog = null));
  }
}
