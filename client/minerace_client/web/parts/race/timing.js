// The countdown and the round's clock, both by the server's time.

import { fill, h, setText } from "../../core/dom.js";
import { remaining, spanText } from "../../core/format.js";
import { announce } from "../../core/ui/notices.js";
import { sound } from "../../core/ui/sounds.js";
import { every } from "../../core/timers.js";
import { modeOf } from "../../net/modes.js";
import { elapsedMs, ownSeat } from "../../net/view.js";
import { delayText } from "../event/delays.js";

/** @import { Session } from "../../net/session.js" */

const TICK_MS = 50;
const HURRY_MS = 60_000;
const BEEPS = 3;

export class Timing {
  countdown = h("div", { class: "countdown", hidden: true, "aria-hidden": "true" });
  /** For a racer, who has a clock of their own. */
  deadline = h("span", { class: "deadline" });
  /** For a watcher. */
  roundClock = h("span", { class: "deadline" });
  #session;
  /** @type {number | null} */
  #count = null;
  #endsAt = 0;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    this.#session = session;
    session.changed.on(() => this.#tick());
    every(TICK_MS, () => this.#tick(), signal);
  }

  #tick() {
    const { view, link } = this.#session;
    if (!view) return;
    const { room, seats } = view;
    const now = link.clock.now();
    const own = ownSeat(view);
    const startsAt = own?.opens_at ?? (room.phase === "countdown" ? (room.starts_at ?? now) : null);
    const count = startsAt === null ? null : Math.max(0, Math.ceil((startsAt - now) / 1000));
    this.#countTo(count, own?.opens_at ? own.round_delay_ms : 0);
    const playing = room.phase === "playing";
    const leftMs = playing && room.ends_at !== null ? room.ends_at - now : null;
    const left = leftMs === null ? "" : `${remaining(leftMs)} left`;
    const elapsed = `${Math.floor(elapsedMs(room, modeOf(room).ownClock ? seats[0] : undefined, now) / 1000)} s`;
    setText(this.deadline, left);
    setText(this.roundClock, playing ? [elapsed, left].filter(Boolean).join(" · ") : "");
    const hurry = leftMs !== null && leftMs <= HURRY_MS;
    // The first clear brings the end forward, by as much as the host has chosen.
    const cutOff = leftMs !== null && Number(room.ends_at) < this.#endsAt;
    this.#endsAt = playing ? (room.ends_at ?? 0) : 0;
    if (cutOff || (hurry && !this.deadline.classList.contains("hurry")))
      announce(`${spanText(Math.round(leftMs / 1000) * 1000)} left.`);
    this.deadline.classList.toggle("hurry", hurry);
  }

  /**
   * @param {number | null} count
   * @param {number | null | undefined} delayMs The racer's own, which the count includes.
   */
  #countTo(count, delayMs) {
    if (count === this.#count) return;
    this.#count = count;
    this.countdown.hidden = count === null;
    if (count === null) return;
    // A new element for each number, so that its animation plays.
    fill(
      this.countdown,
      h("b", { class: count > 99 && "long" }, count || "Go"),
      delayMs ? h("p", {}, `Your board opens ${delayText(delayMs)} after the start`) : null,
    );
    if (count > BEEPS) return;
    sound(count ? "count" : "go");
    if (count) announce(`${count}`);
  }
}
