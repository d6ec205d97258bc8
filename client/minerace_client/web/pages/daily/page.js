// The daily board: your attempt, the day's and the week's tables, and the way to past days.

import { api } from "../../core/api.js";
import { card, linkButton } from "../../core/ui/controls.js";
import { fill, h, redraw, setText } from "../../core/dom.js";
import { asRefusal } from "../../core/refusal.js";
import { deadEnd, empty } from "../../core/ui/states.js";
import { every } from "../../core/timers.js";
import { dayQuery, fetchDay } from "../../net/daily.js";
import { recognise } from "../../net/identity.js";
import { copyResultButton } from "../../parts/daily/actions.js";
import { dayText, waitText } from "../../parts/daily/words.js";
import { preloadRoom } from "../../parts/launch.js";
import { attemptPart, fairnessPart } from "./attempt.js";
import { calendarPart, dailyPath } from "./calendar.js";
import { dayTable, weekTable } from "./tables.js";

export const title = "Daily board";
export const styles = ["parts/records/rankings.css", "pages/daily/page.css"];

const REFRESH_MS = 15_000;

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, query, signal }) {
  const bots = query.get("bots") === "1";
  const asked = dayQuery(query.get("day"), bots);
  const date = h("p", { class: "muted" });
  const next = h("p", { class: "tag accent daily-next" });
  const own = h("section", { class: "card daily-attempt", "aria-label": "Your attempt" });
  const calendar = h("section", { class: "card", "aria-label": "Your days" });
  const [ofDay, ofWeek, fairness] = [h("div", { class: "stack" }), h("div", { class: "stack" }), h("div")];
  let nextAt = 0;
  let askedAt = 0;

  async function refresh() {
    askedAt = Date.now();
    const [daily, week] = await Promise.all([fetchDay(asked, signal), api(`daily/week?${asked}`, signal)]);
    const { day, standing, attempt, rank } = daily;
    const done = attempt && attempt.status !== "playing";
    const share = done ? await copyResultButton(daily, attempt, "primary") : null;
    // By the server's clock: this device's may be wrong.
    nextAt = Date.now() + day.next_at - day.now;
    setText(date, dayText(day.day));
    setText(next, `Next board in ${waitText(day.next_at - day.now)}`);
    const stage = [day.day, day.today, day.seed];
    redraw(own, [stage, standing, rank], () => attemptPart(daily, share, signal));
    redraw(calendar, [stage, standing], () => calendarPart(daily, week.first_day, bots));
    redraw(fairness, stage, () => fairnessPart(day));
    const nobody =
      day.day === day.today ? "No result yet. The first clear takes the top spot." : "Nobody played.";
    redraw(ofDay, [stage, day.entries], () => [
      h("h2", {}, `${day.day === day.today ? "Today’s" : "The day’s"} table${bots ? ": bots" : ""}`),
      day.entries.length ? dayTable(day.entries) : empty("trophy", nobody),
      h("a", { href: dailyPath(day.day, day.today, !bots) }, h("small", {}, bots ? "People" : "Bots’ table")),
    ]);
    redraw(ofWeek, week, () => [
      week.entries.length ? weekTable(week.entries) : h("p", { class: "muted" }, "No board cleared yet."),
      h("small", { class: "muted" }, "Monday to Sunday: most boards cleared, then the lowest total time."),
    ]);
  }

  await recognise(signal);
  try {
    await refresh();
  } catch (error) {
    const refusal = asRefusal(error);
    if (!["bad_request", "not_found"].includes(refusal.code)) throw refusal;
    const today = linkButton("Today’s board", "daily", { kind: "primary" });
    fill(root, deadEnd("No board for that day", refusal.message, today));
    return;
  }
  const tables = [
    h("section", { class: "card", "aria-label": "The day’s table" }, ofDay),
    card("The week", ofWeek),
  ];
  fill(
    root,
    h("header", { class: "row spread" }, h("div", {}, h("h1", {}, "Daily board"), date), next),
    h("div", { class: "leaderboards daily-top" }, own, calendar),
    h("div", { class: "leaderboards" }, tables),
    fairness,
  );
  preloadRoom();
  const isStale = () => Date.now() - askedAt > REFRESH_MS || (askedAt < nextAt && nextAt < Date.now());
  // A refresh that fails leaves the page as it was, and the next one tries again.
  every(1000, () => !document.hidden && isStale() && refresh().catch(asRefusal), signal);
}
