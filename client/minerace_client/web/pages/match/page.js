// Quick match: pick a board, and wait for an opponent. `?board=` starts waiting at once.

import { serverInfo } from "../../core/api.js";
import { button } from "../../core/controls.js";
import { fill, h, redraw, setText } from "../../core/dom.js";
import { boardText, remaining } from "../../core/format.js";
import { icon } from "../../core/icons.js";
import { announce, attempt } from "../../core/notices.js";
import { navigate } from "../../core/router.js";
import { anySignal } from "../../core/signals.js";
import { every } from "../../core/timers.js";
import { keepAwake } from "../../core/wake-lock.js";
import { launchRace, preloadRoom } from "../../parts/launch.js";
import { askLevel } from "../../parts/levels.js";
import { linkStatus } from "../../parts/link-status.js";
import { openingPreset, presetPicker } from "../../parts/preset-picker.js";
import { playerName, tag } from "../../parts/racer.js";
import { Search } from "./search.js";

/** @import { Preset } from "../../core/api.js" */

export const title = "Quick match";
export const styles = ["parts/preset-picker.css", "pages/match/page.css"];

const OFFER_COMPUTER_MS = 15_000;

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, query, signal }) {
  // The duel's countdown cannot wait for the room's page, so that is here before anyone queues.
  const [{ presets }] = await Promise.all([serverInfo(), preloadRoom()]);
  if (signal.aborted) return;
  let preset = openingPreset(presets, query);
  const panel = h("div", { class: "card match" });

  /** @param {string} [problem] */
  function choose(problem) {
    history.replaceState(null, "", "match");
    const find = button("Find an opponent", wait, { kind: "primary large", icon: "bolt" });
    fill(
      panel,
      h("h1", {}, "Quick match"),
      h(
        "p",
        { class: "muted" },
        "A rated duel against someone near your rating, on a board that needs no guess.",
      ),
      presetPicker(presets, preset, (chosen) => (preset = chosen)),
      h("p", { class: "problem", role: "alert" }, problem),
      find,
      h(
        "small",
        { class: "muted" },
        "Walking away from a duel loses it. ",
        h("a", { href: "leaderboard" }, "See the ratings"),
      ),
    );
    find.focus({ preventScroll: true });
  }
  function wait() {
    history.replaceState(null, "", `match?board=${preset.name}`);
    showSearch(panel, preset, signal, choose);
  }
  fill(root, panel);
  if (query.get("board")?.toLowerCase() === preset.name) wait();
  else choose();
}

/**
 * @param {HTMLElement} panel
 * @param {Preset} preset
 * @param {AbortSignal} pageSignal
 * @param {(problem?: string) => void} onend Called when the search ends without a duel.
 */
function showSearch(panel, preset, pageSignal, onend) {
  const searching = new AbortController();
  const signal = anySignal(pageSignal, searching.signal);
  const search = new Search(preset.name, signal);
  keepAwake(signal);
  /** @param {string} [problem] */
  function stop(problem) {
    searching.abort();
    onend(problem);
  }
  /** @param {number} level */
  function raceComputer(level) {
    stop();
    attempt(() => launchRace({ board: preset.name }, { signal: pageSignal, level }));
  }

  const words = h("div", { class: "stack", role: "status" });
  const clock = h("b", { class: "match-clock" }, remaining(0));
  const cancel = button("Cancel", () => stop());
  const offer = h(
    "div",
    { class: "notice", hidden: true },
    h("p", {}, "Nobody yet. Keep waiting, or race a computer, unrated."),
    button("Race a computer", () => askLevel("Race a computer", raceComputer), {
      kind: "primary small",
      icon: "robot",
    }),
  );
  const radar = h("div", { class: "match-radar" }, icon("bolt"));
  fill(
    panel,
    h("div", { class: "match-waiting" }, radar, words, clock, offer, cancel, linkStatus(search.session)),
  );
  cancel.focus({ preventScroll: true });

  const began = performance.now();
  function tick() {
    const waitedMs = performance.now() - began;
    setText(clock, remaining(waitedMs - 999));
    const due = waitedMs >= OFFER_COMPUTER_MS && !search.session.view;
    if (due && offer.hidden) announce("Nobody yet. You can race a computer instead.");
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
    cancel.disabled = Boolean(view);
    redraw(words, [rival?.name, search.rating, search.stoodUp], () => [
      h("h1", {}, rival ? ["Waiting for ", playerName(rival.name), "…"] : "Looking for an opponent…"),
      h(
        "p",
        { class: "muted" },
        boardText(preset),
        " ",
        search.rating !== null && tag(`Your rating: ${Math.round(search.rating)}`),
      ),
      search.stoodUp &&
        !rival &&
        h("p", {}, "Your opponent never came. You are back in the queue, with the same rating."),
    ]);
  }
  search.changed.on(draw);
  draw();
}
