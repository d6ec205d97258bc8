// The top of the leaderboard, opening on the board that the visitor last played, or else on one with times.

import { api } from "../../core/api.js";
import { card, select } from "../../core/ui/controls.js";
import { fill, h } from "../../core/dom.js";
import { boardText, kindText, seconds } from "../../core/format.js";
import { asRefusal } from "../../core/refusal.js";
import { empty } from "../../core/ui/states.js";
import { load } from "../../core/storage.js";
import { modeOf } from "../../net/modes.js";
import { replayPath } from "../../parts/game-links.js";
import { playerName, tag } from "../../parts/racer.js";
import { tableButtons, tablesWithTimes } from "../../parts/records/other-tables.js";

/** @import { Table } from "../../parts/records/other-tables.js" */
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
    () => refresh(),
  );
  const kind = select(
    [
      [1, kindText(true)],
      [0, kindText(false)],
    ],
    Number(last.no_guess),
    () => refresh(),
  );
  board.setAttribute("aria-label", "Board");
  kind.setAttribute("aria-label", "Kind of board");
  const body = h("div", { class: "grow" });
  const all = h("a", {}, "All leaderboards and ratings");
  const query = () => `board=${board.value}&no_guess=${kind.value}`;

  /** @param {Table} table */
  function open({ preset, noGuess }) {
    board.value = preset.name;
    kind.value = `${Number(noGuess)}`;
    refresh();
  }

  /** @param {boolean} [opening] Whether the visitor has yet to choose, so that any table with times will do. */
  async function refresh(opening) {
    const asked = query();
    all.href = `leaderboard?${asked}`;
    let content;
    try {
      const { entries } = await api(`leaderboard?${asked}&limit=${ROWS}`, signal);
      const others = entries.length ? [] : await tablesWithTimes(presets, "bots=0", signal);
      if (opening && others.length && asked === query()) return open(others[0]);
      if (entries.length) content = table(entries);
      else if (others.length)
        content = empty("trophy", "No times on this board yet. These have some:", tableButtons(others, open));
    } catch (error) {
      content = empty("warning", asRefusal(error).message);
    }
    if (asked !== query()) return;
    fill(body, content);
    element.hidden = !content;
  }
  const element = card("Fastest times", h("div", { class: "leader-filters" }, board, kind), body, all);
  element.hidden = true;
  refresh(true);
  return element;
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
