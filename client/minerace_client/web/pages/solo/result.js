// The strip under a finished solo board.

import { button } from "../../core/controls.js";
import { h } from "../../core/dom.js";
import { seconds } from "../../core/format.js";
import { attempt } from "../../core/notices.js";
import { gameLinks } from "../../parts/game-links.js";
import { tag } from "../../parts/racer.js";
import { rankedNote } from "../../parts/ranked.js";

/** @import { Room, Seat } from "../../net/protocol.js" */
/** @import { SoloGame } from "./game.js" */

/**
 * @param {SoloGame} game
 * @param {Room} room
 * @param {Seat} seat
 * @param {{best: boolean, review: HTMLElement}} extras
 */
export function result(game, room, seat, { best, review }) {
  const won = seat.status === "won";
  const start = (/** @type {{retry?: boolean}} */ source) => () => attempt(() => game.newBoard(source));
  return [
    h(
      "div",
      { class: "result-words" },
      h(
        "div",
        { class: "row" },
        h("h2", {}, won ? `Cleared in ${seconds(seat.time_ms ?? 0)}` : "You hit a mine"),
        best && tag("Best time", "good"),
      ),
      rankedNote(room, seat),
      review,
    ),
    h(
      "div",
      { class: "row" },
      button("Play again", start({}), { kind: "small primary" }),
      button("Retry this board", start({ retry: true }), {
        kind: "small",
        title: "The same mines again, unranked",
      }),
      room.game ? gameLinks(room.game, seat) : null,
    ),
  ];
}
