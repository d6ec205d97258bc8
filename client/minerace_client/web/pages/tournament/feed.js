// One running match on the big screen.

import { h, redraw } from "../../core/dom.js";
import { asRefusal } from "../../core/refusal.js";
import { oncePerFrame } from "../../core/timers.js";
import { inRound } from "../../net/view.js";
import { Gallery } from "../../parts/race/gallery.js";
import { Timing } from "../../parts/race/timing.js";
import { resultWords } from "../../parts/results/result-words.js";
import { measureHeight } from "../../parts/screen/measure.js";
import { matchName } from "../../parts/tournament/words.js";
import { playerName } from "../../parts/racer.js";

/** @import { View } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

// Long enough to read a result.
const LINGER_MS = 5000;
const RETRY_MS = 2000;

export class Feed {
  #words = h("div", { class: "feed-words" });
  #boards = h("div", { class: "screen-boards", inert: true });
  element = h("div", { class: "feed", hidden: true }, this.#words, this.#boards);
  /** @type {string | null} The room on show, or asked for. */
  room = null;
  #heldUntil = 0;
  #session;
  #gallery;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    this.#session = session;
    this.#gallery = new Gallery(signal);
    this.#boards.append(this.#gallery.element);
    this.element.append(new Timing(session, signal).countdown);
    measureHeight(this.#boards, signal);
    session.changed.on(oncePerFrame(() => this.#draw()));
    session.left.on(() => this.#rest());
  }

  /**
   * Stay with a match until it is decided, and then take another. One that waits for a player gives way sooner.
   * @param {string[]} rooms Of the running matches that no other feed shows.
   */
  choose(rooms) {
    const now = performance.now();
    const index = rooms.indexOf(this.room ?? "");
    const { id, phase } = this.#session.view?.room ?? {};
    const unplayed = id === this.room && phase === "waiting";
    if (index >= 0 && !unplayed && id === this.room) this.#heldUntil = now + LINGER_MS;
    if (now < this.#heldUntil) return;
    const next = rooms[(index + 1) % rooms.length] ?? null;
    if (next === this.room) return;
    this.room = next;
    if (!this.room) return this.#draw();
    this.#heldUntil = now + RETRY_MS;
    this.#session.enter({ t: "watch", room: this.room }).catch((error) => asRefusal(error) && this.#rest());
  }

  #rest() {
    this.room = null;
    this.#heldUntil = performance.now() + RETRY_MS;
    this.#draw();
  }

  #draw() {
    const { view } = this.#session;
    this.element.hidden = !view || !this.room;
    if (!view) return;
    const { room, seats } = view;
    this.element.dataset.phase = room.phase;
    this.#gallery.update(room, seats.filter(inRound));
    const facts = [
      room.id,
      room.phase,
      room.game,
      room.match?.decided,
      seats.map((it) => [it.name, it.score, it.online]),
    ];
    redraw(this.#words, facts, () => words(view));
  }
}

/** @param {View} view */
function words(view) {
  const { room, seats } = view;
  const [first, second] = seats;
  const absent = seats.filter((it) => !it.online).length;

  return [
    h(
      "h2",
      {},
      playerName(first.name),
      h("span", {}, `${first.score}–${second.score}`),
      playerName(second.name),
    ),
    h(
      "p",
      { class: "muted" },
      room.match && matchName(room.match.round, room.match.rounds),
      room.phase === "waiting" &&
        absent > 0 &&
        ` · Waiting for ${absent > 1 ? "both players" : "one player"}`,
      room.phase === "finished" && ` · Game ${room.round}: ${resultWords(view)[0]}`,
    ),
  ];
}
