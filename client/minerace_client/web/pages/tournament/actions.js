// What a visitor can do about a tournament: enter, withdraw, watch, and as its organiser start or cancel it.

import { button, field, linkButton, toggle } from "../../core/ui/controls.js";
import { ask, form } from "../../core/ui/dialog.js";
import { h, redraw } from "../../core/dom.js";
import { plural, spanText } from "../../core/format.js";
import { prefer, preferences } from "../../core/preferences.js";
import { ownPlayer } from "../../net/following.js";
import { entrantOf, isStillIn, liveMatches } from "../../net/tournaments.js";
import { askToWithdraw } from "../../parts/tournament/withdrawing.js";
import { NameField } from "./name-field.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Tournament } from "../../net/tournaments.js" */
/** @import { Situation } from "../../parts/tournament/situation.js" */
/** @import { Live } from "./overview.js" */

export class Actions {
  // Apart from the buttons, so that a name that is being typed outlasts other people's entries.
  #entry = h("div", { class: "stack" });
  #buttons = h("div", { class: "row" });
  element = h("div", { class: "stack tournament-actions" }, this.#buttons, this.#entry);
  #live;

  /** @param {Live | null} live */
  constructor(live) {
    this.#live = live;
  }

  /**
   * @param {Tournament} tournament
   * @param {Situation} said
   */
  update(tournament, { watch }) {
    const live = this.#live;
    if (!live || tournament.phase === "finished") {
      redraw(this.#entry, null, () => null);
      return redraw(this.#buttons, null, () => linkButton("New tournament", "t", { icon: "trophy" }));
    }
    // Until the link has answered, it is not known who the visitor is, or whether they hold the invite.
    if (!live.following.tournament) return;
    const { phase, organiser, standings, capacity } = tournament;
    const entered = isStillIn(tournament, ownPlayer());
    const organises = organiser.player === ownPlayer();
    const full = standings.length >= capacity;
    redraw(this.#entry, [entered, phase, full, live.following.invite], () =>
      entered ? entrantNotes(tournament) : phase === "waiting" && entryForm(live, full),
    );
    const enough = standings.length >= 2;
    // Another tab or device may be the one that was taken to it.
    const own = liveMatches(tournament).find((it) => it.players.includes(ownPlayer() ?? ""))?.room;
    const elsewhere = own !== live.session.view?.room.id && own;
    redraw(this.#buttons, [phase, entered, organises, enough, watch?.room, elsewhere], () => [
      elsewhere && linkButton("Play here", `r/${elsewhere}`, { kind: "primary", icon: "flag" }),
      organises && phase === "waiting" && startButton(live, enough),
      watch?.room && linkButton("Watch their match", `r/${watch.room}`, { kind: "primary", icon: "eye" }),
      entered && button("Withdraw", () => withdraw(live), { icon: "leave" }),
      organises && button("Cancel tournament", () => cancel(live, tournament.id), { icon: "close" }),
      organises &&
        phase === "waiting" &&
        !enough &&
        h("small", { class: "muted whole-line" }, "It takes two players to start."),
    ]);
  }
}

/** @type {(live: Live, full: boolean) => Content} */
function entryForm({ following }, full) {
  if (full) return h("p", { class: "notice" }, "It is full. A place opens if someone withdraws.");
  if (!following.invite)
    return h("p", { class: "notice" }, "To enter, ask the organiser for the invite link.");
  const name = new NameField();
  const enter = async () => (await name.save(), following.enter());
  return form(
    enter,
    name.element,
    button("Enter the tournament", null, { kind: "primary large", icon: "flag" }),
  );
}

/** @param {Tournament} tournament */
function entrantNotes({ no_show_ms }) {
  const stay = `Keep this tab open, and it takes you to each game. A match waits ${spanText(no_show_ms)} for an absent player.`;
  const chime = toggle(preferences().chime, (chime) => prefer({ chime }));
  return [h("small", { class: "muted" }, stay), field("Chime if this tab is hidden", chime)];
}

/** @type {(live: Live, enough: boolean) => HTMLElement} */
function startButton({ session, following }, enough) {
  function start() {
    const { id = "", standings = [] } = following.tournament ?? {};
    const submit = () => session.link.request({ t: "start_tournament", tournament: id });
    const title = `Start with ${plural(standings.length, "player")}?`;
    ask({ title, action: "Start", submit }, h("p", {}, "Nobody can enter afterwards."));
  }
  return button("Start tournament", start, { kind: "primary", icon: "flag", disabled: !enough });
}

/** @param {Live} live */
function withdraw({ session, following: { tournament } }) {
  const own = tournament && entrantOf(tournament, ownPlayer());
  if (own) askToWithdraw(session.link, tournament, own);
}

/** @type {(live: Live, id: string) => void} */
function cancel({ session }, id) {
  const submit = () => session.link.request({ t: "cancel_tournament", tournament: id });
  const cost = "Games that are running stop. The results so far are kept, and it cannot be taken up again.";
  ask({ title: "End the tournament without a winner?", action: "End it", submit }, h("p", {}, cost));
}
