// The host's dialog for setting each racer's delay.

import { codeInput, field } from "../../../core/ui/controls.js";
import { ask } from "../../../core/ui/dialog.js";
import { h } from "../../../core/dom.js";
import { spanText } from "../../../core/format.js";
import { Refusal } from "../../../core/refusal.js";
import { modeOf } from "../../../net/modes.js";
import { isHost, isRunning, seatAt } from "../../../net/view.js";
import { parseDelay } from "../../../parts/event/delays.js";

/** @import { View } from "../../../net/protocol.js" */
/** @import { Session } from "../../../net/session.js" */

/** @param {View} view */
export function maySetDelays(view) {
  const { room } = view;
  const { settings, shared } = modeOf(room);
  return isHost(view) && settings && !shared && !isRunning(room) && room.handicaps !== undefined;
}

/**
 * @param {Session} session
 * @param {number} [first] The seat whose box has the focus.
 */
export function askDelays(session, first) {
  if (!session.view) return;
  const { room, seats } = session.view;
  const rows = seats
    .filter((seat) => !seat.left && !seat.sitting_out)
    .map(({ seat, name, delay_ms }) => {
      const value = delay_ms ? `${delay_ms / 1000}` : "";
      const input = codeInput({ inputmode: "decimal", placeholder: "0", value, autofocus: seat === first });
      return { seat, name, input, was: delay_ms ?? 0 };
    });

  async function submit() {
    // All are read before any is sent, so that one slip changes nothing.
    const delays = rows.map(({ name, input }) => delayIn(input, name, room.time_limit_ms));
    for (const [index, { seat, was }] of rows.entries()) {
      const stillHere = session.view && seatAt(session.view, seat)?.left === false;
      if (stillHere && delays[index] !== was)
        await session.link.request({ t: "handicap", seat, delay_ms: delays[index] });
    }
  }
  const lasting =
    room.handicaps === "auto"
      ? "Head starts are automatic, so a change holds for the next round only."
      : "They hold until you change them.";
  ask(
    { title: "Head starts", action: "Save", submit },
    h("p", {}, "Seconds that each racer waits before their board opens. Make the faster ones wait."),
    h(
      "div",
      { class: "delay-fields" },
      rows.map(({ name, input }) => field(name, input)),
    ),
    h("small", { class: "muted" }, `${lasting} A round with a head start is unranked.`),
  );
}

/**
 * @param {HTMLInputElement} input
 * @param {string} name
 * @param {number} limitMs
 */
function delayIn(input, name, limitMs) {
  const ms = parseDelay(input.value);
  if (ms !== null && ms < limitMs) return ms;
  input.focus();
  const rule =
    ms === null ? "a number of seconds, such as 5" : `shorter than the time limit of ${spanText(limitMs)}`;
  throw new Refusal("bad_request", `The wait of ${name} must be ${rule}.`);
}
