// The fastest times on each preset, and the ratings of quick match.

import { api, serverInfo } from "../../core/api.js";
import { button, card, field, linkButton, select } from "../../core/ui/controls.js";
import { fill, h } from "../../core/dom.js";
import { boardText, kindText } from "../../core/format.js";
import { asRefusal } from "../../core/refusal.js";
import { replaceAddress } from "../../core/router.js";
import { empty, loading } from "../../core/ui/states.js";
import { load } from "../../core/storage.js";
import { openingPreset, presetPicker } from "../../parts/preset-picker.js";
import { tableButtons, tablesWithTimes } from "../../parts/records/other-tables.js";
import { ratingTable, timeTable } from "./tables.js";

export const title = "Leaderboards";
export const styles = ["parts/preset-picker.css", "parts/records/rankings.css", "pages/leaderboard/page.css"];

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, query, signal }) {
  const { presets } = await serverInfo();
  let preset = openingPreset(presets, query);
  /** @type {(name: string, options: [string, string][], usual?: string) => HTMLSelectElement} */
  const filter = (name, options, usual = options[0][0]) =>
    select(options, options.find(([value]) => value === query.get(name))?.[0] ?? usual, choose);
  const lastKind = load("last_played")?.no_guess === false ? "0" : "1";
  const kind = filter(
    "no_guess",
    [
      ["1", kindText(true)],
      ["0", kindText(false)],
    ],
    lastKind,
  );
  const who = filter("bots", [
    ["0", "People"],
    ["1", "Bots"],
  ]);
  const period = filter("period", [
    ["all", "All time"],
    ["week", "This week"],
  ]);
  const heading = h("h2");
  const picker = h("div");
  // An address that names a table keeps it. Otherwise any table with times is better than an empty one.
  let mayMove = !query.has("board");
  const times = liveTable(signal, timeTable, async (isLatest) => {
    const others = await tablesWithTimes(presets, `bots=${who.value}&period=${period.value}`, signal);
    if (mayMove && others.length && isLatest()) open(others[0]);
    const when = period.value === "week" ? "this week" : "yet";
    if (others.length)
      return empty("trophy", `No times ${when} on this board. These have some:`, tableButtons(others, open));
    const play = linkButton("Play solo", "solo", { kind: "small", icon: "grid" });
    return empty("trophy", `No times ${when}. The first win takes the top spot.`, who.value === "0" && play);
  });
  const ratings = liveTable(signal, ratingTable, () => empty("bolt", "Nobody has played a rated duel yet."));

  function refresh() {
    const asked = `board=${preset.name}&no_guess=${kind.value}&bots=${who.value}&period=${period.value}`;
    replaceAddress(`leaderboard?${asked}`);
    fill(heading, boardText(preset));
    times.show(`leaderboard?${asked}`);
    ratings.show(`ratings?bots=${who.value}`);
  }
  function choose() {
    mayMove = false;
    refresh();
  }
  function drawPicker() {
    fill(
      picker,
      presetPicker(presets, preset, (chosen) => ((preset = chosen), choose())),
    );
  }
  /** @param {import("../../parts/records/other-tables.js").Table} table */
  function open(table) {
    preset = table.preset;
    kind.value = `${Number(table.noGuess)}`;
    drawPicker();
    choose();
  }
  drawPicker();
  const rules =
    "A win counts on a secret board with a 3BV of 5 or more, without an undo, a hint, a mine or a computer " +
    "racer. Where watchers see live boards, only the first clear counts. Pauses are part of the time. A week begins on Monday, UTC.";
  fill(
    root,
    h(
      "header",
      { class: "row spread" },
      h("h1", {}, "Leaderboards"),
      linkButton("Your page", "p/me", { kind: "small", icon: "people" }),
    ),
    picker,
    h(
      "div",
      { class: "leaderboards" },
      h(
        "section",
        { class: "card", "aria-label": "Fastest times" },
        heading,
        h(
          "div",
          { class: "leaderboard-filters" },
          field("Kind of board", kind),
          field("Players", who),
          field("Period", period),
        ),
        times.element,
        h("small", { class: "muted" }, rules),
      ),
      card("Ratings", ratings.element, linkButton("Play a rated duel", "match", { icon: "bolt" })),
    ),
  );
  if (!signal.aborted) refresh();
}

/**
 * A table that shows the `entries` of the path last asked for.
 * @param {AbortSignal} signal
 * @param {(entries: any[]) => HTMLElement} table
 * @param {(isLatest: () => boolean) => HTMLElement | Promise<HTMLElement>} none
 */
function liveTable(signal, table, none) {
  const element = h("div", {}, loading());
  let latest = "";
  /** @param {string} path */
  async function fetchRows(path) {
    latest = path;
    element.setAttribute("aria-busy", "true");
    const retry = button("Try again", () => fetchRows(path), { kind: "small" });
    const content = await api(path, signal).then(
      ({ entries }) => (entries.length ? table(entries) : none(() => path === latest && !signal.aborted)),
      (error) => empty("warning", asRefusal(error).message, retry),
    );
    if (path === latest) fill(element, content).removeAttribute("aria-busy");
  }
  return { element, show: (/** @type {string} */ path) => path === latest || fetchRows(path) };
}
