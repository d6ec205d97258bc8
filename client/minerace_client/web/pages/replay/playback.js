// Where the replay stands: one clock for all racers, and the racer whose moves are stepped through.

import { Emitter } from "../../core/emitter.js";

/** @import { Judgement, Pause } from "../../net/games.js" */
/** @import { Run } from "./run.js" */

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
// A hidden tab draws no frames, and should come back where it was left.
const LONGEST_FRAME_MS = 250;

export class Playback {
  ms = 0;
  speed = 1;
  playing = false;
  /** @type {Judgement | Pause | null} The reviewed move that the replay has stopped just before. */
  moment = null;
  changed = new Emitter();
  #frame = 0;

  /**
   * @param {Run[]} runs From first to last.
   * @param {Run} focus
   * @param {AbortSignal} signal
   */
  constructor(runs, focus, signal) {
    this.runs = runs;
    this.focus = focus;
    this.durationMs = Math.max(...runs.map((run) => run.racer.time_ms));
    signal.addEventListener("abort", () => cancelAnimationFrame(this.#frame));
  }

  /**
   * @param {number} ms
   * @param {number} [step] Of the racer in focus.
   * @param {Playback["moment"]} [moment]
   */
  seek(ms, step, moment = null) {
    this.ms = Math.max(0, Math.min(this.durationMs, ms));
    this.moment = moment;
    for (const run of this.runs) run.wind(this.ms, run === this.focus ? step : undefined);
    this.changed.emit(undefined);
  }

  /** @param {number} count Moves of the racer in focus. Negative goes back. */
  stepBy(count) {
    const { moves } = this.focus.racer;
    const step = Math.max(this.focus.firstStep, this.focus.step + count);
    this.pause();
    if (step > moves.length) this.seek(this.durationMs);
    else this.seek(moves[step - 1]?.[0] ?? 0, step);
  }

  /** @param {Judgement | Pause} moment */
  stopBefore(moment) {
    this.pause();
    this.seek(this.focus.racer.moves[moment.step][0], moment.step, moment);
  }

  /** @param {Run} run */
  focusOn(run) {
    this.focus = run;
    this.seek(this.ms);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.changed.emit(undefined);
  }

  toggle() {
    if (this.playing) return this.pause();
    this.playing = true;
    this.seek(this.ms < this.durationMs ? this.ms : 0);
    this.#advance(performance.now());
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
    this.changed.emit(undefined);
  }

  /** @param {number} since */
  #advance(since) {
    this.#frame = requestAnimationFrame(() => {
      const now = performance.now();
      this.seek(this.ms + Math.min(now - since, LONGEST_FRAME_MS) * this.speed);
      if (this.ms < this.durationMs) this.#advance(now);
      else this.pause();
    });
  }
}
