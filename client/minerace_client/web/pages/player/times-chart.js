// A player's recent ranked times, on one kind of board at a time.

import { card, select } from "../../core/controls.js";
import { fill, h } from "../../core/dom.js";
import { boardText, kindText, plural, seconds } from "../../core/format.js";
import { empty } from "../../core/states.js";
import { replayPath } from "../../parts/game-links.js";
import { line, place, plot, timeTicks } from "../../parts/records/plot.js";

/** @import { Played } from "./page.js" */

const HEADROOM = 1.15;

/** @param {Played[]} games Newest first. */
export function timesChart(games) {
  // A time with a hint, or on a known board, says nothing of how fast the player is.
  const wins = games.filter((game) => game.ranked);
  if (!wins.length)
    return card("Times", empty("clock", "Each ranked win adds a point to a chart of times here."));
  /** @type {Map<string, Played[]>} Each oldest first. */
  const boards = new Map();
  for (const win of wins) {
    const name = `${boardText(win)} · ${kindText(win.no_guess)}`;
    boards.set(name, [win, ...(boards.get(name) ?? [])]);
  }
  const names = [...boards].sort(([, a], [, b]) => b.length - a.length).map(([name]) => name);
  const body = h("div", { class: "stack" });
  /** @param {string} name */
  const draw = (name) => fill(body, chart(boards.get(name) ?? []));
  const board = select(
    names.map((name) => [name, name]),
    names[0],
    draw,
  );
  board.setAttribute("aria-label", "Board of the chart");
  draw(names[0]);
  return card("Times", board, body);
}

/** @param {Played[]} wins Oldest first. */
function chart(wins) {
  const times = wins.map((win) => win.time_ms);
  const best = Math.min(...times);
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  const topMs = Math.max(1, ...times) * HEADROOM;
  /** @type {[number, number][]} */
  const points = times.map((time, index) => [(index + 0.5) / times.length, time / topMs]);
  const { element, area, lines } = plot("Winning times, oldest first", [], timeTicks(topMs));
  lines.append(line(points));
  // The list of games has the same links, at a size for fingers and in reach of the keyboard.
  const dots = wins.map(({ game, seat, time_ms, replay }, index) => {
    const look = { class: `plot-dot ${time_ms === best ? "racer-2" : ""}`, title: seconds(time_ms) };
    const link = {
      href: replay !== false && replayPath({ game, seat }),
      tabindex: -1,
      "aria-hidden": "true",
    };
    return place(h("a", { ...look, ...link }), ...points[index]);
  });
  area.append(...dots);
  const summary = `${plural(wins.length, "ranked win")}, oldest first · best ${seconds(best)} · mean ${seconds(mean)}`;
  return [element, h("small", { class: "muted" }, summary)];
}
