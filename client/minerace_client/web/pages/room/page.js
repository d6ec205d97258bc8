// A room, for its racers and its watchers alike.

import { serverInfo } from "../../core/api.js";
import { closeDialogs, openDialog } from "../../core/ui/dialog.js";
import { fill, h, setAttribute } from "../../core/dom.js";
import { icon } from "../../core/ui/icons.js";
import { toast } from "../../core/ui/notices.js";
import { navigate, setTitle } from "../../core/router.js";
import { every, oncePerFrame } from "../../core/timers.js";
import { keepAwake } from "../../core/wake-lock.js";
import { modeOf } from "../../net/modes.js";
import { Session } from "../../net/session.js";
import { isHost, isRacing, ownSeat } from "../../net/view.js";
import { bodyClass } from "../../parts/body-class.js";
import { identityPrompt } from "../../parts/identity/prompt.js";
import { stopNotice } from "../../parts/link-status.js";
import { rememberRoom } from "../../parts/own-rooms.js";
import { orTournament } from "../../parts/tournament/codes.js";
import { Chat } from "./chat.js";
import { enterRoom, farewell, matchPath } from "./entry.js";
import { Header, roomTitle } from "./header.js";
import { MatchCard } from "./match.js";
import { openMenu } from "./menu.js";
import { Outcome } from "./outcome.js";
import { GIVES_WAY_MS, Presence } from "./presence.js";
import { Roster } from "./roster.js";
import { Settings } from "./settings/form.js";
import { Stage } from "./stage.js";

/** @import { Room, View } from "../../net/protocol.js" */

export const title = "Room";
export const styles = [
  "play/play.css",
  "play/shared/shared.css",
  "parts/race/lanes.css",
  "parts/race/gallery.css",
  "parts/event/event.css",
  "parts/records/versus.css",
  "parts/results/podium.css",
  "pages/room/page.css",
  "pages/room/phone.css",
  "parts/teams/teams.css",
  "pages/room/teams.css",
  "parts/tournament/status.css",
  "pages/room/match.css",
];

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, id, signal }) {
  const { presets } = await serverInfo();
  const session = new Session(signal);
  const { invite, unseated } = await enterRoom(session, id).catch(orTournament(id));
  const presence = new Presence(session, invite, unseated?.code === "room_full");
  const tournament = session.view?.room.tournament;
  const match = tournament ? new MatchCard(session, tournament, signal) : null;

  const lobbySettings = new Settings(presence, presets);
  const dialogSettings = new Settings(presence, presets);
  const roster = new Roster(presence, signal);
  const header = new Header(presence, {
    settings: () => openDialog("Settings", dialogSettings.element),
    menu: () => openMenu(presence, () => roster.openInDialog(), match),
  });
  const stage = new Stage(presence, lobbySettings.element, signal);
  const outcome = new Outcome(presence, stage.review.element, signal);
  outcome.element.append(identityPrompt(session, signal));
  const chat = new Chat(session.link);
  const notice = h(
    "div",
    { class: "notice warn" },
    unseated && [icon("lock"), h("p", {}, `${unseated.message} You are watching instead.`)],
  );
  const side = h(
    "div",
    { class: "room-side" },
    outcome.element,
    match?.element,
    roster.element,
    roster.series,
    chat.element,
  );
  const layout = h("div", { class: "room" }, header.element, stage.element, side);
  header.element.append(stage.roundClock);
  fill(root, stopNotice(session), notice, layout);

  const spectating = bodyClass("spectating", signal);
  const racing = bodyClass("racing", signal);
  // Between rounds and as a watcher, nobody touches the screen.
  keepAwake(signal);

  /** @type {Room} */
  let lastRoom;
  let remembered = false;
  function draw() {
    const { view } = session;
    if (!view || signal.aborted) return;
    setAttribute(layout, "data-layout", layoutOf(view));
    layout.classList.toggle("watched-match", Boolean(match) && !view.you);
    const midSeries = view.room.series?.played && !view.room.series.over;
    layout.classList.toggle("gathering", isHost(view) && !midSeries);
    layout.classList.toggle("returned", ownSeat(view)?.stopped === "left");
    spectating(!view.you && view.seats.length > 2);
    racing(layoutOf(view) === "racing");
    const { race, company } = modeOf(view.room);
    const alone = race && !company;
    chat.element.hidden = alone;
    // Its rank of 1 would be read as the day's.
    roster.element.hidden = alone && view.room.phase === "finished";
    notice.hidden = view.you !== null || presence.maySit(view);
    for (const part of [header, lobbySettings, dialogSettings, outcome, match, roster, chat, stage])
      part?.update(view);
  }
  const drawSoon = oncePerFrame(draw);
  function changed() {
    // A tournament may have just taken the page to another room.
    if (!session.view || signal.aborted) return;
    if (!remembered && session.view.you && modeOf(session.view.room).race) {
      // The home page leads to a challenge or a tournament by its own link.
      if (!session.view.room.challenge?.code && !match) rememberRoom(session.view.room.id);
      remembered = true;
    }
    lastRoom = session.view.room;
    // A hidden tab draws no frames, but its title can still call a racer back.
    const names = [lastRoom.title, roomTitle(session.view)].filter(Boolean);
    setTitle(lastRoom.phase === "countdown" ? "Starting!" : names.join(" · "));
    drawSoon();
  }
  session.changed.on(changed);
  if (unseated) every(GIVES_WAY_MS, drawSoon, signal);
  session.left.on((reason) => {
    if (match) return navigate(match.path, { replace: true });
    if (reason === "no_show") {
      toast("Your opponent never came. Your rating has not changed.");
      return navigate(matchPath(lastRoom), { replace: true });
    }
    closeDialogs();
    racing(false);
    fill(root, farewell(reason));
  });
  changed();
  draw();
}

/**
 * Which arrangement of the page suits: see phone.css.
 * @param {View} view
 */
function layoutOf(view) {
  if (view.room.phase === "waiting") return "lobby";
  if (view.room.phase === "finished") return "results";
  return isRacing(view) ? "racing" : "watching";
}
