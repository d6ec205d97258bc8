// Making a tournament.

import { serverInfo } from "../../core/api.js";
import { button, codeInput, field, select, toggle } from "../../core/ui/controls.js";
import { form } from "../../core/ui/dialog.js";
import { fill, h } from "../../core/dom.js";
import { spanText } from "../../core/format.js";
import { Refusal } from "../../core/refusal.js";
import { navigate } from "../../core/router.js";
import { withLink } from "../../net/link.js";
import { openingPreset, presetPicker } from "../../parts/preset-picker.js";
import { rememberTournament } from "../../parts/tournament/own.js";
import { bestOfText } from "../../parts/tournament/words.js";
import { NameField } from "./name-field.js";

export const title = "New tournament";
export const styles = ["parts/preset-picker.css", "pages/tournament/page.css"];

const TITLE_LENGTH = 60;
const LATEST_START_MS = 90 * 86_400_000;

/** The spans that are folded away, in seconds. */
const SPANS = [
  { name: "countdown_ms", label: "Countdown", usual: 5, offered: [3, 5, 10, 30] },
  { name: "break_ms", label: "Break after a game", usual: 5, offered: [5, 10, 30, 60, 120, 300] },
  { name: "no_show_ms", label: "Wait for an absent player", usual: 30, offered: [15, 30, 60, 120, 300, 600] },
  {
    name: "time_limit_ms",
    label: "Time limit of a game",
    usual: 900,
    offered: [60, 120, 300, 600, 900, 1800, 3600],
  },
];

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, query, signal }) {
  const { presets } = await serverInfo();
  let preset = openingPreset(presets, query);
  const heading = h("input", { maxlength: TITLE_LENGTH, placeholder: "Tournament" });
  const bestOf = select(
    [1, 3, 5, 7].map((games) => [games, bestOfText(games)]),
    1,
  );
  const start = h("input", { type: "datetime-local" });
  const name = new NameField();
  const plays = toggle(true, (on) => (name.element.hidden = !on));
  const further = furtherSettings();

  async function create() {
    const fields = { title: heading.value.trim() || undefined, best_of: Number(bestOf.value) };
    const settings = { board: preset.name, ...fields, starts_at: instantOf(start), ...further.read() };
    // First, so that a name which is refused leaves no tournament behind.
    if (plays.checked) await name.save();
    const invite = await withLink(async (link) => {
      const given = Object.entries(settings).filter(([, value]) => value !== undefined);
      const made = await link.request({
        t: "create_tournament",
        format: "knockout",
        ...Object.fromEntries(given),
      });
      rememberTournament(made.tournament);
      // If this fails, the tournament's page still offers it.
      if (plays.checked)
        await link.request({ t: "enter_tournament", tournament: made.invite }).catch(() => {});
      return made.invite;
    });
    if (!signal.aborted) navigate(`t/${invite}`);
  }

  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const body = form(
    create,
    field("Title", heading),
    presetPicker(presets, preset, (chosen) => (preset = chosen)),
    h(
      "div",
      { class: "fields" },
      field("Matches", bestOf),
      field("Start time", start, `Your local time (${zone}). Leave it empty to start it yourself.`),
    ),
    field("I play too", plays),
    name.element,
    further.element,
  );
  body.append(button("Make the tournament", null, { kind: "primary large", icon: "trophy" }));
  const about = "A knockout for 2 to 256 players, on one link. Everyone is taken from game to game.";
  fill(
    root,
    h("div", { class: "card tournament-new" }, h("h1", {}, title), h("p", { class: "muted" }, about), body),
  );
}

function furtherSettings() {
  const spans = SPANS.map(({ name, label, usual, offered }) => ({
    name,
    label,
    control: select(
      offered.map((it) => [it * 1000, spanText(it * 1000)]),
      usual * 1000,
    ),
  }));
  const size = codeInput({ placeholder: "30x16/99" });
  const onMine = select(
    [
      ["out", "Ends your game"],
      ["freeze", "Freezes you for 10 s"],
    ],
    "out",
  );
  const listed = toggle(true);
  const element = h(
    "details",
    {},
    h("summary", {}, "More settings"),
    h(
      "div",
      { class: "fields" },
      spans.map(({ label, control }) => field(label, control)),
      field("Hitting a mine", onMine),
      field("Another board", size, "Width, height and mines. It replaces the choice above."),
      field("Listed", listed, "Its games are shown among the live games."),
    ),
  );
  const read = () => ({
    ...Object.fromEntries(spans.map(({ name, control }) => [name, Number(control.value)])),
    ...(size.value.trim() && { board: size.value }),
    on_mine: onMine.value,
    listed: listed.checked,
  });
  return { element, read };
}

/** @param {HTMLInputElement} input */
function instantOf({ value, validity }) {
  /** @param {string} message */
  const refusal = (message) => new Refusal("bad_request", message);
  // Half a date has no value, and must not pass for none.
  if (validity.badInput) throw refusal("Give the start both a day and a time, or leave it empty.");
  if (!value) return undefined;
  const at = new Date(value).getTime();
  if (at <= Date.now()) throw refusal("That start time has passed.");
  if (!(at - Date.now() <= LATEST_START_MS)) throw refusal("The start must be within 90 days.");
  return at;
}
