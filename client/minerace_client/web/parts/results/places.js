// Who stands where, in a round and in a series. The order of joining decides no place.

import { inRound, standings } from "../../net/view.js";

/** @import { Room, Seat, View } from "../../net/protocol.js" */

const LAST = Number.MAX_SAFE_INTEGER;
const PODIUM_PLACES = 3;

/** @param {Seat} seat Whoever was out before they left keeps their place. An older server does not say. */
const hasDeparted = ({ stopped, left, status }) => (stopped ? stopped !== "mine" : left && status !== "won");

/**
 * The seats from first to last, as the round stands. Racers who are level share a place.
 * @param {View} view
 * @returns {{seat: Seat, place: number | null}[]} There is no place before the start, or outside the round.
 */
export function roundPlaces(view) {
  const { phase } = view.room;
  /** @type {(seat: Seat) => number} Whoever has gone will rank below all who stay. */
  const tier = (seat) => (inRound(seat) ? Number(phase !== "finished" && hasDeparted(seat)) : 2);
  const seats = standings(view).sort((a, b) => tier(a) - tier(b));
  return seats.map((seat) => {
    if (!inRound(seat) || phase === "countdown") return { seat, place: null };
    const level = (/** @type {Seat} */ it) =>
      it === seat || (tier(it) === tier(seat) && it.status !== "won" && it.progress === seat.progress);
    return { seat, place: seat.rank ?? 1 + seats.findIndex(level) };
  });
}

/**
 * The seats by falling score. Equal scores share a place, and are listed as they did in the last round.
 * Whoever only sits out has no place.
 * @template {{name: string, rank: number | null, score?: number, sitting_out?: boolean}} S
 * @param {S[]} everyone
 */
export function seriesPlaces(everyone) {
  const seats = everyone.filter((seat) => !seat.sitting_out || seat.score || seat.rank);
  const score = (/** @type {S} */ seat) => seat.score ?? 0;
  return [...seats]
    .sort((a, b) => score(b) - score(a) || (a.rank ?? LAST) - (b.rank ?? LAST) || (a.name < b.name ? -1 : 1))
    .map((seat) => ({ seat, place: 1 + seats.filter((other) => score(other) > score(seat)).length }));
}

/**
 * The first three places, each with all who share it.
 * @param {Seat[]} seats
 */
export function podiumSteps(seats) {
  const placed = seriesPlaces(seats).filter(({ place }) => place <= PODIUM_PLACES);
  return [...new Set(placed.map(({ place }) => place))].map((place) => ({
    place,
    seats: placed.filter((it) => it.place === place).map((it) => it.seat),
  }));
}

/**
 * Which round this is. A series counts only its own rounds that scored.
 * @param {Pick<Room, "phase" | "round" | "series" | "retry">} room Not in its lobby.
 */
export function roundText({ phase, round, series, retry }) {
  if (retry) return "Practice";
  if (!series) return `Round ${round}`;
  if (phase !== "finished") return `Round ${series.over ? 1 : series.played + 1}`;
  if (series.over) return "Final results";
  return series.played ? `After round ${series.played}` : "Before round 1";
}
