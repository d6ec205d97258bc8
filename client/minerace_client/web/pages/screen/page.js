// A room on a projector. It never scrolls, and needs nobody at the keyboard.

import { fill, h, redraw } from "../../core/dom.js";
import { boardText } from "../../core/format.js";
import { setTitle } from "../../core/router.js";
import { deadEnd } from "../../core/ui/states.js";
import { every, oncePerFrame } from "../../core/timers.js";
import { keepAwake } from "../../core/wake-lock.js";
import { modeOf } from "../../net/modes.js";
import { Session } from "../../net/session.js";
import { bodyClass } from "../../parts/body-class.js";
import { nextRoundLine } from "../../parts/event/next-round.js";
import { linkStatus, stopNotice } from "../../parts/link-status.js";
import { isFull, takesNewcomers } from "../../parts/race/seats.js";
import { tag } from "../../parts/racer.js";
import { roundText } from "../../parts/results/places.js";
import { seriesText } from "../../parts/results/series.js";
import { orTournament } from "../../parts/tournament/codes.js";
import { Timing } from "../../parts/race/timing.js";
import { screenHeader } from "../../parts/screen/header.js";
import { joinPanel } from "../../parts/screen/join.js";
import { measureHeight } from "../../parts/screen/measure.js";
import { KEEP_LEADERS_MS, Stage } from "./stage.js";
import { Standings } from "./standings.js";

export const title = "Big screen";
export const styles = [
  "parts/race/lanes.css",
  "parts/race/gallery.css",
  "parts/results/podium.css",
  "parts/teams/teams.css",
  "pages/screen/standings.css",
  "parts/event/event.css",
  "parts/screen/screen.css",
  "pages/screen/overlay.css",
];

const ENDINGS = new Map([
  ["no_watching", "The host has closed this room to watchers."],
  ["removed", "This browser’s player was removed from the room."],
]);

/** @param {string | null} value Of a query parameter. */
const isOn = (value) => value !== null && !/^(0|false|no|off)$/i.test(value);

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, id, query, signal }) {
  const overlay = isOn(query.get("overlay"));
  const { classList } = document.documentElement;
  classList.toggle("overlay", overlay);
  signal.addEventListener("abort", () => classList.remove("overlay"));
  const session = new Session(signal);
  const { invite } = await session.enter({ t: "watch", room: id }).catch(orTournament(id, "?screen=1"));
  // Whoever can read the invite off a stream can take a seat.
  const join = invite && (!overlay || isOn(query.get("invite"))) ? await joinPanel(invite) : null;
  const timing = new Timing(session, signal);
  const stage = new Stage(nextRoundLine(session, signal), overlay, signal);
  const standings = new Standings(overlay);
  measureHeight(standings.element, signal);
  const heading = h("div", { class: "screen-heading" });
  const header = screenHeader(heading, timing.roundClock, linkStatus(session));
  stage.element.append(timing.countdown);
  const main = h("div", { class: "screen-main" }, stopNotice(session), stage.element, join);
  const screen = h("div", { class: "screen" }, header, main, standings.element);
  const wholeWindow = bodyClass("big-screen", signal);
  wholeWindow(true);
  fill(root, screen);

  function draw() {
    const { view } = session;
    if (!view) return;
    const { room } = view;
    screen.dataset.phase = room.phase;
    if (join) join.hidden = !takesNewcomers(view);
    screen.classList.toggle("inviting", join?.hidden === false);
    const { hosted, shared, title } = modeOf(room);
    const round = !hosted ? title : room.phase === "waiting" ? "Lobby" : roundText(room);
    setTitle([room.title, overlay ? "Overlay" : "Big screen"].filter(Boolean).join(" · "));
    const full = hosted && isFull(view);
    redraw(heading, [room.title, round, title, boardText(room), room.series, room.locked, full], () => [
      h("h1", { dir: "auto" }, room.title || round),
      room.title && h("b", {}, round),
      h("p", { class: "muted" }, boardText(room)),
      shared && tag(title, "accent"),
      room.series && tag(seriesText(room.series), "accent"),
      room.locked && tag("Locked"),
      full && tag("Full"),
    ]);
    standings.update(view);
    stage.update(view, overlay ? 0 : standings.wide ? 2 : shared ? Infinity : 3);
  }
  const drawSoon = oncePerFrame(draw);
  session.changed.on(drawSoon);
  every(KEEP_LEADERS_MS / 2, drawSoon, signal);
  session.left.on((reason) => {
    wholeWindow(false);
    fill(root, deadEnd("The show is over", ENDINGS.get(reason) ?? "This room has closed."));
  });
  draw();
  keepAwake(signal);
}
