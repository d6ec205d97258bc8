// A player's own board with all that surrounds it: counter, clock, input and the thumb bar.

import { Board } from "../board/board.js";
import { minesLeft } from "../board/cells.js";
import { h, setAttribute, setText } from "../core/dom.js";
import { icon } from "../core/ui/icons.js";
import { toast } from "../core/ui/notices.js";
import { save } from "../core/storage.js";
import { every } from "../core/timers.js";
import { minesFreeze, modeOf } from "../net/modes.js";
import { elapsedMs, ownSeat } from "../net/view.js";
import { Commentary } from "./commentary.js";
import { Hands } from "./hands.js";
import { listenToKeys } from "./input/keyboard.js";
import { listenToPointers } from "./input/pointers.js";
import { ThumbBar } from "./thumb-bar.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Session } from "../net/session.js" */

const TICK_MS = 100;
const PHONE = matchMedia("(max-width: 599.9px), (max-height: 479.9px) and (max-width: 959.9px)");

export class Play {
  /** Hide the cells and take no moves, as during a pause. */
  concealed = false;
  /** @type {number | null} A round that has been asked for. Its board takes moves before it comes. */
  nextRound = null;

  #counter = h("output", { "aria-label": "Mines left", "aria-live": "off" });
  #clock = h("span", { role: "timer", "aria-label": "Seconds" });
  #frozen = h("div", { class: "frozen", hidden: true });
  #commentary;
  /** @type {object | null} The room that the leaderboards have been told to open on. */
  #remembered = null;
  #session;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   * @param {{middle?: Content, below?: Content}} slots Between the counter and the clock; under the board.
   * @param {{Kind?: typeof Hands, commentary?: Commentary}} [parts] For a board that may be shared.
   */
  constructor(session, signal, { middle, below }, { Kind = Hands, commentary = new Commentary() } = {}) {
    this.#commentary = commentary;
    this.#session = session;
    this.board = new Board({ label: "Your board", signal, playable: true });
    this.hands = new Kind(this.board, session, () => this.#accepting());
    this.thumbBar = new ThumbBar(this.hands, signal);
    listenToPointers(this.hands, signal);
    listenToKeys(this.hands, signal);
    this.board.viewport.frame.append(this.#frozen);
    this.element = h(
      "section",
      { class: "card play", "aria-label": "Your game" },
      h(
        "div",
        { class: "hud" },
        h("span", { class: "gauge" }, icon("flag"), this.#counter),
        h("div", { class: "hud-middle" }, middle),
        h("span", { class: "gauge" }, this.#clock, icon("clock")),
      ),
      this.board.element,
      below,
      this.thumbBar.element,
    );
    // These draw at once rather than on the next frame, so that the next click sees the last one's flag.
    session.changed.on(() => this.draw());
    session.outbox.changed.on(() => this.draw());
    session.link.changed.on(() => this.#tick());
    session.outbox.refused.on((refusal) => this.hands.minds(refusal) && toast(refusal.message));
    this.hands.moved.on(() => (this.hands.ahead ? this.draw() : this.#rememberBoard()));
    every(TICK_MS, () => this.#tick(), signal);
  }

  draw() {
    const view = this.#session.view;
    const seat = view && ownSeat(view);
    if (!seat) return;
    const { room } = view;
    // A press that is held while a delayed board opens must not land on it, as after a countdown.
    const concealed = this.concealed || Boolean(seat.opens_at);
    this.hands.draw(room, seat.cells, { concealed, nextRound: this.nextRound });
    const { cells, seen, ahead } = this.hands;
    const left = minesLeft(room.mines, cells, minesFreeze(room));
    setText(this.#counter, seen || !this.concealed ? `${left}` : "–");
    setAttribute(this.element, "data-status", ahead ? "playing" : seat.status);
    if (!ahead) this.#commentary.update(room, seat, cells, this.board.selected);
    this.thumbBar.update();
    this.#tick();
  }

  /** On a phone, either way up, a tall board needs the whole screen. */
  scrollIntoView() {
    if (PHONE.matches) this.board.element.scrollIntoView({ block: "nearest" });
  }

  #accepting() {
    const { view, link, outbox } = this.#session;
    const seat = view && ownSeat(view);
    if (!seat || this.concealed || seat.opens_at || link.state === "stopped") return false;
    // A new board or an undo is on its way, and the server will take this move after it.
    if (this.hands.ahead || outbox.moves.some((move) => move.t === "undo")) return true;
    if (view.room.phase !== "playing" || this.hands.over) return false;
    return (
      seat.status === "playing" || (seat.status === "frozen" && link.clock.now() >= (seat.frozen_until ?? 0))
    );
  }

  #tick() {
    const { view, link } = this.#session;
    const seat = view && ownSeat(view);
    if (!seat) return;
    const now = link.clock.now();
    // Losing the connection pauses a solo game, so its clock must not run on here.
    const standing = modeOf(view.room).pause && !this.#session.live;
    if (this.hands.ahead) setText(this.#clock, "0");
    else if (!standing) setText(this.#clock, `${Math.floor(elapsedMs(view.room, seat, now) / 1000)}`);
    const frozenMs = seat.status === "frozen" ? (seat.frozen_until ?? 0) - now : 0;
    this.#frozen.hidden = frozenMs <= 0;
    if (frozenMs > 0) setText(this.#frozen, `Frozen for ${Math.ceil(frozenMs / 1000)} s`);
    this.board.element.classList.toggle("accepting", this.#accepting());
  }

  #rememberBoard() {
    const room = this.#session.view?.room;
    if (!room?.preset || room === this.#remembered) return;
    this.#remembered = room;
    save("last_played", { board: room.preset, no_guess: room.no_guess });
  }
}
