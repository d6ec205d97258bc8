// Where the visitor left off: their challenges, rooms and tournaments. A card with nothing in it is not shown.

import { button, card } from "../../core/ui/controls.js";
import { fill, h } from "../../core/dom.js";
import { boardText, plural } from "../../core/format.js";
import { asRefusal } from "../../core/refusal.js";
import { load } from "../../core/storage.js";
import { withLink } from "../../net/link.js";
import { modeOf } from "../../net/modes.js";
import { markText, runBoardText } from "../../parts/challenges/words.js";
import { forgetRooms, rememberedRooms } from "../../parts/own-rooms.js";
import { playerName, tag } from "../../parts/racer.js";
import { ownTournaments } from "../../parts/tournament/own.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Challenge } from "../../net/challenges.js" */
/** @import { Room } from "../../net/protocol.js" */
/** @typedef {Room & {others: string[]}} OwnRoom */

const ROWS = 4;

/** @returns {Promise<HTMLElement[]>} */
export async function ownCards() {
  // Saying hello would make a player of someone who has only come to look.
  if (!load("identity")) return [];
  const asked = rememberedRooms();
  try {
    const stored = ownTournaments();
    const [listed, found] = await withLink((link) =>
      Promise.all([link.request({ t: "list_challenges" }), link.request({ t: "find_rooms", rooms: asked })]),
    );
    /** @type {[Challenge[], OwnRoom[]]} */
    const [challenges, rooms] = [listed.challenges, found.rooms];
    const open = rooms.filter((room) => modeOf(room).hosted || room.phase !== "finished");
    forgetRooms(asked.filter((id) => !open.some((room) => room.id === id)));
    const toPlay = challenges.filter((it) => !it.yours && !it.attempt?.outcome);
    const ordered = [...toPlay, ...challenges.filter((it) => !toPlay.includes(it))];
    const tournaments = await stored;
    const over = tournaments.filter((it) => it.phase === "finished");
    const running = tournaments.filter((it) => !over.includes(it));
    return [
      ...listCard("Challenges", ordered.map(challengeRow)),
      ...listCard("Your rooms", [
        ...running.map(tournamentRow),
        ...open.map(roomRow),
        ...over.map(tournamentRow),
      ]),
    ];
  } catch (error) {
    asRefusal(error);
    return [];
  }
}

/**
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
function listCard(title, rows) {
  if (!rows.length) return [];
  const list = h("ul", { class: "live-games" }, rows.slice(0, ROWS));
  function showAll() {
    fill(list, rows);
    more.remove();
    rows[ROWS].querySelector("a")?.focus();
  }
  const more = button(`Show all ${rows.length}`, showAll, { kind: "quiet small" });
  return [card(title, list, rows.length > ROWS && more)];
}

/** @param {Challenge} challenge */
function challengeRow(challenge) {
  const [words, state] = challenge.yours ? sentWords(challenge) : receivedWords(challenge);
  const detail = `${runBoardText(challenge)} · ${markText(challenge)} to beat`;
  return row(`c/${challenge.code}`, words, detail, state);
}

/**
 * @param {Challenge} challenge
 * @returns {[Content, Content]}
 */
function sentWords({ attempts }) {
  if (!attempts.length) return ["Your challenge", tag("Not taken yet")];
  const [latest] = attempts;
  const name = playerName(latest.name);
  if (!latest.outcome) return [[name, " is playing yours"], tag("Playing", "accent")];
  const words = { won: [name, " beat you"], lost: ["You beat ", name], tied: ["You tied with ", name] };
  return [[words[latest.outcome], attempts.length > 1 && ", and others played"], tag(markText(latest))];
}

/**
 * @param {Challenge} challenge
 * @returns {[Content, Content]}
 */
function receivedWords({ name: sender, attempt }) {
  const name = playerName(sender);
  if (!attempt?.outcome)
    return [[name, " challenges you"], tag(attempt ? "Under way" : "Your turn", "accent")];
  const words = { won: ["You beat ", name], lost: [name, " beat you"], tied: ["You tied with ", name] };
  return [words[attempt.outcome], tag(markText(attempt))];
}

/** @param {OwnRoom} room */
function roomRow(room) {
  const [first, ...rest] = room.others;
  const words = [
    room.title ? h("bdi", {}, room.title) : modeOf(room).title,
    first && [" with ", playerName(first)],
    rest.length > 0 && ` +${rest.length}`,
  ];
  const idle = room.round ? `After round ${room.round}` : "In the lobby";
  return row(
    `r/${room.id}`,
    words,
    boardText(room),
    room.phase === "playing" ? tag(modeOf(room).shared ? "Playing" : "Racing", "accent") : tag(idle),
  );
}

/** @param {import("../../net/tournaments.js").Tournament} tournament */
function tournamentRow({ id, title, phase, winner, standings }) {
  const state = { waiting: "Open", playing: "Under way", finished: winner ? "Results" : "Called off" }[phase];
  const detail = `Tournament · ${plural(standings.length, "player")}`;
  return row(`t/${id}`, playerName(title), detail, tag(state, phase === "playing" ? "accent" : ""));
}

/** @type {(href: string, words: Content, detail: string, state: Content) => HTMLElement} */
const row = (href, words, detail, state) =>
  h(
    "li",
    {},
    h(
      "a",
      { href },
      h("span", { class: "own-words" }, words),
      h("small", { class: "muted" }, detail),
      h("span", { class: "live-state" }, state),
    ),
  );
