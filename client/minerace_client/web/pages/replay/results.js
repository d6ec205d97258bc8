// The figures of a finished game.

import { card, table } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";
import { paceText, seconds } from "../../core/format.js";
import { modeOf } from "../../net/modes.js";
import { delayTag, waitedText } from "../../parts/event/delays.js";
import { kindTag, playerName, tag } from "../../parts/racer.js";
import { memberRows } from "./shared.js";

/** @import { Game, Racer } from "../../net/games.js" */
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
  /** @param {Racer} racer */
  const nameOf = ({ player, name }) =>
    player && players.includes(player) ? h("a", { href: `p/${player}` }, playerName(name)) : playerName(name);
  const rows = runs.flatMap(({ racer, ending, colour }) => {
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
      nameOf(racer),
      kindTag(racer),
      delayTag(waitedText(racer.delay_ms)),
      racer.status !== "won" && tag(ending, "bad"),
    );
    const row = h(
      "tr",
      { class: colour },
      h("th", { scope: "row" }, who),
      figures.map((figure) => h("td", { class: "figure" }, figure)),
    );
    return [row, ...memberRows(racer, nameOf)];
  });
  return card("Results", table("replay-results", [modeOf(game).teams ? "Team" : "Racer", ...FIGURES], rows));
}
