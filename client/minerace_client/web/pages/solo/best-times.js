// A player's best time on each board. The server knows those that were ranked and those of instant practice,
// which stand apart, from any device. This browser adds those on custom sizes, which no leaderboard takes.

import { api } from "../../core/api.js";
import { asRefusal } from "../../core/refusal.js";
import { load, save } from "../../core/storage.js";
import { boardOf } from "../../net/view.js";
import { keyOf } from "./saved-boards.js";

/** @import { Room, Seat } from "../../net/protocol.js" */
/** @import { Slot } from "./saved-boards.js" */
/** @typedef {{time_ms: number, game: string, player?: string, beat_ms?: number}} Time `beat_ms` was the best before. */
/** @typedef {{best: boolean, gapMs: number | null}} Comparison The gap is to the best of the other games. */

const KEPT_HERE = ["custom_board", "instant"];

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
    // If either fails, those that the browser remembers will do.
    const ask = (/** @type {string} */ part) =>
      api(`players/${this.#player}${part}`, signal).catch(asRefusal);
    const [{ records = [] }, { instant = [] }] = await Promise.all([ask(""), ask("/stats")]);
    for (const record of records) this.#keep(keyOf(record), record);
    // The statistics do not say which game it was.
    for (const { best, ...slot } of instant)
      if (best) this.#keep(tableOf(slot, true), { time_ms: best.time_ms, game: "" });
    this.#complete = true;
  }

  /** @type {(slot: Slot, instant: boolean) => Time | undefined} */
  of(slot, instant) {
    return stored()[`${this.#player}/${tableOf(slot, instant)}`];
  }

  /**
   * Keep this game's time if it is an unassisted win on a secret board, and the best so far.
   * @param {Room} room
   * @param {Seat} seat
   * @returns {Comparison | null} Null unless this is a win that can be compared with a best.
   */
  record(room, { status, assisted, time_ms, ranked, unranked }) {
    if (status !== "won" || !room.game || time_ms === null || room.from) return null;
    // The server says whether a time is ranked a moment after the win. An older one never does.
    if (room.preset && ranked === null && !unranked) return null;
    const { known, chosen = known, instant = false } = room;
    const slot = { board: boardOf(room), no_guess: room.no_guess };
    // The leaderboard's time, which counts pauses, is the one that other devices will hear of.
    const time = { time_ms: ranked?.time_ms ?? time_ms, game: room.game };
    if (!assisted && !chosen && (!unranked || KEPT_HERE.includes(unranked)))
      this.#keep(tableOf(slot, instant), time);
    const held = this.of(slot, instant);
    if (!this.#complete || !held) return null;
    const best = held.game === room.game;
    const otherMs = best ? held.beat_ms : held.time_ms;
    return { best, gapMs: otherMs === undefined ? null : time.time_ms - otherMs };
  }

  /** @type {(key: string, time: Time) => void} */
  #keep(key, time) {
    const own = `${this.#player}/${key}`;
    const beat_ms = stored()[own]?.time_ms;
    if (time.time_ms < (beat_ms ?? Infinity))
      save("best_times", { ...stored(), [own]: { ...this.#signed(time), beat_ms } });
  }

  /** @param {Time} time */
  #signed({ time_ms, game }) {
    return { time_ms, game, player: this.#player };
  }
}

/** @type {(slot: Slot, instant: boolean) => string} */
const tableOf = (slot, instant) => keyOf(slot) + (instant ? " instant" : "");

/** @returns {Record<string, Time>} */
const stored = () => load("best_times") ?? {};
