// Being in a room: keeps the view current, and returns to the same room after every reconnect.

import { Emitter } from "../core/emitter.js";
import { asRefusal } from "../core/refusal.js";
import { delay } from "../core/timers.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";
import { upgradeBetweenGames } from "./upgrade.js";
import { fold } from "./view.js";

/** @import { Message, Move, View } from "./protocol.js" */

export class Session {
  /** @type {View | null} Deltas change it in place; a snapshot replaces it. */
  view = null;
  /** Whether the server is waiting for its store or for the room's node. */
  serverWaiting = false;
  /** The view or `serverWaiting` changed. */
  changed = new Emitter();
  /** @type {Emitter<string>} The room is lost to us, for a `reason` of the protocol's `left`. */
  left = new Emitter();

  /** Whether the view is live: the server has us in the room on the present connection. */
  #inside = false;
  #entries = 0;
  /** Whether a request to enter is on its way. A move sent after it would land in the next room. */
  #entering = false;
  #retryTimer = 0;

  /** @param {AbortSignal} signal Ends the session as a dropped connection would: a seat is kept. */
  constructor(signal) {
    this.link = new Link(signal);
    this.outbox = new Outbox(this.link);
    this.link.opened.on(() => this.#return());
    this.link.received.on((message) => this.#receive(message));
    this.link.changed.on(() => this.link.state !== "online" && this.#fallOut());
    upgradeBetweenGames(this, signal);
  }

  get live() {
    return this.#inside;
  }

  /**
   * Send `create`, `join`, `watch` or `queue`. When it resolves, `view` is that room (but for `queue`).
   * `join` and `watch` are tried until the server is there to answer.
   * @param {Message} request
   * @returns {Promise<Message>}
   */
  async enter(request) {
    const entry = ++this.#entries;
    this.#entering = true;
    this.outbox.hold();
    try {
      return await this.#insist(request, entry);
    } finally {
      if (entry === this.#entries) {
        this.#entering = false;
        this.#letMovesOut();
      }
    }
  }

  /**
   * @param {Message} request
   * @param {number} entry
   */
  async #insist(request, entry) {
    const before = this.view?.room.id;
    for (;;) {
      try {
        const answer = await this.link.request(request);
        if (request.t === "queue" && this.view?.room.id === before) this.#forget();
        return answer;
      } catch (error) {
        const refusal = asRefusal(error);
        const again = "room" in request && refusal.passing && refusal.code !== "rate_limited";
        if (!again || this.link.state === "stopped") throw refusal;
        await delay(refusal.retryMs);
        if (entry !== this.#entries) throw refusal;
      }
    }
  }

  /** Give up the seat, stop watching, or leave the queue. */
  async leave() {
    await this.link.request({ t: "leave" });
    this.#forget();
  }

  /** Resolves once every move has been answered, or none ever will be. */
  async settled() {
    const done = new AbortController();
    await new Promise((resolve) => {
      const check = () => (!this.outbox.moves.length || this.link.state === "stopped") && resolve(undefined);
      for (const emitter of [this.outbox.changed, this.link.changed, this.changed])
        emitter.on(check, done.signal);
      check();
    });
    done.abort();
  }

  /** @param {Move} move */
  play(move) {
    if (!this.view || this.#entering) return;
    const { id, round, tournament } = this.view.room;
    // A tournament may be taking this link to its next match, whose first game is round 1 too.
    const placed = tournament ? { ...move, room: id } : move;
    this.outbox.add(placed, round);
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.t === "snapshot") this.#replace(/** @type {View & Message} */ (message));
    else if (message.t === "status") this.serverWaiting = message.waiting;
    else if (message.t === "left" && message.room === this.view?.room.id) return this.#lose(message.reason);
    else if (message.t !== "delta" || !this.view || !this.#inside) return;
    else if (message.seq === this.view.seq + 1) fold(this.view, message);
    else return void this.#return();
    if (message.t === "snapshot" || movesPhase(message)) this.#letMovesOut();
    this.changed.emit(undefined);
  }

  #letMovesOut() {
    // A solo game comes back paused, and would refuse the moves that are waiting.
    if (this.view?.room.phase === "paused") this.outbox.hold();
    else if (this.#inside && !this.#entering) this.outbox.release();
  }

  /** @param {View} view */
  #replace(view) {
    if (seatKey(view) !== seatKey(this.view)) this.outbox.open(seatKey(view));
    if (view.you) this.outbox.catchUp(view.you.n, view.room.round);
    clearTimeout(this.#retryTimer);
    this.view = view;
    this.#inside = true;
    this.serverWaiting = false;
  }

  async #return() {
    this.#fallOut();
    if (!this.view) return;
    const { room, you } = this.view;
    try {
      await this.link.request({ t: you ? "join" : "watch", room: room.id });
    } catch (error) {
      const refusal = asRefusal(error);
      if (this.link.state !== "online" || this.#inside) return;
      if (!refusal.passing) return this.#lose(refusal.reason ?? "closed");
      this.#retryTimer = setTimeout(() => this.#return(), refusal.retryMs);
      this.serverWaiting = true;
      this.changed.emit(undefined);
    }
  }

  #fallOut() {
    clearTimeout(this.#retryTimer);
    this.#inside = false;
    this.outbox.hold();
  }

  #forget() {
    this.#fallOut();
    this.outbox.open("");
    this.view = null;
  }

  /** @param {string} reason */
  #lose(reason) {
    this.#forget();
    // The id is enough to return to a seat, so needing the invite means that the seat was taken away.
    this.left.emit(reason === "no_invite" ? "removed" : reason);
  }
}

/** @param {View | null} view */
const seatKey = (view) => (view?.you ? `${view.room.id}/${view.you.seat}` : "");

/** @param {Message} message */
function movesPhase(message) {
  return message.events?.some((/** @type {Message} */ event) => event.e === "room" && event.phase);
}
