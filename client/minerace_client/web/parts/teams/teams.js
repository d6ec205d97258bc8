// A room of shared boards as a race between teams, so that lanes, galleries and results need know no more.

import { modeOf } from "../../net/modes.js";

/** @import { Seat, View } from "../../net/protocol.js" */

/** What a team has of a seat, though it is nobody and has not played. */
const NO_SEAT = {
  player: null,
  online: true,
  status: "waiting",
  progress: 0,
  frozen_until: null,
  time_ms: null,
  rank: null,
  assisted: false,
  bot: false,
  level: null,
  ghost: false,
  left: false,
  ready: false,
  rating: null,
  rating_change: null,
};

/** @param {number} team */
export const teamName = (team) => `Team ${String.fromCharCode(65 + team)}`;

/** @type {(room: import("../../net/modes.js").Played, team: number) => string} */
export const boardName = (room, team) => (modeOf(room).teams ? teamName(team) : "Everyone");

/**
 * The team that a seat plays for in the round on show, or else will play for.
 * @param {Pick<Seat, "team" | "round_team">} seat
 */
export const teamOf = (seat) => seat.round_team ?? seat.team ?? null;

/**
 * The same view with one seat for each team, numbered as the team is, and its people as `members`.
 * Where boards are not shared it is the view itself.
 * @param {View} view
 * @returns {View}
 */
export function byTeam(view) {
  const { room, seats, you } = view;
  if (!modeOf(room).shared || seats[0]?.members) return view;
  const teams = Array.from({ length: room.teams || 1 }, (_, team) => teamSeat(view, team));
  const own = seats.find((seat) => seat.seat === you?.seat);
  return {
    ...view,
    seats: teams.filter((team) => team.members.length || team.score || room.phase === "waiting"),
    you: you && own ? { ...you, seat: teamOf(own) ?? -1 } : null,
  };
}

/**
 * @param {View} view
 * @param {number} team
 */
function teamSeat({ room, seats }, team) {
  const members = seats.filter((seat) => teamOf(seat) === team && (!seat.left || seat.status !== "waiting"));
  const playing = members.filter((seat) => seat.status !== "waiting");
  // A team is frozen only while all of it is.
  const lead =
    playing.find((seat) => !seat.left && seat.status !== "frozen") ?? playing.find((it) => !it.left);
  const { status, progress, time_ms, rank, stopped } = lead ?? playing[0] ?? { ...NO_SEAT, stopped: null };
  return {
    ...NO_SEAT,
    ...{ status, progress, time_ms, rank, stopped, members },
    seat: team,
    name: boardName(room, team),
    score: room.team_scores?.[team] ?? 0,
    cells: playing.find((seat) => seat.cells)?.cells ?? null,
  };
}

/**
 * Those on the board that the viewer plays, with the viewer.
 * @param {View} view
 */
export function ownTeam({ seats, you }) {
  const team = seats.find((seat) => seat.seat === you?.seat)?.round_team ?? null;
  return team === null ? [] : seats.filter((seat) => seat.round_team === team);
}

/**
 * The room as its next round will find it: everyone in the team that they have chosen since the last.
 * @param {View} view
 * @returns {View}
 */
export function nextLineUp(view) {
  const seats = view.seats.map((seat) => ({ ...seat, status: "waiting", round_team: null, opened: null }));
  return { ...view, room: { ...view.room, phase: "waiting" }, seats };
}

/**
 * Each member's part of the cells that their team opened, in whole percent.
 * @param {Pick<Seat, "seat" | "opened">[]} members
 * @returns {Map<number, number>} By seat.
 */
export function shares(members) {
  const total = members.reduce((sum, { opened }) => sum + (opened ?? 0), 0);
  return new Map(
    members.map(({ seat, opened }) => [seat, total && Math.round((100 * (opened ?? 0)) / total)]),
  );
}
