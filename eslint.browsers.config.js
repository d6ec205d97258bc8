// Holds the browser client to the floor in docs/browsers.md.

import css from "@eslint/css";
import parser from "@typescript-eslint/parser";
import esX from "eslint-plugin-es-x";
import floor from "./scripts/browser-floor.js";

const browsers = { safari: 15.6, safari_ios: 15.6, firefox: 115, chrome: 109 };

// Each is used only where the browser has it, and play does without.
const allowed = [
  "Document.exitFullscreen",
  "Document.fullscreenElement",
  "Document.fullscreenEnabled",
  "Element.requestFullscreen",
  "Navigator.userActivation",
  "Navigator.vibrate",
  "Navigator.wakeLock",
  "Touch",
  "TouchEvent",
  "TouchList",
  "UserActivation",
  "WakeLock",
  "WakeLockSentinel",
];

// A browser that lacks one of these, or part of one, only looks plainer.
const decoration = [
  "accent-color",
  "forced-color-adjust",
  "outline",
  "overscroll-behavior",
  "resize",
  "scrollbar-width",
  "text-size-adjust",
  "text-wrap",
  "user-select",
];

const scripts = {
  files: ["**/*.js"],
  languageOptions: { parser, parserOptions: { project: "tsconfig.json" } },
  plugins: { "es-x": esX, floor: { rules: { apis: floor } } },
  rules: {
    ...esX.configs["flat/restrict-to-es2022"].rules,
    // Where the floor and ES2022 differ.
    "es-x/no-array-prototype-findlast-findlastindex": "off",
    "es-x/no-class-static-block": "error",
    "es-x/no-regexp-lookbehind-assertions": "error",
    "floor/apis": ["error", { browsers, allowed }],
  },
};

const styles = {
  files: ["**/*.css"],
  language: "css/css",
  languageOptions: { tolerant: true },
  plugins: { css },
  rules: {
    // What every engine had by 2022. Inside @supports anything goes.
    "css/use-baseline": [
      "error",
      { available: 2022, allowProperties: decoration, allowSelectors: ["marker"] },
    ],
    // What that rule does not look at.
    "no-restricted-syntax": [
      "error",
      { selector: "Rule Rule", message: "Nested rules are too new." },
      { selector: "FeatureRange", message: "Safari 15 needs min- and max- in place of a range." },
      {
        selector: "Raw[value=/light-dark|color-mix|\\d(cq[a-z]+|r?lh)\\b/]:not(Atrule[name='supports'] *)",
        message: "This variable holds a function or a unit that is too new.",
      },
    ],
  },
};

export default [
  { ignores: ["**/vendor/"] },
  { linterOptions: { reportUnusedDisableDirectives: false } },
  scripts,
  styles,
];
