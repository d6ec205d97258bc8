// What the browser remembers. The keys and the shapes of their values are a stored format: add, never change.

/**
 * @typedef {object} Stored
 * @property {{token: string, player: string, name: string} | null} identity The token is empty while only the cookie has it.
 * @property {{name?: string, key?: string}} asked For each question that is asked only once, the player who was asked.
 * @property {Partial<import("./preferences.js").Preferences>} preferences
 * @property {{board: string, no_guess: boolean}} last_played What the leaderboards open on. Always a preset.
 * @property {{board: string, no_guess: boolean}} solo_choice The saved board that the solo page opens on.
 * @property {Record<string, SavedBoard>} solo_boards
 * @property {Record<string, {time_ms: number, game: string, beat_ms?: number, player?: string}>} best_times
 * @property {string} race_board The preset that a new race starts with.
 * @property {string[]} rooms The ids of those in which the player has had a seat, latest first.
 * @property {string[]} tournaments The ids of those that the player has made or entered, latest first.
 * @property {string | null} entered The tournament to whose games this tab takes the player. Kept for each tab.
 * @property {number | null} carried_tab Of several such tabs, the one that does.
 * @property {{seat: string, moves: import("../net/outbox.js").NumberedMove[]}} unanswered Kept for each tab.
 */

/**
 * @typedef {object} SavedBoard The first release stored only the first two.
 * @property {string} room
 * @property {boolean} paused
 * @property {{width: number, height: number, mines: number}} [size]
 * @property {boolean} [finished]
 * @property {boolean} [random] It has had a board that nobody chose. So it no longer holds a given layout.
 */

// Two servers under one origin have different players, so the base path is part of the key.
const PREFIX = `minerace:1:${new URL(document.baseURI).pathname}:`;

/** @param {keyof Stored} key */
const areaOf = (key) => (key === "unanswered" || key === "entered" ? sessionStorage : localStorage);

/**
 * Holds what the browser would not store, so that a visit still works.
 * @type {Map<string, string>}
 */
const unsaved = new Map(storageWorks() ? [] : history.state?.unsaved);

/** The state to give an entry in the tab's history. It outlasts a reload even where storage is blocked. */
export const historyState = () => ({ unsaved: [...unsaved].filter(([key]) => key !== "unanswered") });

export function storageWorks() {
  try {
    localStorage.setItem(`${PREFIX}probe`, "");
    localStorage.removeItem(`${PREFIX}probe`);
    return true;
  } catch {
    return false;
  }
}

/**
 * @template {keyof Stored} Key
 * @param {Key} key
 * @returns {Stored[Key] | null}
 */
export function load(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? areaOf(key).getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @template {keyof Stored} Key
 * @param {Key} key
 * @param {Stored[Key]} value
 */
export function save(key, value) {
  const text = JSON.stringify(value);
  const before = unsaved.get(key);
  try {
    areaOf(key).setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  // Safari limits how often the history may be written, and `unanswered` changes with every move.
  if (key !== "unanswered" && unsaved.get(key) !== before) history.replaceState(historyState(), "");
}
