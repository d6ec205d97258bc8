// The picture beside the headline: one board, two racers.

import { sketch } from "../../board/sketch.js";
import { Thumbnail } from "../../board/thumbnail.js";
import { h } from "../../core/dom.js";
import { playerName, racerColour, track } from "../../parts/racer.js";

const RACERS = [
  {
    name: "You",
    progress: 71,
    board: ".....111 111..1F2 2F1..13F F21...3F 11111.2# ..1F211# ..13#### ...2####",
  },
  {
    name: "Your friend",
    progress: 8,
    board: ".....11# 111..1F# #F1..13# #21...3# ##111.2# ###F211# ######## ########",
  },
];

/** @param {AbortSignal} signal */
export function illustration(signal) {
  const tiles = RACERS.map(({ name, progress, board }, seat) => {
    const { shape, cells } = sketch(board);
    const drawn = new Thumbnail(signal, 2);
    drawn.show(shape, cells);
    const caption = h(
      "span",
      { class: "gallery-caption" },
      playerName(name),
      h("span", { class: "lane-status" }, `${progress}%`),
    );
    return h("div", { class: `gallery-tile ${racerColour(seat)}` }, caption, track(progress), drawn.element);
  });
  return h(
    "div",
    { class: "illustration", role: "img", "aria-label": "Two racers on the same board" },
    tiles,
  );
}
