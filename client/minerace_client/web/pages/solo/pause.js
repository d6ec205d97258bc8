// Keeps the server's pause in step with the player's wish, across hidden tabs and lost connections.

import { Emitter } from "../../core/emitter.js";
import { asRefusal } from "../../core/refusal.js";
import { delay } from "../../core/timers.js";

/** @import { Session } from "../../net/session.js" */

export class Pause {
  /** Whether the player asked for it. A pause for a hidden tab or a lost link ends by itself. */
  asked = false;
  /** Set while the page changes boards, when it cannot know whose wish applies. */
  suspended = false;
  changed = new Emitter();

  #session;
  #sending = false;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    this.#session = session;
    session.changed.on(() => this.#reconcile());
    session.outbox.changed.on(() => this.#reconcile());
    session.link.changed.on(() => this.changed.emit(undefined));
    document.addEventListener("visibilitychange", () => this.#reconcile(), { signal });
  }

  /** Whether there is a clock to stop. */
  get possible() {
    const room = this.#session.view?.room;
    return room !== undefined && room.phase !== "finished" && room.starts_at !== null;
  }

  /** Whether the clock stands, or is about to, for any reason. The grid must then be out of sight. */
  get standing() {
    const { view, live } = this.#session;
    return this.possible && (this.asked || this.#sending || !live || view?.room.phase === "paused");
  }

  /** @param {boolean} asked */
  set(asked) {
    this.asked = asked;
    this.#reconcile();
    this.changed.emit(undefined);
  }

  async #reconcile() {
    const { view, outbox, link, live } = this.#session;
    if (this.suspended || this.#sending || !live || !this.possible) return;
    // Moves made before the pause must get in first.
    const on = (this.asked || document.hidden) && !outbox.moves.length;
    if (on === (view?.room.phase === "paused")) return;
    this.#sending = true;
    try {
      await link.request({ t: "pause", on });
    } catch (error) {
      await delay(asRefusal(error).retryMs);
    }
    this.#sending = false;
    this.#reconcile();
    this.changed.emit(undefined);
  }
}
