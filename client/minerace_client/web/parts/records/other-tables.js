// Finding the leaderboards that have times, for a visitor who is looking at one that has none.

import { api } from "../../core/api.js";
import { button } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";
import { capitalised, kindText, sizeText } from "../../core/format.js";
import { asRefusal } from "../../core/refusal.js";

/** @import { Preset } from "../../core/api.js" */
/** @typedef {{preset: Preset, noGuess: boolean}} Table */

/**
 * @param {Preset[]} presets
 * @param {string} filters The rest of a leaderboard's query: whose times, and from when.
 * @param {AbortSignal} signal
 * @returns {Promise<Table[]>}
 */
export async function tablesWithTimes(presets, filters, signal) {
  try {
    /** @type {{tables: {board: string, no_guess: boolean}[]}} */
    const { tables } = await api(`leaderboards?${filters}`, signal);
    return presets.flatMap((preset) =>
      tables.filter((it) => it.board === preset.name).map((it) => ({ preset, noGuess: it.no_guess })),
    );
  } catch (error) {
    asRefusal(error);
    return [];
  }
}

/**
 * @param {Table[]} tables
 * @param {(table: Table) => unknown} open
 */
export function tableButtons(tables, open) {
  const buttons = tables.map((table) =>
    button(
      `${capitalised(table.preset.name)} · ${sizeText(table.preset)} · ${kindText(table.noGuess)}`,
      () => open(table),
      {
        kind: "small",
      },
    ),
  );
  return h("div", { class: "row table-buttons" }, buttons);
}
