// Two questions, each asked once and between games: a name, and a recovery key. Neither takes the focus.

import { button, field } from "../../core/ui/controls.js";
import { form } from "../../core/ui/dialog.js";
import { fill, h } from "../../core/dom.js";
import { attempt } from "../../core/ui/notices.js";
import { load, save } from "../../core/storage.js";
import { lacks } from "../../net/identity.js";
import { modeOf } from "../../net/modes.js";
import { ownSeat } from "../../net/view.js";
import { rename } from "../rename.js";
import { makeKey } from "./recovery-key.js";

/** @import { Room, Seat } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */
/** @typedef {"name" | "key"} Question */

/** @type {Record<Question, (room: Room, seat: Seat) => boolean>} */
const IS_MOMENT_FOR = {
  // Others are about to read it, or have just. A solo player who lost only wants the next board.
  name: (room, seat) =>
    room.phase === "waiting"
      ? !modeOf(room).rated
      : room.phase === "finished" && (modeOf(room).race || seat.status === "won"),
  key: (room, seat) => room.phase === "finished" && (Boolean(seat.ranked) || seat.rating_change !== null),
};

/**
 * Empty while there is nothing to ask.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function identityPrompt(session, signal) {
  const element = h("div", { class: "notice identity-prompt" });
  /** @type {Question | undefined} */
  let shown;
  // On a small screen it may lie below the fold, and then it has not been asked.
  const sight = new IntersectionObserver((seen) => seen.some((it) => it.isIntersecting) && noteAsked());
  signal.addEventListener("abort", () => sight.disconnect());

  function noteAsked() {
    const player = session.view && ownSeat(session.view)?.player;
    if (shown && player) save("asked", { ...load("asked"), [shown]: player });
  }

  function update() {
    const { view } = session;
    const seat = view && ownSeat(view);
    const open = (/** @type {Question} */ it) =>
      view && seat && lacks[it] && IS_MOMENT_FOR[it](view.room, seat);
    if (shown && open(shown)) return;
    if (shown) fill(element);
    shown = /** @type {const} */ (["name", "key"]).find(
      (it) => open(it) && load("asked")?.[it] !== seat?.player,
    );
    if (!shown) return;
    sight.disconnect();
    sight.observe(element);
    const skip = button("Not now", dismiss, { kind: "small quiet" });
    fill(element, shown === "name" ? nameForm(seat?.name, skip) : keyOffer(skip));
  }
  function dismiss() {
    noteAsked();
    shown = undefined;
    fill(element);
    update();
  }
  session.changed.on(update, signal);
  lacks.changed.on(update, signal);
  update();
  return element;
}

/**
 * @param {string | undefined} given
 * @param {HTMLElement} skip
 */
function nameForm(given, skip) {
  const input = h("input", { placeholder: given, autocomplete: "nickname", enterkeyhint: "done" });
  return form(
    () => rename(input.value.trim() || (given ?? "")),
    field("What should others call you?", input),
    h("div", { class: "row" }, button("Call me that", null, { kind: "small" }), skip),
  );
}

/** @param {HTMLElement} skip */
function keyOffer(skip) {
  const make = button("Make a recovery key", () => attempt(makeKey), { kind: "small", icon: "lock" });
  return h(
    "div",
    { class: "stack" },
    h("p", {}, "Only this browser knows that this result is yours. A key gets it back anywhere."),
    h("div", { class: "row" }, make, skip),
  );
}
