// What a visitor who cannot move just now is told, until the round has a result.

import { seconds } from "../../core/format.js";
import { load } from "../../core/storage.js";
import { modeOf } from "../../net/modes.js";
import { canStillMove, isRunning } from "../../net/view.js";
import { teamName } from "../../parts/teams/teams.js";

/** @import { Seat, View } from "../../net/protocol.js" */
/** @import { Words } from "../../parts/results/result-words.js" */

const FAIR = "Fair view: a cell shows once every racer who can still move has opened it.";

/** @type {(view: View, seat: Seat | undefined) => Words} */
export const statusWords = (view, seat) => sharedWords(view, seat) ?? raceWords(view, seat);

/**
 * Null where a race's words will do.
 * @param {View} view
 * @param {Seat | undefined} seat
 * @returns {Words | null}
 */
function sharedWords({ room, seats }, seat) {
  const { shared, teams } = modeOf(room);
  if (!shared || (seat?.sitting_out && seat.status === "waiting")) return null;
  if (room.phase === "waiting") {
    if (!seat) return teams ? null : ["You are watching", "They have not started yet."];
    if (!teams) return ["One board for all", "Clear it together. Friends can also join once it has started."];
    const how = "Each team shares a board, and all have the same mines. The first team to clear it wins.";
    return [`You’re in ${teamName(seat.team ?? 0)}`, how];
  }
  const givenUp = seats.find((it) => it.left && it.player && it.player === load("identity")?.player);
  if (!seat && teams && canStillMove(givenUp))
    return ["Your team plays on", "The invite brings you back. Until its board stops, you see no other."];
  if (!seat && room.spectators === "fair" && teams)
    return ["You are watching", "Fair view: a cell shows once every team that can still move has opened it."];
  if (seat?.status === "waiting" && teams)
    return [`You’re in ${teamName(seat.team ?? 0)} from the next round`, "Until then, watch this one."];
  if (seat?.status === "lost" && seat.stopped === "mine")
    return ["Your team is out", "The minefield and the review come when the round is over."];
  return null;
}

/**
 * @param {View} view
 * @param {Seat | undefined} seat
 * @returns {Words}
 */
function raceWords({ room }, seat) {
  if (!seat) {
    const idle = room.phase === "waiting" ? "The race has not started yet." : "Select a board to enlarge it.";
    return ["You are watching", isRunning(room) && room.spectators === "fair" ? FAIR : idle];
  }
  if (seat.sitting_out && seat.status === "waiting") {
    const watching =
      room.spectators === "fair"
        ? FAIR
        : room.spectators === "off"
          ? "Watching is off, so you see only the standings."
          : "Select a board to enlarge it.";
    const role = seat.seat === room.host ? "You’re hosting" : "You’re sitting out";
    return [role, isRunning(room) ? watching : "You keep your seat, and watch the others race."];
  }
  if (room.phase === "waiting") {
    if (modeOf(room).rated) return ["Opponent found", "The duel starts as soon as you are both here."];
    return ["On your marks", "Everyone gets the same board, and the same first opening."];
  }
  if (seat.status === "waiting") return ["You’re in the next round", "Until then, watch this one."];
  if (seat.status === "won")
    return [`Cleared in ${seconds(seat.time_ms ?? 0)}`, "The others are still racing."];
  if (modeOf(room).hosted && (seat.stopped === "left" || seat.stopped === "away")) {
    const how = seat.stopped === "left" ? "You left this round" : "You were away too long";
    return [how, "You’re in the next one. Until then, watch the others."];
  }
  if (room.match)
    return ["You hit a mine", "Your opponent plays on, and wins this game if they get further."];
  if (modeOf(room).rated)
    return ["You’re out", "Your opponent plays on. You need not wait: ratings move when this duel ends."];
  return ["You’re out", "The minefield and the review come when the round is over."];
}
