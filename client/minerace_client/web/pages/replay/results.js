// The figures of a finished game.

import { card, table } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";
import { paceText, seconds } from "../../core/format.js";
import { kindTag, playerName, racerColour, tag } from "../../parts/racer.js";

/** @import { Game } from "../../net/games.js" */
/** @import { Run } from "./run.js" */

/** @type {[string, string][]} */
const FIGURES = ["Time", "3BV", "3BV/s", "Clicks", "Efficiency"].map((name) => [name, "figure"]);

/**
 * @param {Game} game
 * @param {Run[]} runs From first to last.
 * @param {string[]} players Those who have a page.
 */
export function results(game, runs, players) {
  const given = game.from?.solved_bbbv ?? 0;
  const rows = runs.map(({ racer, ending }) => {
    const name = playerName(racer.name);
    const solved_bbbv = Math.max(0, racer.solved_bbbv - given);
    const figures = [
      seconds(racer.time_ms),
      `${solved_bbbv}/${game.bbbv - given}`,
      paceText({ ...racer, solved_bbbv }),
      racer.clicks,
      racer.clicks ? `${Math.round((100 * solved_bbbv) / racer.clicks)}%` : "–",
    ];
    const who = h(
      "span",
      { class: "lane-who" },
      h("span", { class: "lane-place" }, racer.rank),
      racer.player && players.includes(racer.player) ? h("a", { href: `p/${racer.player}` }, name) : name,
      kindTag(racer),
      racer.status !== "won" && tag(ending, "bad"),
    );
    return h(
      "tr",
      { class: racerColour(racer.seat) },
      h("th", { scope: "row" }, who),
      figures.map((figure) => h("td", { class: "figure" }, figure)),
    );
  });
  return card("Results", table("replay-results", ["Racer", ...FIGURES], rows));
}
