// What every part of the room page shares: the session, and the requests that run a room.

import { attempt, toast } from "../../core/ui/notices.js";
import { modeOf } from "../../net/modes.js";
import { isRacing, isRunning, ownSeat } from "../../net/view.js";
import { takesNewcomers } from "../../parts/race/seats.js";
import { askName } from "../../parts/rename.js";

/** @import { Message, View } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

// A seat whose player is away gives way to a newcomer only after this long.
export const GIVES_WAY_MS = 30_000;

/** @param {View | null} view */
const seatsTaken = (view) => view?.seats.filter((seat) => !seat.left).length ?? 0;

export class Presence {
  /**
   * @param {Session} session
   * @param {string | undefined} invite The one that a watcher came with.
   * @param {boolean} [full] Whether they were just refused a seat for want of one.
   */
  constructor(session, invite, full) {
    this.#refused = full ? { at: performance.now(), taken: seatsTaken(session.view) } : null;
    this.session = session;
    this.#invite = invite ?? null;
  }

  /** @type {string | null} */
  #invite;
  #refused;

  /** The room's invite, if this visitor was given it. It outlasts giving up a seat. */
  get invite() {
    return (this.#invite = this.session.view?.you?.invite ?? this.#invite);
  }

  /**
   * Send a request, and show its refusal.
   * @param {Message} request
   */
  send(request) {
    return attempt(() => this.session.link.request(request));
  }

  /**
   * Start or end a round: the one on show, so that a second click cannot land on the next.
   * @param {"start" | "end"} t
   * @param {{retry?: boolean}} [options]
   */
  async run(t, options) {
    const room = this.session.view?.room;
    // A button can be a frame behind the room, and the refusal would only puzzle.
    if (!room || isRunning(room) === (t === "start")) return;
    await this.send({ t, round: room.round, ...options });
  }

  /** @param {View} view */
  maySitOut(view) {
    return modeOf(view.room).settings && modeOf(view.room).hosted && ownSeat(view)?.sitting_out !== undefined;
  }

  /** @param {boolean} on */
  async sitOut(on) {
    if (!(await this.send({ t: "sit_out", on }))) return;
    const { view } = this.session;
    if (on && view && isRacing(view)) toast("You sit out from the next round.");
  }

  async rename() {
    if (!(await askName())) return;
    const { view } = this.session;
    if (view && modeOf(view.room).race && isRacing(view))
      toast("Saved. Racers keep their names while they race.");
  }

  /**
   * Whether this watcher can expect a seat for the asking.
   * @param {View} view
   */
  maySit(view) {
    const refused = this.#refused;
    const stillFull =
      refused && seatsTaken(view) >= refused.taken && performance.now() - refused.at < GIVES_WAY_MS;
    return Boolean(!view.you && this.invite && takesNewcomers(view) && !stillFull);
  }

  takeSeat() {
    return attempt(() => this.session.enter({ t: "join", room: this.invite }));
  }
}
