// The dialog for a board that is not a preset: a size, a chosen seed, or a whole layout.

import { button, codeInput, field } from "../core/ui/controls.js";
import { ask } from "../core/ui/dialog.js";
import { h } from "../core/dom.js";
import { asRefusal, Refusal } from "../core/refusal.js";
import { compactLayout, readLayoutFile } from "./layout-file.js";
import { openReplay } from "./replays/upload.js";

/** @import { Size } from "../net/protocol.js" */
/** @typedef {{board: string, seed?: string} | {layout: string}} Choice */

const SEED_CHARACTERS = 200;

/**
 * @param {Size} current
 * @param {string} action
 * @param {(choice: Choice) => Promise<unknown>} submit The server checks the limits of a size or a layout.
 */
export function askCustomBoard(current, action, submit) {
  const written = codeInput({ value: `${current.width}x${current.height}/${current.mines}` });
  const numbers = [current.width, current.height, current.mines].map((value) =>
    h("input", { type: "number", inputmode: "numeric", min: 1, value }),
  );
  const [width, height, mines] = numbers;
  for (const input of numbers)
    input.oninput = () => (written.value = `${width.value}x${height.value}/${mines.value}`);
  written.oninput = () => {
    const typed = written.value.normalize("NFKC").match(/\d+/g) ?? [];
    numbers.forEach((input, index) => (input.value = typed[index] ?? ""));
  };
  const seed = codeInput({ placeholder: "Secret" });
  const layout = h("textarea", { rows: 5, spellcheck: "false", autocapitalize: "off", wrap: "off" });
  layout.oninput = () => {
    for (const input of [...numbers, written, seed]) input.disabled = Boolean(layout.value.trim());
  };

  /** @returns {Choice} */
  function choice() {
    if (layout.value.trim()) return { layout: compactLayout(layout.value) };
    if (!/^\p{L}/u.test(written.value.replace(/^\s*x?/, ""))) checkNumbers(numbers);
    return { board: written.value, seed: checkedSeed(seed) };
  }

  return ask(
    { title: "Custom board", action, submit: () => submit(choice()) },
    h(
      "div",
      { class: "three-fields" },
      field("Width", width),
      field("Height", height),
      field("Mines", mines),
    ),
    h(
      "div",
      { class: "fields" },
      field("Or by name or size", written, "Such as Expert or 30x16/99."),
      field(
        "Seed",
        seed,
        "Any text. Never ranked. It gives the same board from the same start cell, with the same No guessing setting.",
      ),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Play a given layout"),
      h(
        "div",
        { class: "stack" },
        fileField(layout),
        field("Layout", layout, "A line per row: * is a mine, . is safe, S is a safe start."),
      ),
    ),
  );
}

/**
 * @param {HTMLInputElement} input Gets the focus, so that it can be put right.
 * @param {string} message
 */
function refuse(input, message) {
  input.focus();
  return new Refusal("bad_request", message);
}

/** @param {HTMLInputElement[]} inputs */
function checkNumbers(inputs) {
  const names = ["the width", "the height", "the mines"];
  const wrong = inputs.findIndex((input) => !/^\d+$/.test(input.value));
  if (wrong >= 0) throw refuse(inputs[wrong], `Enter a whole number for ${names[wrong]}.`);
}

/**
 * Checked here because solo changes boards before it sends the seed, and a refusal must change nothing.
 * @param {HTMLInputElement} input
 */
function checkedSeed(input) {
  const seed = input.value.trim().normalize("NFC");
  const { length } = [...seed];
  if (length > SEED_CHARACTERS)
    throw refuse(input, `A seed can have up to ${SEED_CHARACTERS} characters, and this one has ${length}.`);
  if (/[\p{Cc}\u2028-\u202e\u2066-\u2069]/u.test(seed))
    throw refuse(input, "The seed holds a tab or another invisible character. Type it rather than paste it.");
  return seed || undefined;
}

/** @param {HTMLTextAreaElement} layout Receives the file as text. */
function fileField(layout) {
  const problem = h("p", { class: "problem", role: "alert" });
  const input = h("input", { type: "file" });
  input.onchange = async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      layout.value = await readLayoutFile(file);
      problem.textContent = "";
      layout.dispatchEvent(new Event("input"));
    } catch (error) {
      const { message, reason } = asRefusal(error);
      problem.textContent = message;
      if (reason === "replay")
        problem.append(
          " ",
          button("Open the replay", () => openReplay(file), { kind: "small" }),
        );
    }
  };
  return [field("Layout file", input, "Text, CSV or MBF."), problem];
}
