// The top of the leaderboard, opening on the board that the visitor last played.

import { api } from "../../core/api.js";
import { card, select } from "../../core/controls.js";
import { fill, h } from "../../core/dom.js";
import { boardText, kindText, seconds } from "../../core/format.js";
import { asRefusal } from "../../core/refusal.js";
import { empty, loading } from "../../core/states.js";
import { load } from "../../core/storage.js";
import { modeOf } from "../../net/modes.js";
import { replayPath } from "../../parts/game-links.js";
import { playerName, tag } from "../../parts/racer.js";

/** @typedef {{rank: number, player: string, name: string, time_ms: number, mode: string, game: string, seat: number}} Entry */

const ROWS = 5;

/**
 * @param {import("../../core/api.js").Preset[]} presets
 * @param {AbortSignal} signal
 */
export function leaders(presets, signal) {
  const last = load("last_played") ?? { board: "standard", no_guess: true };
  const board = select(
    presets.map((preset) => [preset.name, boardText(preset)]),
    last.board,
    refresh,
  );
  const kind = select(
    [
      [1, kindText(true)],
      [0, kindText(false)],
    ],
    Number(last.no_guess),
    refresh,
  );
  board.setAttribute("aria-label", "Board");
  kind.setAttribute("aria-label", "Kind of board");
  const body = h("div", { class: "grow" }, loading());
  const all = h("a", {}, "All leaderboards and ratings");
  const query = () => `board=${board.value}&no_guess=${kind.value}`;

  async function refresh() {
    const asked = query();
    all.href = `leaderboard?${asked}`;
    const content = await api(`leaderboard?${asked}&limit=${ROWS}`, signal).then(
      ({ entries }) =>
        entries.length ? table(entries) : empty("trophy", "No times yet. The first win takes the top spot."),
      (error) => empty("warning", asRefusal(error).message),
    );
    if (asked === query()) fill(body, content);
  }
  refresh();
  return card("Fastest times", h("div", { class: "leader-filters" }, board, kind), body, all);
}

/** @param {Entry[]} entries */
function table(entries) {
  const rows = entries.map(({ rank, player, name, time_ms, mode, game, seat }) =>
    h(
      "tr",
      {},
      h("td", { class: "rank" }, rank),
      h(
        "th",
        { scope: "row" },
        h("a", { href: `p/${player}` }, playerName(name)),
        " ",
        tag(modeOf({ mode }).title),
      ),
      h(
        "td",
        { class: "figure" },
        h("a", { href: replayPath({ game, seat }), title: "Watch the replay" }, seconds(time_ms)),
      ),
    ),
  );
  return h("table", { class: "table leaders", "aria-label": "Fastest times" }, h("tbody", {}, rows));
}
