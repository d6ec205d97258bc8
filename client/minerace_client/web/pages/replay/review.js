// The review of the racer in focus: how it ended, the verdict on each move, and the longest pauses.

import { button, field, toggle } from "../../core/ui/controls.js";
import { fill, h } from "../../core/dom.js";
import { capitalised, seconds } from "../../core/format.js";
import { asRefusal } from "../../core/refusal.js";
import { empty, loading } from "../../core/ui/states.js";
import { gamePath } from "../../net/games.js";
import { modeOf } from "../../net/modes.js";
import { playerName, tag } from "../../parts/racer.js";
import { askPatiently, latestOnly } from "./asking.js";
import { mover } from "./shared.js";
import { moveText, VERDICTS, verdictTag } from "./verdicts.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Game, Judgement, Pause, Racer, Review } from "../../net/games.js" */
/** @import { Playback } from "./playback.js" */

const MOVES_AT_ONCE = 100;

export class ReviewPanel {
  /** @type {Review | null} Of the racer in focus, once it has come. */
  review = null;
  #heading = h("h2");
  #body = h("div", { class: "stack" });
  element = h("section", { class: "card replay-review", "aria-label": "Review" }, this.#heading, this.#body);

  /** @type {Racer | null} */
  #racer = null;
  #game;
  #playback;
  #askAnew;
  #onshow;

  /**
   * @param {Game} game
   * @param {Playback} playback
   * @param {AbortSignal} signal
   * @param {() => void} onshow Called when the viewer picks a moment to see.
   */
  constructor(game, playback, signal, onshow) {
    this.#game = game;
    this.#playback = playback;
    this.#askAnew = latestOnly(signal);
    this.#onshow = onshow;
    playback.changed.on(() => playback.focus.racer !== this.#racer && this.#load(playback.focus.racer));
  }

  /** @param {Racer} racer */
  async #load(racer) {
    this.#racer = racer;
    this.review = null;
    const signal = this.#askAnew();

    /** @param {Content} content */
    const show = (content) => signal.aborted || fill(this.#body, content);
    fill(this.#heading, modeOf(this.#game).oneBoard ? "Review" : ["Review of ", playerName(racer.name)]);
    show(loading("Going through the moves…"));
    try {
      const path = `${gamePath(this.#game.id)}/review?seat=${racer.seat}`;
      const review = await askPatiently(path, signal, (words) => show(loading(words)));
      if (signal.aborted) return;
      this.review = review;
      show([this.#summary(racer, review), this.#moves(racer, review), this.#pauses(review)]);
      this.#playback.changed.emit(undefined);
    } catch (error) {
      const retry = button("Try again", () => this.#load(racer), { kind: "small" });
      show(empty("warning", asRefusal(error).message, retry));
    }
  }

  /**
   * @param {Racer} racer
   * @param {Review} review
   */
  #summary(racer, { summary, moves }) {
    const counts = Object.entries(VERDICTS).map(([verdict, [label, look]]) => {
      const count = moves.filter((move) => move.verdict === verdict).length;
      return count > 0 && tag(`${label} × ${count}`, look);
    });
    const last = moves.at(-1);
    const missed = racer.status === "lost" && last?.safe && last.step === racer.moves.length - 1;
    return [
      h("p", { class: "replay-summary" }, summary),
      missed && button("Show the safe cell", () => this.#show(last), { kind: "small", icon: "bulb" }),
      h("div", { class: "row" }, counts),
    ];
  }

  /**
   * @param {Racer} racer
   * @param {Review} review
   */
  #moves(racer, { moves }) {
    const doubtful = moves.filter((move) => move.verdict !== "safe");
    const list = h("ol", { class: "replay-moments", "aria-label": "Moves" });
    /** @param {Judgement} judgement */
    const row = (judgement) => {
      const move = racer.moves[judgement.step];
      const who = mover(racer, move);
      const detail = [moveText(this.#game, move), who && " · ", who];
      return this.#row(judgement, seconds(move[0]), verdictTag(judgement), detail.flat());
    };
    /** @param {Judgement[]} rest */
    const extend = (rest) => {
      const rows = rest.slice(0, MOVES_AT_ONCE).map(row);
      list.append(...rows);
      const showMore = () => {
        more.remove();
        extend(rest.slice(MOVES_AT_ONCE))[0].querySelector("button")?.focus();
      };
      const more = h("li", {}, button("Show more", showMore, { kind: "small quiet" }));
      if (rest.length > MOVES_AT_ONCE) list.append(more);
      return rows;
    };
    extend(doubtful);
    const all = toggle(false, (on) => {
      fill(list);
      extend(on ? moves : doubtful);
    });
    return [h("h3", {}, "Moves"), field("List the safe ones too", all), list];
  }

  /** @param {Review} review */
  #pauses({ pauses }) {
    const rows = pauses.map((pause) =>
      this.#row(
        pause,
        seconds(pause.ms),
        tag(pause.safe ? capitalised(pause.safe.pattern) : "No safe cell found"),
        `Before move ${pause.step + 1}`,
      ),
    );
    if (!rows.length) return [];
    const list = h("ol", { class: "replay-moments", "aria-label": "Longest pauses" }, rows);
    return [h("h3", {}, "Longest pauses"), list];
  }

  /**
   * @param {Judgement | Pause} moment
   * @param {string} time
   * @param {HTMLElement} label
   * @param {Content} detail
   */
  #row(moment, time, label, detail) {
    /** @param {{currentTarget: Element}} event */
    const onclick = ({ currentTarget }) => {
      this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
      currentTarget.setAttribute("aria-current", "true");
      this.#show(moment);
    };
    const parts = [h("b", {}, time), label, h("small", { class: "muted" }, detail)];
    return h("li", {}, h("button", { type: "button", onclick }, parts));
  }

  /** @param {Judgement | Pause} moment */
  #show(moment) {
    this.#playback.stopBefore(moment);
    this.#onshow();
  }
}
