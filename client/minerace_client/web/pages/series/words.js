// What is said of a series, from its standings.

import { plural } from "../../core/format.js";
import { playerName } from "../../parts/racer.js";

/** @import { SeriesResults } from "../../net/series.js" */
/** @import { Line } from "../../parts/event/lines.js" */

const MOST_NAMED = 3;

/**
 * Who won, or leads. A series that was cut short has no winner.
 * @param {SeriesResults} series
 * @param {Line[]} lines
 */
export function verdict({ over, cut_short, kind }, lines) {
  const best = lines.filter((line) => line.rank === 1);
  if (!best.length) return [];
  if (!best[0].score) return [over ? "Nobody scored." : "Nobody has scored yet."];
  const score = plural(best[0].score, kind === "wins" ? "win" : "point");
  const [one, several] = cut_short ? ["led", "were level"] : over ? ["won", "tied"] : ["leads", "are level"];
  const end = cut_short ? " when it was stopped." : ".";
  if (best.length === 1) return [playerName(best[0].name), ` ${one} with ${score}${end}`];
  const names =
    best.length > MOST_NAMED
      ? [`${best.length} ${best[0].members ? "teams" : "racers"}`]
      : best.flatMap(({ name }, at) => [
          at === 0 ? "" : at < best.length - 1 ? ", " : " and ",
          playerName(name),
        ]);
  return [...names, ` ${several} on ${score} each${end}`];
}

/**
 * @param {SeriesResults} series
 * @returns {[text: string, kind: string]}
 */
export function stateWords({ over, cut_short, played }) {
  const rounds = plural(played, "round");
  if (cut_short) return [`Stopped after ${rounds}`, "warn"];
  if (over) return [`Final, after ${rounds}`, "good"];
  return [played ? `Under way: ${rounds} played` : "Not started", "accent"];
}
