// The main part of the room page: the lobby, or your board, or everyone else's.

import { card } from "../../core/ui/controls.js";
import { h, redraw } from "../../core/dom.js";
import { boardText } from "../../core/format.js";
import { announce } from "../../core/ui/notices.js";
import { modeOf } from "../../net/modes.js";
import { canStillMove, inRound, isRunning, ownSeat } from "../../net/view.js";
import { Gallery } from "../../parts/race/gallery.js";
import { invitePanel } from "../../parts/invite.js";
import { roundText } from "../../parts/results/places.js";
import { resultWords } from "../../parts/results/result-words.js";
import { byTeam } from "../../parts/teams/teams.js";
import { Timing } from "../../parts/race/timing.js";
import { LossReview } from "../../play/loss-review.js";
import { SharedPlay } from "../../play/shared/play.js";

/** @import { Seat, View } from "../../net/protocol.js" */
/** @import { Presence } from "./presence.js" */

export class Stage {
  #invite = h("section", { class: "card room-invite", "aria-label": "Invite" });
  #moment = "";
  #presence;
  #settings;
  #play;
  #gallery;
  #timing;

  /**
   * @param {Presence} presence
   * @param {HTMLElement} settings
   * @param {AbortSignal} signal
   */
  constructor(presence, settings, signal) {
    this.#presence = presence;
    this.#settings = card("Settings", settings);
    this.#timing = new Timing(presence.session, signal);
    this.#play = new SharedPlay(presence.session, signal, { middle: this.#timing.deadline });
    this.#play.board.grid.dataset.input = "mouse";
    this.#gallery = new Gallery(signal);
    this.review = new LossReview(this.#play.board, signal);
    this.roundClock = this.#timing.roundClock;
    this.element = h(
      "div",
      { class: "room-stage" },
      this.#invite,
      this.#settings,
      this.#play.element,
      this.#gallery.element,
    );
  }

  /** @param {View} view */
  update(view) {
    const { room } = view;
    const seat = ownSeat(view);
    const lobby = room.phase === "waiting";
    const racer = !lobby && seat && inRound(seat) && modeOf(room).race ? seat : undefined;
    const invite = lobby && modeOf(room).invites && this.#presence.invite;
    const lasting = Boolean(room.title);
    redraw(
      this.#invite,
      [invite, lasting],
      () => invite && [h("h2", {}, "Invite a friend"), invitePanel(invite, { lasting })],
    );
    this.#settings.hidden = !lobby;
    this.#play.element.hidden = !racer;
    this.roundClock.hidden = Boolean(racer);
    const field = byTeam(view);
    const own = racer && ownSeat(field);
    const others = lobby || canStillMove(racer) ? [] : field.seats.filter((it) => it !== own && inRound(it));
    this.#gallery.element.hidden = others.length === 0;
    this.#gallery.update(room, others);
    this.review.update(room, modeOf(room).sealed ? undefined : racer);
    const under = racer ? this.#play.board.viewport.frame : this.#gallery.element;
    if (this.#timing.countdown.parentElement !== under) under.append(this.#timing.countdown);
    // For a racer with a delay, the round starts when their board opens.
    const moment = `${room.round}/${racer?.opens_at ? "countdown" : room.phase}/${Boolean(racer)}`;
    if (moment !== this.#moment) this.#mark(view, racer);
    this.#moment = moment;
  }

  /**
   * The round or its phase has changed, or the visitor has joined it.
   * @param {View} view
   * @param {Seat | undefined} racer
   */
  #mark(view, racer) {
    const { room } = view;
    if (room.phase === "finished") announce(resultWords(view, racer).join(". "));
    if (room.phase === "countdown") announce(`${roundText(room)} is starting. ${boardText(room)}.`);
    if (!racer) return;
    this.#play.draw();
    if (!isRunning(room)) return;
    // Nothing may stand between a racer and the start, but a half-typed name or message is not lost.
    const { board } = this.#play;
    for (const dialog of document.querySelectorAll("dialog")) {
      if (dialog.querySelector(".new-name")) dialog.addEventListener("close", () => board.focus());
      else dialog.close();
    }
    const focused = document.activeElement;
    if (!(focused instanceof HTMLInputElement && focused.closest(".room-chat") && focused.value))
      board.focus();
    if (!this.#moment.startsWith(`${room.round}/`)) scrollTo(0, 0);
    // Once the rest of the page has changed for the round.
    requestAnimationFrame(() => this.#play.scrollIntoView());
    if (room.phase === "playing" && !racer.opens_at && room.start !== null) {
      board.pointAt(room.start);
      announce("Go!");
    }
  }
}
