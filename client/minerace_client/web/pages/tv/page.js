// Follows the most interesting live game, and moves on when it ends.

import { button, linkButton } from "../../core/ui/controls.js";
import { fill, h, redraw } from "../../core/dom.js";
import { boardText, plural } from "../../core/format.js";
import { icon } from "../../core/ui/icons.js";
import { attempt } from "../../core/ui/notices.js";
import { empty, loading } from "../../core/ui/states.js";
import { oncePerFrame } from "../../core/timers.js";
import { keepAwake } from "../../core/wake-lock.js";
import { modeOf } from "../../net/modes.js";
import { inRound, isRunning } from "../../net/view.js";
import { Gallery } from "../../parts/race/gallery.js";
import { Lanes } from "../../parts/race/lanes.js";
import { launchRace } from "../../parts/launch.js";
import { askLevel } from "../../parts/levels.js";
import { linkStatus, stopNotice } from "../../parts/link-status.js";
import { tag } from "../../parts/racer.js";
import { resultWords } from "../../parts/results/result-words.js";
import { byTeam } from "../../parts/teams/teams.js";
import { Timing } from "../../parts/race/timing.js";
import { Director } from "./director.js";

/** @import { View } from "../../net/protocol.js" */

export const title = "Watch";
export const styles = [
  "parts/race/lanes.css",
  "parts/race/gallery.css",
  "parts/teams/teams.css",
  "pages/tv/page.css",
];

/** @param {import("../../core/router.js").Visit} visit */
export function show({ root, signal }) {
  const director = new Director(signal);
  const { session } = director;
  keepAwake(signal);
  const timing = new Timing(session, signal);
  const gallery = new Gallery(signal);
  const lanes = new Lanes();
  const heading = h("div", { class: "row tv-heading" });
  const links = h("div", { class: "row" });
  const result = h("div", { class: "tv-result", role: "status" });
  const next = button("Next game", () => director.skip(), { kind: "small", icon: "stepOn" });
  const note = h(
    "small",
    { class: "muted" },
    "Fair view: a cell shows once every racer still in has opened it.",
  );
  gallery.element.append(timing.countdown);
  const onAir = h(
    "div",
    { class: "tv" },
    h(
      "header",
      { class: "row spread" },
      heading,
      h("div", { class: "row" }, timing.roundClock, linkStatus(session), links, next),
    ),
    result,
    gallery.element,
    h("section", { class: "card", "aria-label": "Standings" }, h("h2", {}, "Standings"), lanes.element, note),
  );
  const offAir = h("div");
  fill(root, stopNotice(session), offAir, onAir);

  function draw() {
    const { view } = session;
    onAir.hidden = !view;
    offAir.hidden = Boolean(view);
    if (!view) {
      const tuning = director.problem === null || director.live.length > 0;
      return redraw(offAir, [tuning, director.problem], () => interval(director.problem, tuning, signal));
    }
    const { room } = view;
    next.hidden = !director.next;
    note.hidden = room.spectators !== "fair" || !isRunning(room);
    redraw(heading, [room.id, room.title, room.phase, room.round, room.watchers], () => titleOf(view));
    redraw(links, room.id, () =>
      linkButton("Stay with this room", `r/${room.id}`, { kind: "small", icon: "eye" }),
    );
    redraw(result, room.game && [room.game, resultWords(view)], () => room.game && outcome(view, room.game));
    gallery.update(room, byTeam(view).seats.filter(inRound));
    lanes.update(view);
  }
  director.changed.on(oncePerFrame(draw));
  draw();
}

/** @param {View} view */
function titleOf({ room }) {
  return [
    isRunning(room) && tag("Live", "bad"),
    h("h1", { dir: "auto" }, room.title || modeOf(room).title),
    h("span", { class: "muted" }, `${boardText(room)} · ${plural(room.watchers, "watcher")}`),
  ];
}

/**
 * @param {View} view
 * @param {string} game
 */
function outcome(view, game) {
  const [headline, how] = resultWords(view);
  return [
    icon(view.seats.some((seat) => seat.rank === 1 && seat.status === "won") ? "trophy" : "flag"),
    h("h2", {}, headline),
    h("p", { class: "grow" }, how),
    linkButton("Replay", `g/${game}`, { kind: "small", icon: "play" }),
  ];
}

/**
 * What is shown between games.
 * @param {string | null} problem
 * @param {boolean} tuning
 * @param {AbortSignal} signal
 */
function interval(problem, tuning, signal) {
  if (problem) return h("div", { class: "tv-interval" }, empty("warning", `${problem} Still trying…`));
  if (tuning) return h("div", { class: "tv-interval" }, loading("Looking for a game…"));
  /** @param {number} level */
  const race = (level) => attempt(() => launchRace({ board: "standard" }, { signal, level }));
  return h(
    "div",
    { class: "state dead-end tv-interval" },
    icon("screen"),
    h("h1", {}, "Nobody is playing just now"),
    h("p", {}, "Leave this page open, and it tunes in as soon as a game starts. Or be the one to watch."),
    h(
      "div",
      { class: "row" },
      button("Race a computer", () => askLevel("Race a computer", race), { kind: "primary", icon: "robot" }),
      linkButton("Replays of the fastest", "leaderboard", { icon: "trophy" }),
    ),
  );
}
