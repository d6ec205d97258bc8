import { Emitter } from "./emitter.js";
import { load, save } from "./storage.js";

const DEFAULTS = {
  theme: "system",
  look: "modern",
  /** Of a board that is being played. 0 fits it to the window. */
  cell_px: 0,
  /** @type {Record<string, number>} The cell size that each shape of board, such as `30x16`, was zoomed to. */
  zooms: {},
  /** @type {Record<string, string>} The actions whose key was changed. */
  keys: {},
  keys_at_mouse: false,
  sounds: false,
  /** When a tournament's game begins in a hidden tab. */
  chime: true,
  long_press_ms: 350,
  confirm_new_board: false,
  hide_solo: false,
  /** @type {boolean | null} Null until the player has said yes or no. */
  instant: null,
};

/** @typedef {typeof DEFAULTS} Preferences */

/** @type {Emitter<Partial<Preferences>>} */
export const preferencesChanged = new Emitter();
/** For what is painted rather than styled, and so does not follow the theme by itself. */
export const themeChanged = new Emitter();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => themeChanged.emit(undefined));

/** @returns {Preferences} */
export function preferences() {
  return { ...DEFAULTS, ...load("preferences") };
}

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  save("preferences", { ...load("preferences"), ...changes });
  if (changes.theme || changes.look) applyTheme();
  preferencesChanged.emit(changes);
}

export function applyTheme() {
  const { theme, look } = preferences();
  Object.assign(document.documentElement.dataset, { theme, look });
  themeChanged.emit(undefined);
}
