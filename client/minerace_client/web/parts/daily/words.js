// Days, waits and results of the daily board, in words. A day is its date on the server, as YYYY-MM-DD.

import { ordinal, plural, seconds } from "../../core/format.js";

/** @import { Daily, Result } from "../../net/daily.js" */

const DAY_MS = 86_400_000;

/**
 * @param {string} day
 * @param {number} count
 */
export const daysAfter = (day, count) =>
  new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);

/**
 * The same date wherever the reader is.
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} [form]
 */
export function dayText(day, form = { dateStyle: "full" }) {
  return new Date(day).toLocaleDateString(undefined, { ...form, timeZone: "UTC" });
}

/** @param {number} ms */
export function waitText(ms) {
  const minutes = Math.max(1, Math.ceil(ms / 60_000));
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {Result} result */
export function resultText({ status, time_ms }) {
  if (status === "playing") return "Under way";
  return status === "won" ? `Cleared in ${seconds(time_ms ?? 0)}` : "Not cleared";
}

/**
 * What follows a result, if it has a rank.
 * @param {Daily} daily
 */
export const placeText = ({ day, rank }) =>
  rank ? ` · ${ordinal(rank)}${day.seed ? "" : "\u00a0so\u00a0far"}` : "";

/**
 * For a chat. It has no cell, click or measure, so it spoils nothing.
 * @param {Daily} daily
 * @param {Result} result
 * @param {string} url
 */
export function shareText(daily, result, url) {
  const { day, standing } = daily;
  const today = day.day === day.today;
  const lines = [
    `Minerace daily ${day.day}`,
    `${result.status === "won" ? "🏁" : "💥"} ${resultText(result)}${placeText(daily)}`,
    today && standing.streak > 1 && `🔥 ${plural(standing.streak, "day")} in a row`,
    url,
  ];
  return lines.filter(Boolean).join("\n");
}
