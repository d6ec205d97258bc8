import { ordinal, seconds } from "../../core/format.js";
import { inRound, standings } from "../../net/view.js";
import { seriesPlaces } from "./series.js";

/** @import { Seat, View } from "../../net/protocol.js" */

/**
 * Who won a finished round, and how: a headline and a sentence.
 * @param {View} view
 * @param {Seat | undefined} seat The reader's own, which is then called "You".
 * @returns {[string, string]}
 */
export function resultWords(view, seat) {
  const { room, seats } = view;
  const [first] = standings(view);
  if (!first) return ["The round is over", ""];
  // These marks keep a right-to-left name from reordering the sentence.
  const named = (/** @type {Seat} */ who) => (who === seat ? "You" : `\u2068${who.name}\u2069`);
  const wins = (/** @type {Seat} */ who) => `${named(who)} ${who === seat ? "win" : "wins"}`;
  const cleared = first.status === "won";
  const how = cleared
    ? `${named(first)} cleared it in ${seconds(first.time_ms ?? 0)}.`
    : "Nobody cleared the board.";
  const place = seat?.rank && seat !== first ? ` You came ${ordinal(seat.rank)}.` : "";
  if (room.series?.over) {
    const champions = seriesPlaces(seats).filter((it) => it.place === 1);
    return [
      champions.length > 1 ? "The series is tied" : `${wins(champions[0].seat)} the series`,
      `Last round: ${how}${place}`,
    ];
  }
  if (seats.filter(inRound).length === 1) return cleared ? ["Board cleared", how] : ["Not this time", ""];
  return [cleared ? wins(first) : `${named(first)} got furthest`, how + place];
}
