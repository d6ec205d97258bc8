// What each seat has just said. On a phone the chat is far below the board, and nobody who plays looks there.

import { Emitter } from "../../core/emitter.js";

/** @import { ChatLine } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

const SHOWN_MS = 8000;

export class Remarks {
  changed = new Emitter();
  /** @type {Map<number, ChatLine>} By seat. */
  shown = new Map();

  /** @param {Session} session */
  constructor(session) {
    let before = session.view?.chat;
    session.changed.on(() => {
      const chat = session.view?.chat;
      if (chat === before) return;
      for (const line of chat ?? []) if (before?.every(({ id }) => id !== line.id)) this.#show(line);
      before = chat;
    });
  }

  /** @param {ChatLine} line */
  #show(line) {
    const { seat } = line;
    if (seat === null) return;
    this.shown.set(seat, line);
    this.changed.emit(undefined);
    setTimeout(() => {
      if (this.shown.get(seat) === line) this.shown.delete(seat);
      this.changed.emit(undefined);
    }, SHOWN_MS);
  }
}
