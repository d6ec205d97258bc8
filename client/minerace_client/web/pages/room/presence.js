// What every part of the room page shares: the session, and the requests that run a room.

import { attempt } from "../../core/notices.js";

/** @import { Message } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

export class Presence {
  /**
   * @param {Session} session
   * @param {string | undefined} invite The one that a watcher came with.
   */
  constructor(session, invite) {
    this.session = session;
    this.#invite = invite ?? null;
  }

  /** @type {string | null} */
  #invite;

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
  run(t, options) {
    return this.send({ t, round: this.session.view?.room.round, ...options });
  }

  takeSeat() {
    return attempt(() => this.session.enter({ t: "join", room: this.invite }));
  }
}
