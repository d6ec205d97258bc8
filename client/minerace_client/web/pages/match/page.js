// Quick match: pick a board, and wait for an opponent. `?board=` starts waiting at once.

import { serverInfo } from "../../core/api.js";
import { button } from "../../core/ui/controls.js";
import { fill, h, redraw } from "../../core/dom.js";
import { capitalised, sizeText } from "../../core/format.js";
import { attempt } from "../../core/ui/notices.js";
import { replaceAddress } from "../../core/router.js";
import { anySignal } from "../../core/signals.js";
import { launchRace, preloadRoom } from "../../parts/launch.js";
import { openingPreset, presetNamed, presetPicker } from "../../parts/preset-picker.js";
import { watchQueues } from "./queues.js";
import { showSearch } from "./waiting.js";

/** @import { Preset } from "../../core/api.js" */

export const title = "Quick match";
export const styles = ["parts/preset-picker.css", "pages/match/page.css"];

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, query, signal }) {
  // The duel's countdown cannot wait for the room's page, so that is here before anyone queues.
  const [{ presets }] = await Promise.all([serverInfo(), preloadRoom()]);
  if (signal.aborted) return;
  let preset = openingPreset(presets, query);
  const panel = h("div", { class: "card match" });
  const elsewhere = h("div", { class: "stack match-queues", role: "status" });
  /** @type {AbortController | null} */
  let searching = null;
  /** @type {import("./queues.js").Queue[]} */
  let queues = [];

  /** @param {string} [problem] */
  function choose(problem) {
    begin(null);
    replaceAddress("match");
    const find = button("Find an opponent", () => wait(preset), { kind: "primary large", icon: "bolt" });
    fill(
      panel,
      h("h1", {}, "Quick match"),
      h(
        "p",
        { class: "muted" },
        "A rated duel against someone near your rating, on a board that needs no guess.",
      ),
      presetPicker(presets, preset, (chosen) => (preset = chosen)),
      elsewhere,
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

  /** @param {Preset} chosen */
  function wait(chosen) {
    preset = chosen;
    const search = new AbortController();
    begin(search);
    replaceAddress(`match?board=${preset.name}`);
    showSearch(panel, preset, {
      elsewhere,
      signal: anySignal(signal, search.signal),
      stop: choose,
      raceComputer,
    });
  }

  /** @param {AbortController | null} search It takes the place of the last. */
  function begin(search) {
    // Until the next look, the list may count this player on the board that they have just left.
    if (searching) queues = [];
    searching?.abort();
    searching = search;
    elsewhere.hidden = false;
    showQueues();
  }

  /** @param {number} level */
  function raceComputer(level) {
    choose();
    attempt(() => launchRace({ board: preset.name }, { signal, level }));
  }

  function showQueues() {
    const others = queues.filter((queue) => !searching || queue.preset !== preset);
    redraw(elsewhere, [others, Boolean(searching)], () =>
      others.map(({ preset, waiting }) => {
        const board = capitalised(preset.name);
        return h(
          "div",
          { class: "notice" },
          h(
            "p",
            {},
            `${waiting === 1 ? "Someone is" : `${waiting} people are`} waiting on ${board} (${sizeText(preset)}).`,
          ),
          button(`${searching ? "Switch to" : "Play on"} ${board}`, () => wait(preset), { kind: "small" }),
        );
      }),
    );
  }

  watchQueues(presets, signal, (latest) => {
    queues = latest;
    showQueues();
  });
  fill(root, panel);
  if (preset === presetNamed(presets, query.get("board"))) wait(preset);
  else choose();
}
