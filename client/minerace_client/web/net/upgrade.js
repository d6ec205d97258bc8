// Moving a tab that stays in one room to a new version of the client, between games.

import { isOutdated } from "../core/site/server.js";
import { storageWorks } from "../core/storage.js";
import { every } from "../core/timers.js";
import { modeOf } from "./modes.js";

/** @import { Session } from "./session.js" */

const CHECK_MS = 1000;
// Long enough to read a result, and for a quick rematch to come first.
const IDLE_MS = 10_000;
// While nodes of two versions answer in turn, either looks outdated.
const RELOAD_AT_MOST_EVERY_MS = 5 * 60_000;

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function upgradeBetweenGames(session, signal) {
  let busyAt = performance.now();
  const busy = () => (busyAt = performance.now());
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, busy, { signal, capture: true });
  session.changed.on(() => betweenGames(session) || busy());
  function check() {
    if (!isOutdated()) return;
    if (!betweenGames(session) || reloadWouldLoseSomething()) busy();
    else if (performance.now() - busyAt > IDLE_MS && !reloadedLately()) {
      busy();
      location.reload();
    }
  }
  every(CHECK_MS, check, signal);
}

/** @param {Session} session */
function betweenGames({ view, live, outbox }) {
  if (!view || !live || outbox.moves.length) return false;
  // A duel that is waiting is about to start.
  return view.room.phase === "finished" || (view.room.phase === "waiting" && !modeOf(view.room).rated);
}

function reloadWouldLoseSomething() {
  const typed = [...document.querySelectorAll("input")].some(
    (it) => it.type === "text" && !it.readOnly && it.value,
  );
  const fullScreen = document.fullscreenEnabled && document.fullscreenElement;
  return typed || fullScreen || document.querySelector("dialog[open]") || !storageWorks();
}

function reloadedLately() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return arrival?.type === "reload" && performance.now() < RELOAD_AT_MOST_EVERY_MS;
}
