// A room on a projector. It never scrolls, and needs nobody at the keyboard.

import { fill, h, redraw } from "../../core/dom.js";
import { boardText } from "../../core/format.js";
import { deadEnd } from "../../core/ui/states.js";
import { every, oncePerFrame } from "../../core/timers.js";
import { keepAwake } from "../../core/wake-lock.js";
import { modeOf } from "../../net/modes.js";
import { Session } from "../../net/session.js";
import { bodyClass } from "../../parts/body-class.js";
import { linkStatus, stopNotice } from "../../parts/link-status.js";
import { isFull, takesNewcomers } from "../../parts/race/seats.js";
import { tag } from "../../parts/racer.js";
import { roundText } from "../../parts/results/places.js";
import { seriesText } from "../../parts/results/series.js";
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
  "pages/screen/standings.css",
  "parts/screen/screen.css",
];

const ENDINGS = new Map([
  ["no_watching", "The host has closed this room to watchers."],
  ["removed", "This browser’s player was removed from the room."],
]);

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, id, signal }) {
  const session = new Session(signal);
  const { invite } = await session.enter({ t: "watch", room: id });
  const join = invite ? await joinPanel(invite) : null;
  const timing = new Timing(session, signal);
  const stage = new Stage(signal);
  const standings = new Standings();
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
    const { hosted, title } = modeOf(room);
    const round = !hosted ? title : room.phase === "waiting" ? "Lobby" : roundText(room);
    const full = hosted && isFull(view);
    redraw(heading, [round, boardText(room), room.series, room.locked, full], () => [
      h("h1", {}, round),
      h("p", { class: "muted" }, boardText(room)),
      room.series && tag(seriesText(room.series), "accent"),
      room.locked && tag("Locked"),
      full && tag("Full"),
    ]);
    standings.update(view);
    stage.update(view, standings.wide ? 2 : 3);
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
