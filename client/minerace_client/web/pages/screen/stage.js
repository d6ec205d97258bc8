// The middle of the big screen: the leaders' boards while a round runs, and its result afterwards.

import { h, redraw } from "../../core/dom.js";
import { load } from "../../core/storage.js";
import { modeOf } from "../../net/modes.js";
import { canStillMove, inRound, isRunning } from "../../net/view.js";
import { RoundByRound } from "../../parts/event/round-by-round.js";
import { Gallery } from "../../parts/race/gallery.js";
import { roundPlaces } from "../../parts/results/places.js";
import { resultWords } from "../../parts/results/result-words.js";
import { podium, seriesFacts } from "../../parts/results/series.js";
import { measureHeight } from "../../parts/screen/measure.js";
import { byTeam } from "../../parts/teams/teams.js";

/** @import { Seat, View } from "../../net/protocol.js" */

const SERIES_ROWS = 5;
// Where three boards fit side by side, so do more rounds.
const SERIES_ROUNDS = { wide: 8, narrow: 4 };
// In a close race the lead changes many times a second, and nobody could follow boards that did.
export const KEEP_LEADERS_MS = 2000;
// At the end of a series, the podium and the table take turns.
const TURN_MS = 15_000;

export class Stage {
  #words = h("div", { class: "screen-words", role: "status" });
  #boards = h("div", { class: "screen-boards", inert: true });
  element = h("div", { class: "screen-stage" }, this.#words, this.#boards);
  /** @type {number[]} */
  #leaders = [];
  #chosen = { at: 0, moment: "" };
  /** @type {number | null} */
  #overSince = null;
  #gallery;
  #overlay;
  #rounds;

  /**
   * @param {HTMLElement} nextRound The wait for it.
   * @param {boolean} overlay It lies over a video, so it takes less room, and shows no board.
   * @param {AbortSignal} signal
   */
  constructor(nextRound, overlay, signal) {
    this.#overlay = overlay;
    this.#rounds = new RoundByRound({ rows: SERIES_ROWS }, signal);
    this.#words.after(nextRound);
    this.#gallery = new Gallery(signal);
    this.#boards.append(this.#gallery.element);
    measureHeight(this.#boards, signal);
  }

  /**
   * @param {View} view
   * @param {number} boards How many there is room for.
   */
  update(view, boards) {
    const { room } = view;
    const field = byTeam(view);
    // To a browser that holds a seat the server shows that racer's own cells, which the room must not see.
    // In co-op there is nobody to hide them from.
    const own = isRunning(room) && !modeOf(room).oneBoard ? field.seats.find(isThisBrowser) : undefined;
    const racingHere = canStillMove(own) && !this.#overlay;
    const eligible = roundPlaces(field)
      .map(({ seat }) => seat)
      .filter((seat) => inRound(seat) && seat.cells && seat !== own);
    const scored = room.phase === "finished" && room.series?.played;
    const shown = racingHere || scored ? [] : this.#choose(view, eligible, boards);
    this.#boards.hidden = shown.length === 0;
    this.#gallery.update(room, shown);
    this.#rounds.update(view, boards > 2 ? SERIES_ROUNDS.wide : SERIES_ROUNDS.narrow);
    const onPodium = this.#isPodiumsTurn(view);
    redraw(this.#words, [room.phase, room.game, racingHere, onPodium, seriesFacts(view)], () =>
      words(view, racingHere, onPodium ? null : this.#rounds.element),
    );
  }

  /** @param {View} view */
  #isPodiumsTurn({ room }) {
    const now = performance.now();
    this.#overSince = room.series?.over ? (this.#overSince ?? now) : null;
    if (this.#overSince === null) return false;
    return Number(room.series?.played) < 2 || Math.floor((now - this.#overSince) / TURN_MS) % 2 === 0;
  }

  /**
   * @param {View} view
   * @param {Seat[]} eligible From first to last.
   * @param {number} count
   */
  #choose({ room }, eligible, count) {
    const moment = `${room.round}/${room.phase}/${eligible.length}`;
    const now = performance.now();
    if (moment !== this.#chosen.moment || now - this.#chosen.at > KEEP_LEADERS_MS) {
      this.#chosen = { at: now, moment };
      // While the round runs, a board that can still change is the better sight.
      const changing = (/** @type {Seat} */ seat) => Number(canStillMove(seat) && !seat.opens_at);
      const racing = [...eligible].sort((a, b) => changing(b) - changing(a));
      const leaders = racing.slice(0, count).map((seat) => seat.seat);
      const newcomers = leaders.filter((seat) => !this.#leaders.includes(seat));
      const kept = this.#leaders.flatMap((seat) =>
        leaders.includes(seat) ? seat : (newcomers.shift() ?? []),
      );
      this.#leaders = isRunning(room) ? [...kept, ...newcomers] : leaders;
    }
    return this.#leaders.flatMap((number) => eligible.filter((seat) => seat.seat === number));
  }
}

/**
 * @param {View} view
 * @param {boolean} racingHere
 * @param {HTMLElement | null} rounds The series' table, or null for its podium.
 */
function words(view, racingHere, rounds) {
  const { room, seats } = byTeam(view);
  /** @type {(headline: string, detail: string) => HTMLElement[]} */
  const say = (headline, detail) => [h("h2", {}, headline), h("p", { class: "muted" }, detail)];
  if (racingHere) {
    return say(
      "The race is on",
      "This browser is racing, so the boards are hidden. To show them, open this page in a private window.",
    );
  }
  if (room.phase === "waiting") return say("On your marks", aimOf(modeOf(room)));
  if (room.phase !== "finished") return null;
  const result = say(...resultWords(view));
  if (!room.series?.played) return result;
  return [...result, rounds ?? podium(room.series, seats)];
}

/** @param {Seat} seat Or a team. */
const isThisBrowser = (seat) =>
  (seat.members ?? [seat]).some((it) => inRound(it) && it.player === load("identity")?.player);

/** @param {import("../../net/modes.js").Mode} mode */
function aimOf({ shared, teams }) {
  if (teams) return "Each team shares a board, and all have the same mines. The fastest team wins.";
  return shared
    ? "Everyone clears one board together."
    : "Everyone gets the same board. The fastest to clear it wins.";
}
