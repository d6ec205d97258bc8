// One racer's recorded game, which can be wound to any move.

import { allCovered, HIT_MINE } from "../../board/cells.js";
import { seconds } from "../../core/format.js";
import { minesFreeze } from "../../net/modes.js";
import { delayText } from "../../parts/event/delays.js";
import { racerColour, stoppedText } from "../../parts/racer.js";

/** @import { Game, Racer } from "../../net/games.js" */
/** @import { Marker } from "../../parts/teams/markers.js" */
/** @typedef {[cell: number, value: number][]} Changes */
/** @typedef {{steps: {set: Changes, progress: number, solved_bbbv: number}[], final: Changes}} Recording */

const FREEZE_MS = 10_000;

export class Run {
  /** How many moves have been made. */
  step = 0;
  /** Whether the racer's clock has stopped, which exposes a lost board. */
  over = false;
  #game;
  #final;
  #hits;

  /**
   * @param {Game} game
   * @param {Racer} racer
   * @param {Recording} recording
   */
  constructor(game, racer, { steps, final }) {
    this.racer = racer;
    this.steps = steps;
    this.colour = racerColour(racer.team ?? racer.seat);
    /** Those before it only set up the position that the game was played on from. */
    this.firstStep = game.from?.moves ?? 0;
    this.cells = allCovered(game);
    this.#game = game;
    this.#final = final;
    this.#hits = steps.flatMap(({ set }, step) => (set.some(([, value]) => value === HIT_MINE) ? step : []));
    // An older game does not say what stopped a racer, but a mine shows in the moves.
    const fatal = !minesFreeze(game) && this.#hits.includes(steps.length - 1);
    /** How the run ended. */
    this.ending =
      racer.status === "won"
        ? seconds(racer.time_ms)
        : stoppedText(racer.stopped ?? (fatal ? "mine" : null), racer.progress);
  }

  get progress() {
    return this.steps[this.step - 1]?.progress ?? 0;
  }

  /**
   * How many moves had been made by this time.
   * @param {number} ms
   */
  stepAt(ms) {
    const { moves } = this.racer;
    let [low, high] = [0, moves.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (moves[middle][0] <= ms) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** @param {number} ms */
  progressAt(ms) {
    return this.steps[this.stepAt(ms) - 1]?.progress ?? 0;
  }

  /**
   * @param {number} ms
   * @param {number} [step] Tells apart moves that share a millisecond.
   */
  wind(ms, step = this.stepAt(ms)) {
    const over = step === this.steps.length && ms >= this.racer.time_ms;
    if (step === this.step && over === this.over) return;
    // Even the longest game plays from its start within a frame or two, so nothing is kept for going back.
    if (step < this.step || this.over) {
      this.cells = allCovered(this.#game);
      this.step = 0;
    }
    for (; this.step < step; this.step++) this.#apply(this.steps[this.step].set);
    if (over) this.#apply(this.#final);
    this.over = over;
  }

  /**
   * Where the racer stands, once wound to this time.
   * @param {number} ms
   * @returns {{status: string, text: string}}
   */
  standing(ms) {
    const { status, moves, delay_ms } = this.racer;
    const progress = `${this.progress}%`;
    if (this.over) return { status, text: this.ending };
    if (delay_ms && ms < delay_ms) return { status: "playing", text: `Waits ${delayText(delay_ms)}` };
    const hit = minesFreeze(this.#game) ? this.#hits.findLast((step) => step < this.step) : undefined;
    // On a shared board only the one who hit it is frozen: see `markers`.
    const frozen = !this.racer.members && hit !== undefined && ms < moves[hit][0] + FREEZE_MS;
    return frozen
      ? { status: "frozen", text: `Frozen · ${progress}` }
      : { status: "playing", text: progress };
  }

  /**
   * Where each of a team last moved, once wound to this time.
   * @param {number} ms
   */
  markers(ms) {
    const { moves, members = [] } = this.racer;
    /** @type {Map<number, Marker>} */
    const markers = new Map();
    // The first move is the shared opening, which is nobody's.
    for (let step = this.step - 1; step > 0 && markers.size < members.length; step--) {
      const [at, , cell, seat] = moves[step];
      if (cell === null || seat === undefined || markers.has(seat)) continue;
      const frozen = minesFreeze(this.#game) && this.#hits.includes(step) && ms < at + FREEZE_MS;
      markers.set(seat, { seat, cell, kind: frozen ? "stopped" : "working" });
    }
    return [...markers.values()].sort((a, b) => a.seat - b.seat);
  }

  /** @param {Changes} changes */
  #apply(changes) {
    for (const [cell, value] of changes) this.cells[cell] = value;
  }
}
