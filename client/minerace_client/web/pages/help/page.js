// How to play: the rules, the controls, and tactics with diagrams.

import { Board } from "../../board/board.js";
import { sketch } from "../../board/sketch.js";
import { card, linkButton } from "../../core/ui/controls.js";
import { fill, h } from "../../core/dom.js";
import { preferences } from "../../core/preferences.js";
import { keyFor, keyText } from "../../parts/keys/bindings.js";
import { TACTICS } from "./tactics.js";

/** @import { Overlay } from "../../board/board.js" */

export const title = "How to play";
export const styles = ["pages/help/page.css"];

const RULES = [
  "Some cells hide mines. Open every other cell to win; open a mine and you lose.",
  "A number says how many of the eight cells around it are mines. A blank has none, and opens its neighbours for you.",
  "Flag a cell that you know is a mine. The counter shows the mines less your flags.",
  "To chord, click a number that has its count of flags: all its other neighbours open. A wrong flag makes that fatal.",
];

const RACING = [
  "Everyone has a private copy of one board, and the same cell opens for all when the countdown ends.",
  "The fastest clear wins, and the rest then have a minute, or as long as the host allows. Those who do not finish rank by how far they got, and whoever walks out ranks below all who stay.",
  "A mine puts you out, or freezes you for 10 seconds if the host prefers.",
  "Lost your connection? Come back by the same link: your seat and board are waiting.",
];

const HOSTING = [
  "Head starts even out a mixed group: a faster racer’s board opens later, and their time still counts from the common start. The host sets the waits, or lets earlier rounds decide them. Such a round is unranked.",
  "Anyone can sit out from the room’s menu, and watch without giving up their seat. A host who sits out still runs the room.",
  "A room with a title keeps its link for 90 days after its last use, so a weekly game needs only one.",
  "A series can start its rounds by itself, and leaves a results page with a CSV that outlasts the room.",
  "The room’s menu has a big screen for a projector, and a transparent overlay for a stream.",
];

const TOGETHER = [
  "In co-op up to 16 people clear one board, and can join while it runs. In a team race each team shares a board, and all have the same mines.",
  "A frame with a teammate’s initials shows where they last moved. Choose their name above the board to go there.",
  "Point at a cell to show it to your team. An arrow beside a name leads to a point that is out of view.",
  "If a teammate changes a cell just as you click it, your click does nothing. A mine freezes only whoever hit it, unless the host has it end the board.",
  "Team chat is open while your board is in play. Times on shared boards are unranked.",
];

const TOURNAMENTS = [
  "A knockout takes 2 to 256 players on one link, seeded by rating. If the numbers do not come out even, the best seeds get a bye.",
  "Enter, and keep the tab open: it takes you to each game, even from another page of this site. In between you can see the bracket and watch the other matches.",
  "The first to clear the board wins a game. If neither does, whoever got further wins, and a tie is played again.",
  "A match waits 30 seconds for an absent player, unless the organiser chose otherwise. Giving up a game loses only that game; withdrawing loses the match.",
  "The results page, with every replay and a CSV, outlasts the tournament.",
];

/** Keys are written in square brackets. */
const CONTROLS = {
  Mouse: [
    ["Reveal", "Left click"],
    ["Flag", "Right click"],
    ["Chord", "Left click on a number, both buttons, the middle button, or [Shift] and click"],
    ["Flag and chord", "Keep the right button down after flagging, and left click a number"],
    ["Point, for teammates", "[Alt] and click, or Point and then the cell"],
  ],
  Touch: [
    ["Reveal", "Tap"],
    ["Flag", "Press and hold, or switch taps to Flag"],
    ["Chord", "Tap a number, or use Expand number"],
    ["Big boards", "Drag to scroll, pinch to zoom"],
    ["Point, for teammates", "Tap Point, and then the cell"],
  ],
};

/** With the keys that this player has. */
function keyboardControls() {
  const key = (/** @type {import("../../parts/keys/bindings.js").Action} */ action) =>
    `[${keyText(keyFor(action, preferences().keys))}]`;
  return [
    ["Move", "[←] [↑] [↓] [→] [Home] [End]"],
    ["Tap", `[Enter] or ${key("tap")}; ${key("swap")} switches what it does`],
    ["Play", `${key("reveal")} reveal, ${key("flag")} flag, ${key("chord")} chord`],
    [
      "Solo",
      `${key("pause")} pause, ${key("undo")} undo, ${key("hint")} hint, ${key("newBoard")} new board, or [Space] once the game is over`,
    ],
    ["Together", `${key("point")} point, ${key("findPoint")} go to a teammate’s point`],
    ["Your own", "Preferences changes any key, and lets keys act under the mouse"],
  ];
}

/** @type {Record<string, Overlay>} */
const MARKS = {
  s: { kind: "safe", label: "safe" },
  reason: { kind: "reason", label: "the clue" },
  m: { kind: "mine", label: "a mine" },
  "?": { kind: "guess", label: "a guess", text: "50%" },
};

/** @param {import("../../core/router.js").Visit} visit */
export function show({ root, signal }) {
  const list = (/** @type {string[]} */ lines) =>
    h(
      "ul",
      {},
      lines.map((line) => h("li", {}, line)),
    );
  const controls = Object.entries({ ...CONTROLS, Keyboard: keyboardControls() }).map(([device, rows]) =>
    h(
      "section",
      { class: "card" },
      h("h3", {}, device),
      h(
        "dl",
        {},
        rows.flatMap(([action, how]) => [h("dt", {}, action), h("dd", {}, withKeys(how))]),
      ),
    ),
  );
  const tactics = TACTICS.map(({ title, text, diagram, because = [] }) =>
    h(
      "section",
      { class: "card" },
      drawDiagram(title, diagram, because, signal),
      h("h3", {}, title),
      h("p", { class: "muted" }, text),
    ),
  );
  fill(
    root,
    h(
      "div",
      { class: "help" },
      h(
        "div",
        { class: "row spread" },
        h("h1", {}, title),
        linkButton("Try it solo", "solo", { kind: "primary" }),
      ),
      h(
        "div",
        { class: "help-cards" },
        card("The rules", list(RULES)),
        card("In a race", list(RACING)),
        card("On a shared board", list(TOGETHER)),
      ),
      h(
        "div",
        { class: "help-cards" },
        card("Hosting a game night", list(HOSTING)),
        card("In a tournament", list(TOURNAMENTS)),
      ),
      h("h2", {}, "Controls"),
      h("div", { class: "help-cards" }, controls),
      h("h2", {}, "Tactics"),
      h(
        "p",
        { class: "muted" },
        "A tick marks a cell that is certainly safe, and an exclamation mark a certain mine.",
      ),
      h("div", { class: "help-cards tactics" }, tactics),
    ),
  );
}

/** @param {string} text */
function withKeys(text) {
  return text.split(/\[(.+?)\]/).map((part, index) => (index % 2 ? h("kbd", {}, part) : part));
}

/**
 * @param {string} name
 * @param {string} text
 * @param {number[]} because
 * @param {AbortSignal} signal
 */
function drawDiagram(name, text, because, signal) {
  const { shape, cells, symbols } = sketch(text);
  const board = new Board({ label: `Diagram: ${name}`, signal, largestCellPx: 34 });
  board.show(shape, cells);
  board.overlay(
    new Map(
      symbols.flatMap((symbol, cell) => {
        const mark = because.includes(cell) ? MARKS.reason : MARKS[symbol];
        return mark ? [[cell, mark]] : [];
      }),
    ),
  );
  return board.element;
}
