// Play, step, seek and speed, by pointer and by keyboard.

import { button, iconButton, select } from "../../core/ui/controls.js";
import { h, redraw, setText } from "../../core/dom.js";
import { seconds } from "../../core/format.js";
import { icon } from "../../core/ui/icons.js";
import { SPEEDS } from "./playback.js";

/** @import { Playback } from "./playback.js" */

const JUMP_MS = 5000;

/**
 * @param {Playback} playback
 * @param {AbortSignal} signal
 */
export function transport(playback, signal) {
  const play = button(null, () => playback.toggle(), { kind: "primary square" });
  const clock = h("b");
  const slider = h("input", {
    type: "range",
    max: playback.durationMs,
    "aria-label": "Time",
    oninput: (event) => playback.seek(event.target.valueAsNumber),
  });
  const speed = select(
    SPEEDS.map((times) => [times, `${times}×`]),
    playback.speed,
    (value) => playback.setSpeed(Number(value)),
  );
  speed.setAttribute("aria-label", "Speed");
  addEventListener("keydown", (event) => press(playback, event), { signal });

  function draw() {
    const { playing, ms } = playback;
    redraw(play, playing, () => {
      play.title = playing ? "Pause" : "Play";
      play.setAttribute("aria-label", play.title);
      return icon(playing ? "pause" : "play");
    });
    slider.valueAsNumber = ms;
    slider.setAttribute("aria-valuetext", seconds(ms));
    speed.value = `${playback.speed}`;
    setText(clock, seconds(ms));
  }
  const element = h(
    "div",
    { class: "replay-transport" },
    play,
    iconButton("stepBack", "Previous move", () => playback.stepBy(-1)),
    iconButton("stepOn", "Next move", () => playback.stepBy(1)),
    slider,
    h("span", { class: "replay-clock" }, clock),
    speed,
  );
  return { element, draw };
}

/**
 * @param {Playback} playback
 * @param {KeyboardEvent} event
 */
function press(playback, event) {
  const { target, shiftKey } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!(target instanceof Element) || target.closest("dialog, select")) return;
  if (event.key === " " && target.closest("button, summary, [type=checkbox]")) return;
  /** @param {number} sign */
  const move = (sign) => (shiftKey ? playback.seek(playback.ms + sign * JUMP_MS) : playback.stepBy(sign));
  /** @param {number} sign */
  const shift = (sign) => playback.setSpeed(SPEEDS[SPEEDS.indexOf(playback.speed) + sign] ?? playback.speed);
  const action = {
    " ": () => playback.toggle(),
    ArrowLeft: () => move(-1),
    ArrowRight: () => move(1),
    Home: () => playback.seek(0),
    End: () => playback.seek(playback.durationMs),
    "-": () => shift(-1),
    "+": () => shift(1),
    "=": () => shift(1),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

export function keyLegend() {
  /** @type {(keys: string[], meaning: string) => HTMLElement} */
  const entry = (keys, meaning) =>
    h(
      "span",
      {},
      keys.map((key) => h("kbd", {}, key)),
      meaning,
    );
  return h(
    "small",
    { class: "replay-keys muted" },
    entry(["Space"], "play"),
    entry(["←", "→"], "step"),
    entry(["Shift", "→"], `${JUMP_MS / 1000} s`),
    entry(["−", "+"], "speed"),
    entry(["Home", "End"], "start, finish"),
  );
}
