// How an attempt at the daily board ends: with its result and the day's table, and nothing of the board.

import { linkButton } from "../../core/ui/controls.js";
import { ask } from "../../core/ui/dialog.js";
import { h } from "../../core/dom.js";
import { attempt } from "../../core/ui/notices.js";
import { navigate } from "../../core/router.js";
import { copyResultOf } from "../../parts/daily/actions.js";
import { dayText, resultText } from "../../parts/daily/words.js";

/** @import { Room, Seat, View } from "../../net/protocol.js" */

/** @type {(room: Room, seat: Seat) => import("../../net/daily.js").Result} */
const resultOf = ({ game }, { status, time_ms }) => ({ status, time_ms, game });

/**
 * @param {View} view
 * @param {Seat | undefined} seat
 */
export function dailyWords({ room }, seat) {
  if (!seat || !room.day || !room.game) return null;
  const how = room.ended === "time_limit" ? "The hour ran out. " : "";
  const when = `That was your attempt for ${dayText(room.day)}. Replays open once that day and its last attempt are over.`;
  return [h("h2", {}, resultText(resultOf(room, seat))), h("p", { class: "muted" }, how + when)];
}

/**
 * @param {Room} room
 * @param {Seat | undefined} seat
 */
export function dailyOffer(room, seat) {
  if (!seat || !room.day || !room.game) return null;
  return [
    linkButton("See the table", `daily?day=${room.day}`, { kind: "large primary", icon: "trophy" }),
    copyResultOf(room.day, resultOf(room, seat)),
  ];
}

/** @param {import("../../net/session.js").Session} session */
export async function giveUp(session) {
  const warning = h("p", {}, "There is no second attempt at this board, and your streak ends.");
  if (!(await ask({ title: "Give up?", action: "Give up" }, warning))) return;
  await attempt(async () => {
    await session.leave();
    navigate("daily");
  });
}
