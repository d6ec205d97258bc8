// A room that plays a tournament's match: its score, what comes next, and the ways back to the bracket.

import { button, linkButton } from "../../core/ui/controls.js";
import { ask } from "../../core/ui/dialog.js";
import { h, redraw, setText } from "../../core/dom.js";
import { attempt } from "../../core/ui/notices.js";
import { navigate } from "../../core/router.js";
import { every } from "../../core/timers.js";
import { ownPlayer } from "../../net/following.js";
import { entrantOf, isStillIn } from "../../net/tournaments.js";
import { isRacing, isRunning } from "../../net/view.js";
import { playerName } from "../../parts/racer.js";
import { attend } from "../../parts/tournament/carrying.js";
import { opponentIsOut, warnOfIdleness } from "../../parts/tournament/idleness.js";
import { situation, watchedSituation } from "../../parts/tournament/situation.js";
import { CLOCK_EVERY_MS, Status } from "../../parts/tournament/status.js";
import { Tree } from "../../parts/tournament/tree.js";
import { askToWithdraw } from "../../parts/tournament/withdrawing.js";
import { bestOfText, matchName, scoreText } from "../../parts/tournament/words.js";

/** @import { RoomMatch, View } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

const TO_BRACKET_MS = 10_000;
const ALONE =
  "Your opponent hit a mine. Get further to win, and keep moving: a minute’s pause can end the game.";

/**
 * The page's heading. It has the score, since on a phone nothing else about the match fits beside a board.
 * @param {View} view
 * @param {RoomMatch} match
 */
export function matchTitle({ seats, you }, { round, rounds, best_of }) {
  const scores = seats.map((seat) => seat.score);
  return matchName(round, rounds) + (best_of > 1 ? ` · ${scoreText(scores, you?.seat ?? 0)}` : "");
}

export class MatchCard {
  #heading = h("p", { class: "muted" });
  #score = h("p", { class: "match-score" });
  #alone = h("p", { role: "status" });
  #status = new Status();
  #buttons = h("div", { class: "row" });
  #leaving = h("small", { class: "muted", role: "timer" });
  element = h(
    "section",
    { class: "card room-match", "aria-label": "This match" },
    this.#heading,
    this.#score,
    this.#alone,
    this.#status.element,
    this.#buttons,
    this.#leaving,
  );
  /** @type {number | null} When to go to the bracket. Whoever comes to a match that is over has come to look. */
  #leaveAt = null;
  #decided;
  #session;
  #following;

  /**
   * @param {Session} session
   * @param {string} tournament
   * @param {AbortSignal} signal
   */
  constructor(session, tournament, signal) {
    this.path = `t/${tournament}`;
    this.#session = session;
    this.#decided = Boolean(session.view?.room.match?.decided);
    this.#following = attend(session, tournament, signal);
    this.#following.changed.on(() => signal.aborted || this.update());
    warnOfIdleness(session, signal);
    every(CLOCK_EVERY_MS, () => this.update(), signal);
  }

  /**
   * For the room's menu, in place of leaving the room.
   * @returns {[label: string, action: () => unknown][]}
   */
  waysOut() {
    const { view, link } = this.#session;
    const { tournament } = this.#following;
    const own = tournament && isStillIn(tournament, ownPlayer()) && entrantOf(tournament, ownPlayer());
    /** @type {[string, () => unknown][]} */
    const ways = [];
    if (view && isRacing(view)) ways.push(["Give up this game", () => this.#giveUp(view)]);
    if (own) ways.push(["Withdraw from the tournament", () => askToWithdraw(link, tournament, own)]);
    return ways;
  }

  /** @param {View} view */
  async #giveUp({ room, seats, you }) {
    const { id, round, match } = room;
    const rival = seats.find((seat) => seat.seat !== you?.seat);
    const last = (rival?.score ?? 0) + 1 > (match?.best_of ?? 1) / 2;
    const cost = last
      ? "Your opponent wins it, and with it the match. You are then out of the tournament."
      : "Your opponent wins it. The match goes on, and you are taken to its next game.";
    if (!(await ask({ title: "Give up this game?", action: "Give up" }, h("p", {}, cost)))) return;
    const now = this.#session.view?.room;
    if (now?.id !== id || now.round !== round || !isRunning(now)) return;
    await attempt(async () => {
      await this.#session.leave();
      navigate(this.path, { replace: true });
    });
  }

  update() {
    const { view, link } = this.#session;
    const match = view?.room.match;
    if (!view || !match) return;
    const [first, second] = view.you?.seat ? [...view.seats].reverse() : view.seats;
    redraw(this.#heading, match.title, () => [playerName(match.title), ` · ${bestOfText(match.best_of)}`]);
    redraw(this.#score, [first.name, first.score, second.name, second.score], () => [
      playerName(first.name),
      h("b", {}, ` ${first.score}–${second.score} `),
      playerName(second.name),
    ]);
    const racing = isRacing(view);
    this.#status.element.hidden = this.#buttons.hidden = racing;
    this.#alone.hidden = !opponentIsOut(view);
    setText(this.#alone, this.#alone.hidden ? "" : ALONE);
    if (racing) return;
    const { tournament } = this.#following;
    const now = link.clock.now();
    const tree = tournament && new Tree(tournament);
    const involved = tournament && (view.you || isStillIn(tournament, ownPlayer()));
    const times = { now, nextAt: view.you && match.next_at };
    const said =
      tree && (involved ? situation(tree, ownPlayer(), times) : watchedSituation(tree, view.room, now));
    if (said) this.#status.update(said, now);
    this.#countDown(Boolean(match.decided));
    const watch = said?.watch?.room !== view.room.id && said?.watch?.room;
    const over = tournament?.phase === "finished";
    redraw(this.#buttons, [watch, over, this.#leaveAt], () => [
      linkButton(over ? "See the results" : "See the bracket", this.path, {
        kind: over ? "primary" : "",
        icon: "trophy",
      }),
      watch && linkButton("Watch their match", `r/${watch}`, { icon: "eye" }),
      this.#leaveAt !== null && button("Stay here", () => ((this.#leaveAt = null), this.update())),
    ]);
  }

  /** @param {boolean} decided */
  #countDown(decided) {
    const now = performance.now();
    if (decided && !this.#decided) this.#leaveAt = now + TO_BRACKET_MS;
    this.#decided = decided;
    const typing = document.activeElement instanceof HTMLInputElement;
    if (typing || document.querySelector("dialog[open]")) this.#leaveAt = null;
    const left = this.#leaveAt === null ? null : Math.ceil((this.#leaveAt - now) / 1000);
    setText(this.#leaving, left === null ? "" : `Back to the tournament in ${left} s.`);
    if (left !== null && left <= 0) navigate(this.path, { replace: true });
  }
}
