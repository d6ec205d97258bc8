// The kinds of game, and what each allows. Nothing else asks which kind a room is.
// The terminal client has the same table, in terminal/modes.py.

/**
 * @typedef {object} Mode
 * @property {string} title
 * @property {boolean} race Racers start together, from one opening, and have standings.
 * @property {boolean} ownClock The clock is the one player's: it starts with their first move.
 * @property {boolean} hosted A host starts and ends rounds, and the others say that they are ready.
 * @property {boolean} invites Its invite gives a seat.
 * @property {boolean} settings The board and the rules can be changed.
 * @property {boolean} computers Computer racers can be added.
 * @property {boolean} retry The last board can be played again, as practice.
 * @property {boolean} pause
 * @property {boolean} undo
 * @property {boolean} hint
 * @property {boolean} freeze The room's `on_mine` applies, so a mine may only freeze.
 * @property {boolean} rated It is one round that starts by itself, and moves ratings.
 * @property {boolean} recorded The rival is a recording.
 * @property {boolean} company Others race in the same room, so there is a chat, and a rank means something.
 * @property {boolean} oneAttempt Leaving gives it up, and there is no other.
 * @property {boolean} sealed Its replay and review are held back when it ends.
 * @property {boolean} shared People play one board together. No time is their own, and none has a head start.
 * @property {boolean} oneBoard Everyone is on the same shared board, so nobody has a rival.
 * @property {boolean} teams Shared boards race each other.
 * @property {boolean} teamSetting The host may turn teams on and off.
 */

/**
 * A room, a listing, a finished game, or a row of a leaderboard or of a player's games.
 * @typedef {{mode: string, rated?: boolean, challenge?: {code?: string} | null, seats?: object[], teams?: number | null, tournament?: string | null}} Played
 */

/** @type {Mode} What a kind from a newer server gets: it can be watched, and offers nothing. */
const UNKNOWN = {
  title: "Game",
  race: false,
  ownClock: false,
  hosted: false,
  invites: false,
  settings: false,
  computers: false,
  retry: false,
  pause: false,
  undo: false,
  hint: false,
  freeze: false,
  rated: false,
  recorded: false,
  company: false,
  oneAttempt: false,
  sealed: false,
  shared: false,
  oneBoard: false,
  teams: false,
  teamSetting: false,
};
const RACING = { ...UNKNOWN, race: true, freeze: true, company: true };
const HOSTED = { ...RACING, hosted: true, invites: true };
const OPEN = { ...HOSTED, settings: true, computers: true, retry: true };
const PRACTICE = { settings: true, retry: true, pause: true, undo: true, hint: true };

/** @type {Map<string, Mode>} */
const MODES = new Map([
  ["solo", { ...UNKNOWN, ...PRACTICE, title: "Solo", ownClock: true }],
  ["race", { ...OPEN, title: "Race", teamSetting: true }],
  ["team_race", { ...OPEN, title: "Team race", shared: true, teams: true, teamSetting: true }],
  ["coop", { ...OPEN, title: "Co-op", shared: true, oneBoard: true }],
  ["duel", { ...RACING, title: "Rated duel", rated: true }],
  ["tournament", { ...RACING, title: "Tournament match" }],
  ["daily", { ...RACING, title: "Daily board", company: false, oneAttempt: true, sealed: true }],
  ["challenge", { ...HOSTED, title: "Challenge", recorded: true }],
  ["sent_challenge", { ...HOSTED, title: "Challenge", recorded: true, invites: false }],
]);

/** @param {Played} played */
export const modeOf = (played) => MODES.get(kindOf(played)) ?? UNKNOWN;

/**
 * Whether a mine freezes a racer here, rather than ending their game.
 * @param {Played & {on_mine: string}} played
 */
export const minesFreeze = (played) => modeOf(played).freeze && played.on_mine === "freeze";

/**
 * On the wire a duel, a team race, a tournament's match and a challenge are races. A finished challenge is
 * known by its recording.
 * @param {Played} played
 */
function kindOf({ mode, rated, challenge, seats, teams, tournament }) {
  if (mode !== "race") return mode;
  if (rated) return "duel";
  if (tournament) return "tournament";
  if (teams) return "team_race";
  if (challenge?.code) return "sent_challenge";
  return challenge || seats?.some((seat) => "ghost" in seat && seat.ghost) ? "challenge" : "race";
}
