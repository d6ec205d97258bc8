// Playing today's board, and passing the result on.

import { button } from "../../core/ui/controls.js";
import { fill, h } from "../../core/dom.js";
import { attempt, toast } from "../../core/ui/notices.js";
import { navigate } from "../../core/router.js";
import { copy, shareLink } from "../../core/sharing.js";
import { dayQuery, fetchDay } from "../../net/daily.js";
import { withLink } from "../../net/link.js";
import { preloadRoom } from "../launch.js";
import { shareText } from "./words.js";

/** @import { Daily, Result } from "../../net/daily.js" */

/**
 * Begins the attempt, or returns to it.
 * @param {string} label
 * @param {AbortSignal} signal
 * @param {string} kind Of button.
 */
export function playButton(label, signal, kind) {
  async function play() {
    await preloadRoom();
    if (signal.aborted) return;
    const { room } = await withLink((link) => link.request({ t: "create", mode: "daily" }));
    if (!signal.aborted) navigate(`r/${room}`);
  }
  return button(label, () => attempt(play), { kind, icon: "flag" });
}

/**
 * The text is ready before the click, since Safari lets a page copy only during one.
 * @param {Daily} daily
 * @param {Result} result
 * @param {string} kind Of button.
 */
export async function copyResultButton(daily, result, kind) {
  const { day, today } = daily.day;
  const { url } = await shareLink(day === today ? "daily" : `daily?day=${day}`);
  async function copyResult() {
    if (await copy(shareText(daily, result, url))) toast("Copied. It gives nothing of the board away.");
  }
  return button("Copy your result", copyResult, { kind, icon: "copy" });
}

/**
 * The same button, for a page that has not fetched the day.
 * @param {string} day
 * @param {Result} result
 */
export function copyResultOf(day, result) {
  const element = h("div", { class: "stack" });
  attempt(async () => {
    const daily = await fetchDay(dayQuery(day));
    fill(element, await copyResultButton(daily, result, ""));
  });
  return element;
}
