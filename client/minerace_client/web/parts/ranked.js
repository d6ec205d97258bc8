// Whether a cleared board's time is on a leaderboard: a link to its table, or why it is not.

import { h } from "../core/dom.js";
import { boardText, kindText, seconds } from "../core/format.js";

/** @import { Seat } from "../net/protocol.js" */

/** @type {Record<string, string>} */
const REASONS = {
  known: "the board could be known beforehand",
  instant: "instant practice sends the mines to the player",
  custom_board: "only the preset sizes have leaderboards",
  easy_board: "the board took fewer than 5 clicks to clear",
  computer_racers: "a computer racer took part",
  head_start: "the round had head starts",
  assisted: "an undo or a hint was used",
  hit_mine: "a mine was hit on the way",
  not_first: "watchers could see the winner’s board, so only the first clear counts",
  shared_board: "the board was shared, so the time is nobody’s own",
  imported: "it was imported from a file",
};

/** @param {{board: string, no_guess: boolean, bots?: boolean}} table */
export function leaderboardPath({ board, no_guess, bots = false }) {
  return `leaderboard?board=${encodeURIComponent(board)}&no_guess=${Number(no_guess)}&bots=${Number(bots)}`;
}

/**
 * Why a time is not ranked, as a sentence, or "" if nothing says that it is not.
 * @param {{known: boolean}} room Or a finished game.
 * @param {Pick<Seat, "ranked" | "unranked"> & {status: string, assisted?: boolean}} seat
 */
export function unrankedText(room, seat) {
  if (seat.status !== "won" || seat.ranked) return "";
  // An older server gives no reason, but these two can be seen.
  const reason = seat.unranked ?? (room.known ? "known" : seat.assisted ? "assisted" : null);
  if (!reason) return "";
  return reason in REASONS ? `Unranked: ${REASONS[reason]}.` : "Unranked.";
}

/**
 * A line that says where this seat's time is ranked or why it is not, or null if there is nothing to say.
 * @param {import("../net/protocol.js").Size & {known: boolean, preset: string | null, no_guess: boolean, day?: string | null}} room Or a finished game.
 * @param {Parameters<typeof unrankedText>[1] & Pick<Seat, "time_ms">} seat
 */
export function rankedNote(room, seat) {
  const { ranked } = seat;
  const { preset: board, no_guess } = room;
  const look = { class: "muted ranked-note" };
  if (ranked && room.day) {
    const href = `daily?day=${room.day}${ranked.bots ? "&bots=1" : ""}`;
    return h("p", look, "Counts for the ", h("a", { href }, `daily table of ${room.day}`), ".");
  }
  if (!ranked || !board) {
    const why = unrankedText(room, seat);
    return why ? h("p", look, why) : null;
  }
  const table = [boardText(room), kindText(no_guess), ranked.bots && "Bots"].filter(Boolean).join(" · ");
  const counted = seconds(ranked.time_ms);
  return h(
    "p",
    look,
    "Counts for the leaderboard ",
    h("a", { href: leaderboardPath({ board, no_guess, bots: ranked.bots }) }, table),
    counted === seconds(seat.time_ms ?? 0) ? "." : ` as ${counted}, since pauses count there.`,
  );
}
