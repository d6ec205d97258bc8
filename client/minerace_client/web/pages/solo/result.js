// The strip under a finished solo board.

import { api } from "../../core/api.js";
import { button, definitions } from "../../core/ui/controls.js";
import { h, redraw } from "../../core/dom.js";
import { seconds } from "../../core/format.js";
import { announce, attempt } from "../../core/ui/notices.js";
import { asRefusal } from "../../core/refusal.js";
import { fetchGame } from "../../net/games.js";
import { gameLinks } from "../../parts/game-links.js";
import { tag } from "../../parts/racer.js";
import { leaderboardPath, rankedNote } from "../../parts/ranked.js";
import { gameFigures, gapFigure, placeFigures } from "./figures.js";

/** @import { Room, Seat } from "../../net/protocol.js" */
/** @import { Comparison } from "./best-times.js" */
/** @import { Figure } from "./figures.js" */
/** @import { SoloGame } from "./game.js" */

const CONFETTI = 24;

export class Result {
  element = h("div", { class: "result" });
  #figures = h("dl", { class: "figures" });
  /** @type {{game: string | null, measured: Figure[], gap: Figure[], place?: Figure[]}} Of the game on show. */
  #known = { game: null, measured: [], gap: [] };
  /** @type {string | null} A best that was over before the page opened is not news. */
  #celebrated;
  #game;
  #review;
  #signal;

  /**
   * @param {SoloGame} game
   * @param {HTMLElement} review
   * @param {AbortSignal} signal
   */
  constructor(game, review, signal) {
    this.#game = game;
    this.#review = review;
    this.#signal = signal;
    this.#celebrated = game.session.view?.room.game ?? null;
  }

  /**
   * @param {Room} room
   * @param {Seat | null} seat Null while there is no result to show.
   * @param {Comparison | null} comparison
   */
  update(room, seat, comparison) {
    const game = seat && room.game;
    if (game !== this.#known.game) {
      this.#known = { game, measured: [], gap: [] };
      if (game) this.#load("measured", async () => gameFigures(await fetchGame(game, this.#signal)));
    }
    const { preset: board, no_guess } = room;
    if (seat?.ranked && board && !this.#known.place) {
      const path = `${leaderboardPath({ board, no_guess, bots: seat.ranked.bots })}&limit=1&player=${seat.player}`;
      this.#load("place", async () => placeFigures(await api(path, this.#signal)));
    }
    this.#known.gap = comparison ? [gapFigure(comparison, room.instant ?? false)] : [];
    this.#drawFigures();
    const best = comparison?.best ?? false;
    const facts = seat && [game, best, seat.ranked, seat.unranked];
    redraw(this.element, facts, () => seat && this.#strip(room, seat, best));
  }

  /** @type {(part: "measured" | "place", fetch: () => Promise<Figure[]>) => Promise<void>} */
  async #load(part, fetch) {
    const known = this.#known;
    known[part] = [];
    try {
      known[part] = await fetch();
    } catch (error) {
      // The result stands without them, and the replay has them too.
      asRefusal(error);
    }
    this.#drawFigures();
  }

  #drawFigures() {
    const { measured, gap, place = [] } = this.#known;
    const figures = [...measured, ...gap, ...place];
    redraw(this.#figures, figures, () => definitions(figures));
  }

  /** @type {(room: Room, seat: Seat, best: boolean) => HTMLElement[]} */
  #strip(room, seat, best) {
    const start = (/** @type {{retry?: boolean}} */ source) => () =>
      attempt(() => this.#game.newBoard(source));
    const headline = h(
      "div",
      { class: "row" },
      h("h2", {}, seat.status === "won" ? `Cleared in ${seconds(seat.time_ms ?? 0)}` : "You hit a mine"),
      best && tag(room.instant ? "Best time, instant" : "Best time", "good"),
      best && this.#celebrate(room.game),
    );
    return [
      h("div", { class: "result-words" }, headline, this.#figures, rankedNote(room, seat), this.#review),
      h(
        "div",
        { class: "row" },
        button("Play again", start({}), { kind: "small primary", title: "Or press Space" }),
        button(room.from ? "Retry this position" : "Retry this board", start({ retry: true }), {
          kind: "small",
          title: "The same mines again, unranked",
        }),
        room.game ? gameLinks(room.game, room.from ? undefined : seat) : null,
      ),
    ];
  }

  /** @param {string | null} game */
  #celebrate(game) {
    if (game === this.#celebrated) return null;
    this.#celebrated = game;
    announce("A new best time.");
    const pieces = Array.from({ length: CONFETTI }, (_, index) => {
      const piece = h("i", { class: `racer-${index % 8}` });
      piece.style.setProperty("--across", `${Math.random() * 2 - 1}`);
      piece.style.setProperty("--up", `${Math.random()}`);
      return piece;
    });
    return h("span", { class: "confetti", "aria-hidden": "true" }, pieces);
  }
}
