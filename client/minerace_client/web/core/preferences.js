import { Emitter } from "./emitter.js";
import { load, save } from "./storage.js";

const DEFAULTS = {
  theme: "system",
  sounds: false,
  long_press_ms: 350,
  confirm_new_board: true,
};

/** @typedef {typeof DEFAULTS} Preferences */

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
  if (changes.theme) applyTheme();
}

export function applyTheme() {
  document.documentElement.dataset.theme = preferences().theme;
  themeChanged.emit(undefined);
}
