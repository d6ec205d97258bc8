// Every racer's progress over time, and the moment from which the winner stayed in front.

import { fill, h, redraw } from "../../core/dom.js";
import { seconds } from "../../core/format.js";
import { icon } from "../../core/ui/icons.js";
import { line, place, plot, timeTicks } from "../../parts/records/plot.js";
import { playerName } from "../../parts/racer.js";

/** @import { Playback } from "./playback.js" */
/** @import { Run } from "./run.js" */

/** @param {Playback} playback */
export function progressChart(playback) {
  const { runs } = playback;
  const spanMs = Math.max(1, playback.durationMs);
  const { element, area, lines } = plot(
    "Progress over time",
    timeTicks(spanMs),
    [0, 0.5, 1].map((share) => [share, `${share * 100}%`]),
  );
  const paths = new Map(runs.map((run) => [run, line(staircase(run, spanMs), run.colour)]));
  const playhead = h("span", { class: "replay-playhead" });
  area.append(playhead, ...runs.map((run) => finish(run, spanMs)));
  area.classList.toggle("crowded", runs.length > 4);

  /** @param {PointerEvent} event */
  function scrub(event) {
    if (event.type === "pointerdown") area.setPointerCapture(event.pointerId);
    if (!area.hasPointerCapture(event.pointerId)) return;
    const { left, width } = area.getBoundingClientRect();
    playback.seek(((event.clientX - left) / width) * spanMs);
  }
  area.addEventListener("pointerdown", scrub);
  area.addEventListener("pointermove", scrub);

  const [winner] = runs;
  const wonAt = runs.length > 1 && runs[1].racer.rank > winner.racer.rank ? leadTakenAt(runs) : null;
  const story = h("p", { class: "replay-story" });
  if (wonAt !== null) {
    const progress = winner.progressAt(wonAt);
    const flag = h("span", { class: `replay-lead ${winner.colour}` }, icon("crown"));
    area.append(place(flag, wonAt / spanMs, progress / 100));
    const jump = h("button", { type: "button", onclick: () => playback.seek(wonAt) }, seconds(wonAt));
    const when = progress < 100 ? `, on ${progress}%.` : ", with the very last move.";
    const words = [playerName(winner.racer.name), " took the lead for good at ", jump, when];
    fill(story, icon("crown"), h("span", {}, words));
  }

  function draw() {
    const { focus, ms } = playback;
    place(playhead, ms / spanMs, 0);
    redraw(lines, focus.racer.seat, () => {
      for (const [run, path] of paths) path.classList.toggle("leading", run === focus || run === winner);
      // What is drawn last lies on top.
      return [focus, ...runs].reverse().map((run) => paths.get(run));
    });
  }
  return { element: h("div", { class: "replay-chart" }, element, story), draw };
}

/**
 * When the first of these went ahead of all others and was never caught again. Null if they ended level.
 * @param {Run[]} runs
 */
function leadTakenAt([winner, ...others]) {
  const times = new Set([winner, ...others].flatMap((run) => rises(run).map(([ms]) => ms)));
  // Whoever left may have been overtaken in the ranks alone.
  if (others.some((run) => run.racer.progress > winner.racer.progress)) return null;
  let since = null;
  for (const ms of [...times].filter((ms) => ms <= winner.racer.time_ms).sort((a, b) => b - a)) {
    if (others.some((run) => run.progressAt(ms) >= winner.progressAt(ms))) break;
    since = ms;
  }
  return since;
}

/**
 * Each change of a run's progress.
 * @param {Run} run
 */
function rises({ steps, racer }) {
  return steps.flatMap(({ progress }, step) =>
    progress === (steps[step - 1]?.progress ?? 0) ? [] : [[racer.moves[step][0], progress]],
  );
}

/**
 * @param {Run} run
 * @param {number} spanMs
 */
function staircase(run, spanMs) {
  /** @type {[number, number][]} */
  const points = [[0, 0]];
  for (const [ms, progress] of [...rises(run), [run.racer.time_ms, run.racer.progress]]) {
    points.push([ms / spanMs, points[points.length - 1][1]], [ms / spanMs, progress / 100]);
  }
  return points;
}

/**
 * @param {Run} run
 * @param {number} spanMs
 */
function finish({ racer, colour }, spanMs) {
  const look = {
    class: `plot-dot ${colour}`,
    "data-status": racer.status,
    title: racer.name,
  };
  return place(h("span", look), racer.time_ms / spanMs, racer.progress / 100);
}
