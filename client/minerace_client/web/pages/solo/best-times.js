// A player's best time on each board. The server knows those that were ranked, from any device.
// This browser adds those that no leaderboard takes, such as on custom sizes.

import { api } from "../../core/api.js";
import { asRefusal } from "../../core/refusal.js";
import { load, save } from "../../core/storage.js";
import { boardOf } from "../../net/view.js";
import { keyOf } from "./saved-boards.js";

/** @import { Room, Seat } from "../../net/protocol.js" */
/** @import { Slot } from "./saved-boards.js" */
/** @typedef {{time_ms: number, game: string, player?: string}} Time */

export class BestTimes {
  /** Whether the server has been asked. Until then a win cannot be called the best. */
  #complete = false;
  #player;

  /** @param {string} player */
  constructor(player) {
    this.#player = player;
    // The first release kept one set of times for the browser. They go to the first player who comes.
    for (const [key, time] of Object.entries(stored())) {
      if (time.player) continue;
      save("best_times", { ...stored(), [key]: this.#signed(time) });
      this.#keep(key, time);
    }
  }

  /** @param {AbortSignal} signal */
  async fetch(signal) {
    try {
      const { records } = await api(`players/${this.#player}`, signal);
      for (const record of records) this.#keep(keyOf(record), record);
    } catch (error) {
      // Those that the browser remembers will do.
      asRefusal(error);
    }
    this.#complete = true;
  }

  /** @type {(slot: Slot) => Time | undefined} */
  of(slot) {
    return stored()[`${this.#player}/${keyOf(slot)}`];
  }

  /**
   * Keep this game's time if it is an unassisted win on a secret board, and the best so far.
   * @param {Room} room
   * @param {Seat} seat
   * @returns {boolean} Whether this game holds the best time.
   */
  record(room, { status, assisted, time_ms, ranked, unranked }) {
    if (status !== "won" || !room.game || time_ms === null) return false;
    if (assisted || room.known || (unranked && unranked !== "custom_board")) return false;
    // The server says whether a time is ranked a moment after the win. An older one never does.
    if (room.preset && ranked === null) return false;
    const slot = { board: boardOf(room), no_guess: room.no_guess };
    // The leaderboard's time, which counts pauses, is the one that other devices will hear of.
    this.#keep(keyOf(slot), { time_ms: ranked?.time_ms ?? time_ms, game: room.game });
    return this.#complete && this.of(slot)?.game === room.game;
  }

  /** @type {(key: string, time: Time) => void} */
  #keep(key, time) {
    const own = `${this.#player}/${key}`;
    if (time.time_ms < (stored()[own]?.time_ms ?? Infinity))
      save("best_times", { ...stored(), [own]: this.#signed(time) });
  }

  /** @param {Time} time */
  #signed({ time_ms, game }) {
    return { time_ms, game, player: this.#player };
  }
}

/** @returns {Record<string, Time>} */
const stored = () => load("best_times") ?? {};
