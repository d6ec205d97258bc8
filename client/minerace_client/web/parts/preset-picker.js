import { h } from "../core/dom.js";
import { capitalised, sizeText } from "../core/format.js";
import { load } from "../core/storage.js";

/** @import { Preset } from "../core/api.js" */

const FIRST_BOARD = "standard";

/**
 * The preset that an address names, else the one last played.
 * @param {Preset[]} presets
 * @param {URLSearchParams} query
 */
export function openingPreset(presets, query) {
  const wishes = [query.get("board")?.toLowerCase(), load("last_played")?.board, FIRST_BOARD];
  return wishes.flatMap((name) => presets.filter((preset) => preset.name === name))[0] ?? presets[0];
}

/**
 * Radio buttons for the presets, which the server lists in order of difficulty.
 * @param {Preset[]} presets
 * @param {Preset} chosen
 * @param {(preset: Preset) => void} choose
 */
export function presetPicker(presets, chosen, choose) {
  const choices = presets.map((preset) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: "preset",
        checked: preset === chosen,
        onchange: () => choose(preset),
      }),
      h("span", {}, h("b", {}, capitalised(preset.name)), " ", h("small", {}, sizeText(preset))),
    ),
  );
  return h("div", { class: "preset-picker", role: "radiogroup", "aria-label": "Board" }, choices);
}
