import { button, field, linkButton, select, toggle } from "../core/ui/controls.js";
import { openDialog } from "../core/ui/dialog.js";
import { fill, h } from "../core/dom.js";
import { notFetched } from "../core/ui/notices.js";
import { prefer, preferences } from "../core/preferences.js";
import { load } from "../core/storage.js";
import { playerName } from "./racer.js";
import { askName } from "./rename.js";

/** @type {[string, string][]} */
const THEMES = [
  ["system", "Same as this device"],
  ["light", "Light"],
  ["dark", "Dark"],
];

/** @type {[string, string][]} */
const LOOKS = [
  ["modern", "Modern"],
  ["classic", "Classic"],
];
const CELL_SIZES_PX = [16, 20, 24, 28, 32, 40, 48];

const openKeys = async () => (await import("./keys/dialog.js").catch(notFetched))?.openKeys();

export function openPreferences() {
  const now = preferences();
  const theme = select(THEMES, now.theme, (theme) => prefer({ theme }));
  const look = select(LOOKS, now.look, (look) => prefer({ look }));
  const sounds = toggle(now.sounds, (sounds) => prefer({ sounds }));
  const confirm = toggle(now.confirm_new_board, (on) => prefer({ confirm_new_board: on }));
  openDialog(
    "Preferences",
    identityRow(),
    h("div", { class: "field-row" }, field("Theme", theme), field("Board look", look), cellSizeField(now)),
    field("Sounds", sounds),
    field("Ask before a new board", confirm, "Only when the solo board that it replaces has a move."),
    longPressField(now.long_press_ms),
    h("div", { class: "row" }, button("Change keys", openKeys, { kind: "small" })),
  );
}

/** @param {import("../core/preferences.js").Preferences} now */
function cellSizeField({ cell_px, zooms }) {
  /** @type {[number, string][]} */
  const sizes = [[0, "Fit the window"]];
  for (const px of CELL_SIZES_PX) sizes.push([px, `${px} px`]);
  // With an entry of its own for that, choosing any size undoes the zooming.
  const zoomed = Object.keys(zooms).length > 0;
  if (zoomed) sizes.unshift([-1, "As zoomed"]);
  const choose = (/** @type {string} */ px) =>
    prefer(Number(px) < 0 ? { cell_px, zooms } : { cell_px: Number(px), zooms: {} });
  return field("Cell size", select(sizes, zoomed ? -1 : cell_px, choose));
}

function identityRow() {
  const row = h("div", { class: "row" });
  /** @returns {HTMLElement} */
  function draw() {
    const identity = load("identity");
    const rename = async () => (await askName()) && draw().querySelector("button")?.focus();
    return fill(
      row,
      identity && h("p", { class: "whole-line" }, "You are ", playerName(identity.name)),
      button(identity ? "Change name" : "Choose a name", rename, { kind: "small", icon: "pencil" }),
      linkButton(identity ? "Your games" : "I have a code from another device", "p/me", { kind: "small" }),
    );
  }
  return draw();
}

/** @param {number} value */
function longPressField(value) {
  const reading = h("span", {}, `${value} ms`);
  const slider = h("input", { type: "range", min: 150, max: 800, step: 25, value });
  slider.addEventListener("input", () => {
    reading.textContent = `${slider.value} ms`;
    prefer({ long_press_ms: slider.valueAsNumber });
  });
  return field("Long-press delay", slider, ["Hold a cell for ", reading, " to flag it on a touch screen."]);
}
