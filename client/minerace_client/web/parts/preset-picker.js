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
  const wishes = [query.get("board"), load("last_played")?.board, FIRST_BOARD];
  return wishes.flatMap((name) => presetNamed(presets, name) ?? [])[0] ?? presets[0];
}

/**
 * Our own names come first, so `expert` is ours, and `intermediate` is what other games mean by it.
 * @type {(presets: Preset[], text: string | null | undefined) => Preset | undefined}
 */
export function presetNamed(presets, text) {
  const name = text?.trim().toLowerCase() ?? "";
  return (
    presets.find((it) => it.name === name) ?? presets.find((it) => it.also_called?.toLowerCase() === name)
  );
}

/** @param {{also_called?: string | null}} preset */
export const presetNote = ({ also_called }) =>
  also_called ? h("small", { class: "preset-note" }, `${also_called} in other games`) : null;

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
      h(
        "span",
        {},
        h("b", {}, capitalised(preset.name)),
        " ",
        h("small", {}, sizeText(preset)),
        presetNote(preset),
      ),
    ),
  );
  return h("div", { class: "preset-picker", role: "radiogroup", "aria-label": "Board" }, choices);
}
