// Today's board in brief.

import { linkButton } from "../../core/ui/controls.js";
import { h, redraw } from "../../core/dom.js";
import { boardText, plural, seconds } from "../../core/format.js";
import { asRefusal } from "../../core/refusal.js";
import { every } from "../../core/timers.js";
import { fetchDay } from "../../net/daily.js";
import { recognise } from "../../net/identity.js";
import { playButton } from "../../parts/daily/actions.js";
import { placeText, resultText, waitText } from "../../parts/daily/words.js";
import { playerName, tag } from "../../parts/racer.js";

const REFRESH_MS = 60_000;

/**
 * The card is empty, and so takes no room, until the server has answered.
 * @param {AbortSignal} signal
 */
export function dailyCard(signal) {
  const element = h("section", { class: "card daily-card", "aria-label": "Daily board" });
  async function refresh() {
    try {
      const daily = await fetchDay("", signal);
      redraw(element, daily, () => content(daily, signal));
    } catch (error) {
      asRefusal(error); // The page does without the card, or keeps the last one.
    }
  }
  recognise(signal).catch(asRefusal).then(refresh);
  every(REFRESH_MS, () => document.hidden || refresh(), signal);
  return element;
}

/**
 * @param {import("../../net/daily.js").Daily} daily
 * @param {AbortSignal} signal
 */
function content(daily, signal) {
  const { day, standing, attempt, rank } = daily;
  const [leader] = day.entries;
  const done = attempt && attempt.status !== "playing";
  const wait = waitText(day.next_at - day.now);
  return [
    h(
      "div",
      { class: "row spread" },
      h("h2", {}, "Daily board"),
      standing.streak > 0 && tag(`Streak: ${plural(standing.streak, "day")}`, "good"),
    ),
    done
      ? h("p", {}, h("b", {}, resultText(attempt)), placeText(daily))
      : h("p", {}, `${boardText(day)}. The same for everyone, one attempt each.`),
    h(
      "p",
      { class: "muted" },
      Boolean(leader?.rank) &&
        rank !== 1 && [playerName(leader.name), ` leads with ${seconds(leader.time_ms ?? 0)}. `],
      `Next board in ${wait}.`,
    ),
    h(
      "div",
      { class: "row" },
      !done && playButton(attempt ? "Return to your attempt" : "Play today’s board", signal, ""),
      linkButton("Today’s table", "daily", { kind: done ? "" : "quiet", icon: "trophy" }),
    ),
  ];
}
