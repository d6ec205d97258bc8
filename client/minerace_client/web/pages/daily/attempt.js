// What the visitor can do with a day's board, and how far the contest can be trusted.

import { linkButton } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";
import { boardText } from "../../core/format.js";
import { playButton } from "../../parts/daily/actions.js";
import { dayText, placeText, resultText } from "../../parts/daily/words.js";
import { launchButton } from "../../parts/launch.js";

/** @import { Daily, Day } from "../../net/daily.js" */

const RULES =
  "Everyone gets this board, and one attempt at it. It needs no guess, and a mine freezes you for ten seconds. " +
  "The clock starts after a countdown and does not stop, even if you close the page.";

/**
 * @param {Daily} daily
 * @param {HTMLElement | null} share The button that copies a finished attempt's result.
 * @param {AbortSignal} signal
 */
export function attemptPart(daily, share, signal) {
  const { day, standing, attempt } = daily;
  const today = day.day === day.today;
  const unplayed = today ? "Today’s board is waiting" : "You did not play this day";
  const running = standing.attempts.filter((it) => it.status === "playing");
  const returns = running.map((it) => {
    const label = it === attempt ? "your attempt" : `${dayText(it.day, { weekday: "long" })}’s attempt`;
    return linkButton(`Return to ${label}`, `r/${it.room}`, { kind: "primary large", icon: "clock" });
  });
  return [
    h("h2", {}, attempt ? resultText(attempt) + placeText(daily) : unplayed),
    h("p", {}, h("b", {}, boardText(day))),
    h("p", { class: "muted" }, explanation(daily)),
    attempt?.bots &&
      h("p", { class: "muted" }, "It is on the bots’ table, as programs and superhuman times are."),
    h(
      "div",
      { class: "row" },
      returns,
      today &&
        !attempt &&
        playButton("Play today’s board", signal, running.length ? "large" : "primary large"),
      share,
      day.seed !== null && practiceButton(day, signal),
      !today && linkButton("Today’s board", "daily", { kind: "quiet" }),
    ),
  ];
}

/** @param {Daily} daily */
function explanation({ day, attempt }) {
  if (day.seed !== null)
    return "This day is over. Its replays are open, and anyone can play its board, unranked.";
  if (attempt?.status === "playing") return "Your clock is running.";
  if (day.day !== day.today) return "This day is over. It opens when its last attempt ends, within the hour.";
  return attempt ? "Replays and reviews open when the day is over." : RULES;
}

/**
 * A race for one opens the same start cell as the day did.
 * @param {Day} day
 * @param {AbortSignal} signal
 */
function practiceButton({ width, height, mines, seed }, signal) {
  const fields = { board: { width, height, mines }, seed, no_guess: true, on_mine: "freeze", listed: false };
  return launchButton("Play it, unranked", fields, signal, { icon: "flag" });
}

/** @param {Day} day */
export function fairnessPart({ commitment, seed, time_zone }) {
  return h(
    "div",
    { class: "stack muted daily-fairness" },
    h(
      "p",
      {},
      "One attempt each rests on trust: someone with a second identity, such as a private window, can scout the " +
        `board first. A server with single sign-on closes this. Days turn at midnight, ${time_zone}.`,
    ),
    h(
      "details",
      {},
      h("summary", {}, "Seed and commitment"),
      h("p", {}, "SHA-256 of the seed: ", h("code", {}, commitment)),
      h(
        "p",
        {},
        "Seed: ",
        seed ? h("code", {}, seed) : "secret until the day and its last attempt are over.",
      ),
    ),
  );
}
