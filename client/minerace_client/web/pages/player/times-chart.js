// A player's recent winning times, on one kind of board at a time.

import { card, select } from "../../core/controls.js";
import { fill, h } from "../../core/dom.js";
import { boardText, kindText, plural, seconds } from "../../core/format.js";
import { empty } from "../../core/states.js";
import { replayPath } from "../../parts/game-links.js";
import { line, place, plot, timeTicks } from "../../parts/plot.js";

/** @import { Played } from "./page.js" */

const HEADROOM = 1.15;

/** @param {Played[]} games Newest first. */
export function timesChart(games) {
  const wins = games.filter((game) => game.status === "won");
  if (!wins.length) return card("Times", empty("clock", "Each win adds a point to a chart of times here."));
  const boards = Map.groupBy(wins, (game) => `${boardText(game)} · ${kindText(game.no_guess)}`);
  const names = [...boards].sort(([, a], [, b]) => b.length - a.length).map(([name]) => name);
  const body = h("div", { class: "stack" });
  /** @param {string} name */
  const draw = (name) => fill(body, chart(boards.get(name)?.toReversed() ?? []));
  const board = select(
    names.map((name) => [name, name]),
    names[0],
    draw,
  );
  board.ariaLabel = "Board of the chart";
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
  const dots = wins.map(({ game, seat, time_ms }, index) => {
    const look = { class: `plot-dot ${time_ms === best ? "racer-2" : ""}`, title: seconds(time_ms) };
    const link = { href: replayPath({ game, seat }), tabindex: -1, "aria-hidden": "true" };
    return place(h("a", { ...look, ...link }), ...points[index]);
  });
  area.append(...dots);
  const summary = `${plural(wins.length, "win")}, oldest first · best ${seconds(best)} · mean ${seconds(mean)}`;
  return [element, h("small", { class: "muted" }, summary)];
}
