import { openDialog } from "../core/ui/dialog.js";
import { h } from "../core/dom.js";
import { LEVELS } from "../core/format.js";

const PACES = [
  "Takes its time. Good for a first race.",
  "Plays like someone on a coffee break.",
  "Knows the patterns, and chords.",
  "Hardly stops to think.",
  "As fast as the best people alive.",
];

/**
 * Offer the five computer racers.
 * @param {string} title
 * @param {(level: number) => unknown} choose
 */
export function askLevel(title, choose) {
  const choices = LEVELS.map((name, index) => {
    const level = index + 1;
    const onclick = () => {
      dialog.close();
      choose(level);
    };
    const bars = LEVELS.map((_, bar) => h("i", { class: bar < level && "lit" }));
    return h(
      "button",
      { class: "button level", type: "button", onclick },
      h("span", { class: "level-bars" }, bars),
      h("span", {}, `Level ${level}: ${name}`, h("small", { class: "muted" }, PACES[index])),
    );
  });
  const dialog = openDialog(title, h("div", { class: "stack" }, choices));
}
