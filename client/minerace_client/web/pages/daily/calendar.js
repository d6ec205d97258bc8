// The visitor's streak, and a week of days to choose from.

import { definitions, linkButton } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";
import { icon } from "../../core/ui/icons.js";
import { dayQuery } from "../../net/daily.js";
import { dayText, daysAfter, resultText } from "../../parts/daily/words.js";

/** @import { Daily } from "../../net/daily.js" */

/**
 * @param {string} day
 * @param {string} today
 * @param {boolean} bots
 */
export function dailyPath(day, today, bots) {
  const query = dayQuery(day < today ? day : null, bots);
  return query ? `daily?${query}` : "daily";
}

/**
 * @param {Daily} daily
 * @param {string} monday Of the week on show.
 * @param {boolean} bots
 */
export function calendarPart(daily, monday, bots) {
  const { day, standing } = daily;
  /** @type {(label: string, days: number) => HTMLElement} */
  const step = (label, days) =>
    linkButton(label, dailyPath(daysAfter(day.day, days), day.today, bots), { kind: "small quiet" });
  const figures = definitions([
    ["Streak", standing.streak],
    ["Best", standing.best_streak],
    ["Cleared", standing.won],
    ["Played", standing.played],
  ]);
  const week = Array.from({ length: 7 }, (_, index) => dayTile(daily, daysAfter(monday, index), bots));
  return [
    h("h2", {}, "Your days"),
    h("dl", { class: "daily-figures" }, figures),
    h("div", { class: "daily-week" }, week),
    h(
      "div",
      { class: "row spread" },
      step("‹ Week before", -7),
      daysAfter(monday, 7) <= day.today && step("Week after ›", 7),
    ),
  ];
}

/**
 * @param {Daily} daily
 * @param {string} date
 * @param {boolean} bots
 */
function dayTile({ day, standing }, date, bots) {
  const attempt = standing.attempts.find((it) => it.day === date);
  const mark =
    attempt && icon(attempt.status === "won" ? "check" : attempt.status === "lost" ? "close" : "clock");
  const content = [h("small", {}, dayText(date, { weekday: "narrow" })), mark ?? h("b", {}, +date.slice(8))];
  if (date > day.today) return h("span", { "aria-hidden": "true" }, content);
  const label = `${dayText(date)}: ${attempt ? resultText(attempt) : "not played"}`;
  const attributes = {
    href: dailyPath(date, day.today, bots),
    title: label,
    "aria-current": date === day.day && "date",
    "data-status": attempt?.status,
  };
  return h("a", attributes, content, h("span", { class: "visually-hidden" }, label));
}
