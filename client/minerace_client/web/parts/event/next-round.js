// The wait for a round that starts by itself.

import { h, setText } from "../../core/dom.js";
import { remaining } from "../../core/format.js";
import { announce } from "../../core/ui/notices.js";
import { every } from "../../core/timers.js";
import { isRunning } from "../../net/view.js";

/** @import { Room } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

const TICK_MS = 200;

/**
 * Whether the next round would start by itself, were it not on hold.
 * @param {Room} room
 */
export const startsByItself = (room) =>
  Boolean(!isRunning(room) && room.auto_start_ms && room.series?.played && !room.series.over);

/**
 * A line that counts down, and is empty when there is nothing to wait for.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function nextRoundLine(session, signal) {
  const element = h("p", { class: "next-round", role: "timer" });
  let announced = "";
  function tick() {
    const room = session.view?.room;
    const words = room ? wordsFor(room, session.link.clock.now()) : "";
    setText(element, words);
    const wait = words && `${room?.next_round_at}`;
    if (wait && wait !== announced) announce(`${words}.`);
    announced = wait;
  }
  session.changed.on(tick);
  every(TICK_MS, tick, signal);
  return element;
}

/**
 * @param {Room} room
 * @param {number} now
 */
function wordsFor(room, now) {
  if (!room.next_round_at) return room.held && startsByItself(room) ? "The next round is on hold" : "";
  const ms = room.next_round_at - now;
  if (ms <= 0) return "The next round is starting";
  return `Next round in ${ms > 60_000 ? remaining(ms) : `${Math.ceil(ms / 1000)} s`}`;
}
