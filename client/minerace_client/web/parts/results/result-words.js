// What is said of a finished round. The room, the big screen, the TV and the replay all say this, and
// terminal/results.py says the same.

import { isolated, ordinal, plural, seconds, sentences } from "../../core/format.js";
import { modeOf } from "../../net/modes.js";
import { byTeam, teamOf } from "../teams/teams.js";
import { shareWords, togetherWords } from "../teams/words.js";
import { seriesPlaces } from "./places.js";

/** @import { Room, Seat, View } from "../../net/protocol.js" */
/** @typedef {Pick<Seat, "seat" | "name" | "status" | "rank" | "progress" | "time_ms" | "stopped"> & {score?: number, members?: unknown[]}} Racer */
/** @typedef {[headline: string, detail: string]} Words */

const NOBODY = "Nobody cleared the board.";
const PRACTICE = "This was practice, so it does not count for the series.";
const MOST_NAMED = 3;
const ENDINGS = new Map([
  ["host", "The host ended the round."],
  ["time_limit", "Time ran out."],
  ["idle", "Nobody was moving, so the game ended."],
]);
const DEPARTURES = new Map([
  ["left", "left"],
  ["removed", "got removed"],
  ["away", "stayed away too long"],
  ["withdrawn", "dropped out of the tournament"],
]);

/** @typedef {{room: Pick<Room, "mode"> & Partial<Pick<Room, "series" | "ended" | "retry">>, seats: Racer[]}} Round */

/**
 * @param {Round} round A view, or a finished game's parts.
 * @param {Racer} [reader] Who is then called "You".
 * @returns {Words}
 */
export function resultWords(round, reader) {
  const { shared, teams } = modeOf(round.room);
  if (!shared) return raceWords(round, reader);
  const view = /** @type {View} */ (round);
  const { room, seats } = byTeam(view);
  const own = view.seats.find((seat) => seat === reader && seat.rank !== null);
  const team = own && seats.find((it) => it.seat === teamOf(own));
  const share = own && team?.members ? shareWords(team.members, own.seat) : "";
  const players = seats.flatMap((it) => it.members ?? []).filter((it) => it.rank !== null);
  if (!teams && players.length < 2) return raceWords({ room, seats: players }, reader);
  const [headline, detail] = teams ? raceWords({ room, seats }, team) : togetherWords(seats[0], Boolean(own));
  return [headline, sentences(!teams && ENDINGS.get(room.ended ?? ""), detail, share)];
}

/** @type {(round: Round, reader?: Racer) => Words} */
function raceWords({ room, seats }, reader) {
  const racers = seats.filter((seat) => seat.rank !== null).sort((a, b) => Number(a.rank) - Number(b.rank));
  if (!racers.length) return ["The round is over", ""];
  const [headline, how] = roundWords(racers, reader);
  const ending = ENDINGS.get(room.ended ?? "");
  if (!room.series?.over || room.retry) {
    const places = racers.map((seat) => ({ seat, place: Number(seat.rank) }));
    const practice = room.series && room.retry ? PRACTICE : "";
    return [headline, sentences(ending, how, placeWords(places, reader), practice)];
  }
  const places = seriesPlaces(seats);
  const champions = places.filter((it) => it.place === 1).map((it) => it.seat);
  const last = racers[0].status === "won" && how ? [how] : [`${headline}.`, ending, how];
  const detail = sentences(placeWords(places, reader), "Last round:", ...last);
  if (champions.length === 1) return [`${wins(champions[0], reader)} the series`, detail];
  const score = plural(champions[0].score ?? 0, room.series.kind === "wins" ? "win" : "point");
  return ["The series is tied", `${listed(champions, reader)} have ${score} each. ${detail}`];
}

/**
 * @param {Racer[]} racers From first to last.
 * @param {Racer | undefined} reader
 * @returns {Words}
 */
function roundWords(racers, reader) {
  const [first, ...others] = racers;
  const who = named(first, reader);
  const reached = `${first.progress}%`;
  if (first.status === "won") {
    const cleared = `${who} cleared it in ${seconds(first.time_ms ?? 0)}`;
    return others.length ? [wins(first, reader), `${cleared}.`] : [cleared, ""];
  }
  if (!others.length) return [`${who} got to ${reached}`, ""];
  // Only by going does a racer rank below someone who did worse, whether or not the server says so.
  const gone = others.filter((it) => DEPARTURES.has(it.stopped ?? "") || it.progress > first.progress);
  const stayed = others.filter((it) => !gone.includes(it));
  const nobody = others.some((it) => it.status === "won") ? "Nobody who stayed cleared the board." : NOBODY;
  if (DEPARTURES.has(first.stopped ?? "")) return ["Nobody stayed to the end", ""];
  if (!stayed.length) {
    const went = `${named(gone[0], reader)} ${DEPARTURES.get(gone[0].stopped ?? "") ?? "did not stay"}.`;
    return [wins(first, reader), gone.length === 1 ? went : "Nobody else stayed to the end."];
  }
  const level = racers.filter((it) => it.rank === first.rank);
  if (level.length > 1) return ["It’s a tie", `${nobody} ${listed(level, reader)} are level at ${reached}.`];
  if (stayed[0].progress === first.progress)
    return [`${who} came first`, `${nobody} A tie-break decided, at ${reached} each.`];
  if (gone.some((it) => it.progress >= first.progress))
    return [`${who} came first`, `${nobody} ${reached} was the best of those who stayed.`];
  return [`${who} got furthest`, `${nobody} The best was ${reached}.`];
}

/**
 * @param {{seat: Racer, place: number}[]} places
 * @param {Racer | undefined} reader
 */
function placeWords(places, reader) {
  const own = places.find((it) => it.seat === reader)?.place;
  if (!own || own === 1) return "";
  const shared = places.filter((it) => it.place === own).length > 1;
  return `${you(reader)} ${shared ? `shared ${ordinal(own)} place` : `came ${ordinal(own)}`}.`;
}

/** @param {Racer | undefined} reader */
const you = (reader) => (reader?.members ? "Your team" : "You");

/** @type {(racer: Racer, reader?: Racer) => string} */
const named = (racer, reader) => (racer === reader ? you(reader) : isolated(racer.name));

/** @type {(racer: Racer, reader?: Racer) => string} */
const wins = (racer, reader) =>
  racer === reader && !racer.members ? "You win" : `${named(racer, reader)} wins`;

/**
 * Two or more racers, with the reader first.
 * @param {Racer[]} racers
 * @param {Racer | undefined} reader
 */
function listed(racers, reader) {
  const own = racers.filter((it) => it === reader);
  const all = `${racers.length} ${racers[0].members ? "teams" : "racers"}`;
  if (racers.length > MOST_NAMED) return own.length ? `${you(reader)} and ${racers.length - 1} others` : all;
  const names = [...own, ...racers.filter((it) => it !== reader)].map((it) => named(it, reader));
  return `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
}
