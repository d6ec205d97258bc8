// Warns a player before their game is ended for want of a move, which its clock does not show.

import { toast } from "../../core/ui/notices.js";
import { isRacing } from "../../net/view.js";

/** @import { View } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

const IDLE_MS = 60_000;
const NOTICE_MS = 15_000;

/** @param {View} view */
export const opponentIsOut = (view) => isRacing(view) && view.seats.some((seat) => seat.stopped === "mine");

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function warnOfIdleness(session, signal) {
  let timer = 0;
  let stage = "";
  const warn = () => {
    const { view } = session;
    if (!view || !isRacing(view)) return;
    if (opponentIsOut(view) || view.seats.every((seat) => !seat.progress))
      toast("Make a move soon, or this game may end as it stands.");
  };
  const restart = () => {
    clearTimeout(timer);
    timer = setTimeout(warn, Math.max(IDLE_MS, session.view?.room.match?.no_show_ms ?? 0) - NOTICE_MS);
  };
  const follow = () => {
    const { view } = session;
    const now = view ? `${view.room.round} ${view.room.phase} ${opponentIsOut(view)}` : "";
    if (now !== stage) restart();
    stage = now;
  };
  follow();
  session.changed.on(follow, signal);
  session.outbox.changed.on(restart, signal);
  signal.addEventListener("abort", () => clearTimeout(timer));
}
