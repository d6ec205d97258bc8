// What the page shows while it looks for an opponent.

import { button } from "../../core/ui/controls.js";
import { fill, h, redraw, setText } from "../../core/dom.js";
import { boardText, remaining } from "../../core/format.js";
import { icon } from "../../core/ui/icons.js";
import { announce } from "../../core/ui/notices.js";
import { navigate } from "../../core/router.js";
import { every } from "../../core/timers.js";
import { keepAwake } from "../../core/wake-lock.js";
import { askLevel } from "../../parts/levels.js";
import { linkStatus } from "../../parts/link-status.js";
import { tag } from "../../parts/racer.js";
import { Search } from "./search.js";

/** @import { Preset } from "../../core/api.js" */

const OFFER_COMPUTER_MS = 15_000;

/**
 * @param {HTMLElement} panel
 * @param {Preset} preset
 * @param {object} page
 * @param {HTMLElement} page.elsewhere Who waits on other boards.
 * @param {AbortSignal} page.signal Ends the search.
 * @param {(problem?: string) => void} page.stop Gives it up.
 * @param {(level: number) => void} page.raceComputer
 */
export function showSearch(panel, preset, { elsewhere, signal, stop, raceComputer }) {
  const search = new Search(preset.name, signal);
  keepAwake(signal);

  const words = h("div", { class: "stack", role: "status" });
  const clock = h("b", { class: "match-clock" }, remaining(0));
  const cancel = button("Cancel", () => stop());
  const offer = h(
    "div",
    { class: "notice", hidden: true },
    h("p", {}, "Nobody on this board yet. Keep waiting, or race a computer, unrated."),
    button("Race a computer", () => askLevel("Race a computer", raceComputer), {
      kind: "primary small",
      icon: "robot",
    }),
  );
  const radar = h("div", { class: "match-radar" }, icon("bolt"));
  fill(
    panel,
    h(
      "div",
      { class: "match-waiting" },
      radar,
      words,
      clock,
      elsewhere,
      offer,
      cancel,
      linkStatus(search.session),
    ),
  );
  cancel.focus({ preventScroll: true });

  const began = performance.now();
  function tick() {
    const waitedMs = performance.now() - began;
    setText(clock, remaining(waitedMs - 999));
    const due = waitedMs >= OFFER_COMPUTER_MS && !search.session.view;
    if (due && offer.hidden) announce("Nobody on this board yet. You can race a computer instead.");
    offer.hidden = !due;
  }
  every(250, tick, signal);

  function draw() {
    const { view } = search.session;
    if (signal.aborted) return;
    if (search.refusal) return stop(search.refusal.message);
    // Until the countdown, this connection is what shows that the player has come. It is in place of
    // this page in the history, since going back here would queue again.
    if (view && view.room.phase !== "waiting") return navigate(`r/${view.room.id}`, { replace: true });
    const rival = view?.seats.find((seat) => seat.seat !== view.you?.seat);
    cancel.disabled = elsewhere.hidden = Boolean(view);
    redraw(words, [Boolean(rival), search.rating, search.stoodUp, search.holdUp], () => [
      h("h1", {}, rival ? "Waiting for your opponent…" : "Looking for an opponent…"),
      h(
        "p",
        { class: "muted" },
        boardText(preset),
        " ",
        search.rating !== null && tag(`Your rating: ${Math.round(search.rating)}`),
      ),
      search.holdUp && h("p", {}, search.holdUp),
      search.stoodUp &&
        !rival &&
        h("p", {}, "Your opponent never came. You are back in the queue, with the same rating."),
    ]);
  }
  search.changed.on(draw);
  draw();
}
