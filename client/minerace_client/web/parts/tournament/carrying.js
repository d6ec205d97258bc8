// Taking an entrant to each of their games, from a page of the tournament or from any other.

import { sound } from "../../core/ui/sounds.js";
import { preferences } from "../../core/preferences.js";
import { navigate } from "../../core/router.js";
import { load, save } from "../../core/storage.js";
import { Following, ownPlayer } from "../../net/following.js";
import { Link } from "../../net/link.js";
import { Session } from "../../net/session.js";
import { isStillIn, liveMatches } from "../../net/tournaments.js";
import { isRacing } from "../../net/view.js";
import { preloadRoom } from "../launch.js";
import { rememberTournament } from "./own.js";
import { carryThisTab, competeForCarrying, isCarriedTab } from "./tabs.js";

// The next page is usually one of the tournament's too, and has its own link by then.
const NEXT_PAGE_MS = 1500;

/** @type {AbortController | null} Ends the carrying that goes on behind other pages. */
let background = null;
let attending = false;

/** @param {string | null} room */
const isAt = (room) => location.pathname.endsWith(`/r/${room}`);

/**
 * Follow a tournament on a page's session. An entrant is carried from here, and after leaving too.
 * @param {Session} session
 * @param {string} code
 * @param {AbortSignal} signal
 */
export function attend(session, code, signal) {
  background?.abort();
  attending = !signal.aborted;
  signal.addEventListener("abort", () => {
    attending = false;
    setTimeout(carryInBackground, NEXT_PAGE_MS);
  });
  return carry(session, code, signal, () => true);
}

/** For a tab whose player is in a tournament, whatever page it shows. */
export function carryInBackground() {
  const id = load("entered");
  if (!id || attending) return;
  background?.abort();
  const own = (background = new AbortController());
  const session = new Session(own.signal);
  // A page's errands must not take this link into other rooms.
  if (Link.current === session.link) Link.current = null;
  // The page of the player's own match may be loading, and must keep its seat.
  const elsewhere = () =>
    !following.tournament ||
    !liveMatches(following.tournament).some(
      ({ room, players }) => players.includes(ownPlayer() ?? "") && isAt(room),
    );
  const following = carry(session, id, own.signal, elsewhere);
  for (const emitter of [following.changed, following.gone]) emitter.on(() => load("entered") || own.abort());
}

/**
 * @param {Session} session
 * @param {string} code
 * @param {AbortSignal} signal
 * @param {() => boolean} wanted
 * @returns {Following}
 */
function carry(session, code, signal, wanted) {
  const shown = session.view?.room.id;
  competeForCarrying(() => following.renew(), signal);
  const following = new Following(session.link, code, () => isCarriedTab() && wanted());
  following.gone.on(() => load("entered") === (following.tournament?.id ?? code) && save("entered", null));
  following.changed.on(() => following.tournament && note(following.tournament));
  let playing = Boolean(session.view && isRacing(session.view));
  session.changed.on(() => {
    const { view } = session;
    if (!view || signal.aborted) return;
    const begins = isRacing(view) && !playing;
    playing = isRacing(view);
    if (begins) carryThisTab();
    if (begins && document.hidden) sound("call", preferences().chime);
    // A page that shows no room can wait for the countdown. Until then its link shows that the player has come.
    const due = shown ? view.room.id !== shown : playing;
    // In the background this link hears of every change until the room's page has loaded and taken the seat.
    if (due && !isAt(view.room.id)) navigate(`r/${view.room.id}`, { replace: Boolean(shown) });
  });
  return following;
}

/** @param {import("../../net/tournaments.js").Tournament} tournament */
function note(tournament) {
  const entered = load("entered") === tournament.id;
  if (entered === isStillIn(tournament, ownPlayer())) return;
  save("entered", entered ? null : tournament.id);
  if (entered) return;
  rememberTournament(tournament.id);
  preloadRoom();
}
