// The countdown and the round's clock, both by the server's time.

import { h, setText } from "../../core/dom.js";
import { remaining } from "../../core/format.js";
import { announce } from "../../core/ui/notices.js";
import { sound } from "../../core/ui/sounds.js";
import { every } from "../../core/timers.js";
import { modeOf } from "../../net/modes.js";
import { elapsedMs } from "../../net/view.js";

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
    const untilStart = Math.ceil(((room.starts_at ?? now) - now) / 1000);
    this.#countTo(room.phase === "countdown" ? Math.max(0, untilStart) : null);
    const playing = room.phase === "playing";
    const leftMs = playing && room.ends_at !== null ? room.ends_at - now : null;
    const left = leftMs === null ? "" : `${remaining(leftMs)} left`;
    const elapsed = `${Math.floor(elapsedMs(room, modeOf(room).ownClock ? seats[0] : undefined, now) / 1000)} s`;
    setText(this.deadline, left);
    setText(this.roundClock, playing ? [elapsed, left].filter(Boolean).join(" · ") : "");
    const hurry = leftMs !== null && leftMs <= HURRY_MS;
    if (hurry && !this.deadline.classList.contains("hurry"))
      announce(`${Math.ceil(leftMs / 1000)} seconds left.`);
    this.deadline.classList.toggle("hurry", hurry);
  }

  /** @param {number | null} count */
  #countTo(count) {
    if (count === this.#count) return;
    this.#count = count;
    this.countdown.hidden = count === null;
    if (count === null) return;
    // A new element for each number, so that its animation plays.
    this.countdown.replaceChildren(h("b", {}, count || "Go"));
    if (count > BEEPS) return;
    sound(count ? "count" : "go");
    if (count) announce(`${count}`);
  }
}
