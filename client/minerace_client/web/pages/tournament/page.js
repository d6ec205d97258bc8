// A tournament's one link: its entries, then its bracket, then its results. `?screen=1` is its big screen.

import { api } from "../../core/api.js";
import { linkButton } from "../../core/ui/controls.js";
import { closeDialogs } from "../../core/ui/dialog.js";
import { fill } from "../../core/dom.js";
import { asRefusal } from "../../core/refusal.js";
import { replaceAddress, setTitle } from "../../core/router.js";
import { deadEnd } from "../../core/ui/states.js";
import { delay, every } from "../../core/timers.js";
import { keepAwake } from "../../core/wake-lock.js";
import { Following } from "../../net/following.js";
import { Session } from "../../net/session.js";
import { tournamentPath } from "../../net/tournaments.js";
import { attend } from "../../parts/tournament/carrying.js";
import { CLOCK_EVERY_MS } from "../../parts/tournament/status.js";
import { Overview } from "./overview.js";
import { Screen } from "./screen.js";

export const title = "Tournament";
export const styles = [
  "parts/race/lanes.css",
  "parts/race/gallery.css",
  "parts/results/podium.css",
  "parts/screen/screen.css",
  "parts/tournament/bracket.css",
  "parts/tournament/status.css",
  "pages/tournament/page.css",
  "pages/tournament/screen.css",
];

const RETRY_MS = 2000;

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, id, query, signal }) {
  const stored = await insist(id, signal);
  if (!stored) return void fill(root, missing());
  const big = query.has("screen");
  const closed = new AbortController();
  signal.addEventListener("abort", () => closed.abort());
  // Results need no socket, and saying hello would make a player of someone who has only come to look.
  const session = stored.phase === "finished" ? null : new Session(closed.signal);
  const live = session && {
    session,
    following: big ? new Following(session.link, id) : attend(session, id, closed.signal),
  };
  const page = big ? new Screen(live, closed.signal) : new Overview(live);
  fill(root, page.element);

  function draw() {
    const tournament = live?.following.tournament ?? stored;
    if (closed.signal.aborted || !tournament) return;
    // The link to the results outlasts the invite, and does not give it away.
    const lasting = `t/${tournament.id}${big ? "?screen=1" : ""}`;
    if (tournament.phase === "finished" && !location.href.endsWith(lasting)) replaceAddress(lasting);
    setTitle(page.update(tournament));
  }
  draw();
  if (big || live) keepAwake(closed.signal);
  if (!live) return;
  // Not once a frame: a hidden tab has none, and its title must still call a player back.
  live.following.changed.on(draw);
  every(CLOCK_EVERY_MS, draw, closed.signal);
  live.following.gone.on(() => {
    closed.abort();
    closeDialogs();
    fill(root, missing());
  });
}

/**
 * A player may be sent here while the server restarts, and must not be left at an error.
 * @param {string} code
 * @param {AbortSignal} signal
 * @returns {Promise<import("../../net/tournaments.js").Tournament | null>}
 */
async function insist(code, signal) {
  for (;;) {
    try {
      return await api(tournamentPath(code), signal);
    } catch (error) {
      const refusal = asRefusal(error);
      if (refusal.code === "not_found") return null;
      if (!refusal.passing || refusal.code === "rate_limited" || signal.aborted) throw refusal;
      await delay(RETRY_MS);
    }
  }
}

function missing() {
  return deadEnd(
    "There is no such tournament",
    "Check the link. Results are kept for a limited time, and the server’s operator can delete them.",
    linkButton("Make a tournament", "t", { kind: "primary" }),
  );
}
