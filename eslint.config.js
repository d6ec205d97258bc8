import js from "@eslint/js";
import globals from "globals";

const web = "client/minerace_client/web";
const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

// The browser client's folders. Each imports only from itself and from those after it.
const layers = ["pages", "play", "parts", "board", "net", "core"];
const layerRules = layers.map((layer, index) => {
  const barred =
    layer === "pages"
      ? { regex: "^\\.\\./(?!\\.\\./)|/pages/", message: "What two pages share belongs in parts/." }
      : { regex: `/(${layers.slice(0, index).join("|")})/`, message: `Imports point down: ${layers.join(", ")}.` };
  return { files: [`${web}/${layer}/**/*.js`], rules: { "no-restricted-imports": ["error", { patterns: [barred] }] } };
});

export default [
  { ignores: [`${web}/vendor/`] },
  js.configs.recommended,
  { files: ["bench/colyseus/*.js"], languageOptions: { globals: globals.node } },
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 400],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...markupSinks.map((property) => ({ property, message: "Build elements with h(): text stays text." })),
      ],
    },
  },
  { files: [`${web}/old-browser.js`], languageOptions: { ecmaVersion: 5, sourceType: "script" }, rules: { "no-var": "off" } },
  {
    files: [`${web}/**/*.js`],
    ignores: [`${web}/core/{router,storage}.js`],
    rules: {
      "no-restricted-globals": [
        "error",
        { name: "history", message: "Use core/router.js: with storage blocked, history.state holds the player." },
      ],
    },
  },
  ...layerRules,
];
