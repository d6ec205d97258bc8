// Chooses the game that is on air, and when to leave it.

import { api } from "../../core/api.js";
import { Emitter } from "../../core/emitter.js";
import { asRefusal } from "../../core/refusal.js";
import { every } from "../../core/timers.js";
import { modeOf } from "../../net/modes.js";
import { Session } from "../../net/session.js";
import { isRunning } from "../../net/view.js";

/** @import { Room } from "../../net/protocol.js" */

const LOOK_EVERY_MS = 1500;
const RESULT_MS = 5000;
const DULL_MS = 30_000;
const ROOMS_ASKED = 50;

export class Director {
  /** @type {string | null} Why the live games are unknown, or "" once they are known. Null at first. */
  problem = null;
  /** @type {Room[]} The games that could be on air, the most interesting first. */
  live = [];
  changed = new Emitter();
  #signal;
  #looking = false;
  #stirredAt = 0;
  #state = "";
  /** @type {string | undefined} The room that the viewer skipped to. */
  #picked;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    this.session = new Session(signal);
    this.session.changed.on(() => this.#note());
    this.session.left.on(() => this.changed.emit(undefined));
    every(LOOK_EVERY_MS, () => this.#look(), signal);
    this.#look();
  }

  /** The game after this one, going round by id: an order by interest shifts, and some would never come up. */
  get next() {
    const id = this.session.view?.room.id ?? "";
    const others = this.live.filter((room) => room.id !== id).sort((a, b) => (a.id < b.id ? -1 : 1));
    return others.find((room) => room.id > id) ?? others.at(0);
  }

  skip() {
    this.#picked = this.next?.id;
    return this.#cutTo(this.next);
  }

  /** @param {Room | undefined} room */
  async #cutTo(room) {
    if (!room) return;
    // The list may be two seconds old. If that room has closed or shut out watchers, the next look mends it.
    await this.session.enter({ t: "watch", room: room.id }).catch(asRefusal);
  }

  #note() {
    const { view } = this.session;
    if (!view) return;
    const { id, round, phase } = view.room;
    const state = JSON.stringify([id, round, phase, view.seats.map((seat) => seat.progress)]);
    if (state !== this.#state) this.#stirredAt = performance.now();
    this.#state = state;
    this.changed.emit(undefined);
  }

  async #look() {
    if (this.#looking) return;
    this.#looking = true;
    try {
      /** @type {{rooms: (Room & {interest: number})[]}} */
      const { rooms } = await api(`rooms?limit=${ROOMS_ASKED}`, this.#signal);
      this.live = rooms.filter((room) => room.spectators !== "off" && isRunning(room) && begun(room));
      if (this.session.link.state === "online") await this.#decide();
      this.problem = "";
    } catch (error) {
      this.problem = asRefusal(error).message;
    }
    this.#looking = false;
    this.changed.emit(undefined);
  }

  async #decide() {
    const room = this.session.view?.room;
    const best = this.live.find((other) => other.id !== room?.id);
    if (!room) return this.#cutTo(best);
    const stillMs = performance.now() - this.#stirredAt;
    const onAir = isRunning(room) && this.live.some((other) => other.id === room.id);
    // A solo game has no deadline, so it only fills the time until there is a race.
    const outshone = !modeOf(room).race && best && modeOf(best).race && room.id !== this.#picked;
    if (onAir) return outshone || stillMs > DULL_MS ? this.#cutTo(best) : undefined;
    if (stillMs < RESULT_MS) return;
    return best ? this.#cutTo(best) : this.session.leave();
  }
}

/**
 * A solo room is `playing` from the start, and is of no more interest than a lobby until its first reveal.
 * @param {{interest: number}} room
 */
const begun = ({ interest }) => interest > 1;
