// Other people's boards, side by side. Any of them can be enlarged.

import { Board } from "../../board/board.js";
import { Thumbnail } from "../../board/thumbnail.js";
import { button } from "../../core/ui/controls.js";
import { arrange, h, redraw, setAttribute } from "../../core/dom.js";
import { anySignal } from "../../core/signals.js";
import { Caption } from "./caption.js";
import { playerName, racerColour, statusText } from "../racer.js";
import { atWork, Markers } from "../teams/markers.js";

/** @import { Room, Seat } from "../../net/protocol.js" */

const GAP_PX = 14;
const CAPTION_PX = 58;
const NARROWEST_PX = 150;
const LARGEST_CELL_PX = 44;

/** It fits its boards into its own width and the height given by the CSS property `--board-height`. */
export class Gallery {
  #wall = h("div", { class: "gallery-wall" });
  #ruler = h("div", { class: "gallery-ruler" });
  #caption = h("div", { class: "row spread" });
  #large = h("div", { class: "card gallery-large", hidden: true }, this.#caption);
  element = h("div", { class: "gallery" }, this.#ruler, this.#large, this.#wall);

  /** @type {Map<number, ReturnType<typeof buildTile>>} */
  #tiles = new Map();
  /** @type {number | null} */
  #enlarged = null;
  /** @type {{room: Room, seats: Seat[]} | null} */
  #shown = null;
  #markers = new Markers();
  #space = { width: 0, height: 0 };
  #board;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    this.#board = new Board({ label: "Enlarged board", signal });
    this.#large.append(this.#board.element);
    const observer = new ResizeObserver(([{ contentRect }]) => {
      this.#space = contentRect;
      requestAnimationFrame(() => this.#refresh());
    });
    observer.observe(this.#ruler);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /**
   * @param {Room} room
   * @param {Seat[]} seats The boards to show, in order.
   */
  update(room, seats) {
    this.#shown = { room, seats };
    const before = this.#tiles;
    this.#tiles = new Map(
      seats.map(({ seat }) => [
        seat,
        before.get(seat) ?? buildTile(seat, this.#signal, () => this.#enlarge(seat)),
      ]),
    );
    for (const [seat, tile] of before) if (!this.#tiles.has(seat)) tile.gone.abort();
    const large = seats.find((seat) => seat.seat === this.#enlarged);
    const tiles = [...this.#tiles.values()];
    arrange(
      this.#wall,
      tiles.map((tile) => tile.element),
    );
    const { columns, widthPx } = this.#layOut(room, seats.length, large !== undefined);
    this.#wall.style.setProperty("--tile-width", `${widthPx}px`);
    this.#wall.style.maxWidth = `${columns * (widthPx + GAP_PX)}px`;
    seats.forEach((seat, index) => drawTile(tiles[index], room, seat, seat === large));
    this.#large.hidden = !large;
    if (large) this.#drawLarge(room, large);
  }

  #refresh() {
    if (this.#shown) this.update(this.#shown.room, this.#shown.seats);
  }

  /** @param {number} seat */
  #enlarge(seat) {
    this.#enlarged = seat === this.#enlarged ? null : seat;
    this.#refresh();
    if (this.#enlarged === null) this.#tiles.get(seat)?.element.focus();
    else this.#large.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Room} room
   * @param {Seat} seat
   */
  #drawLarge(room, seat) {
    redraw(this.#caption, [seat.seat, seat.name], () => [
      h("h2", {}, playerName(seat.name), "’s board"),
      button("Show all", () => this.#enlarge(seat.seat), { kind: "small", icon: "grid" }),
    ]);
    this.#board.show(room, seat.cells);
    drawMarkers(this.#markers, this.#board.viewport.scroller, room, seat);
  }

  /**
   * The widest that tiles can be with all of them in view, or else as many to a row as stay legible.
   * @param {Room} room
   * @param {number} count
   * @param {boolean} small Whether they are only there to choose from, under an enlarged board.
   */
  #layOut(room, count, small) {
    const { width, height } = this.#space;
    const across = (/** @type {number} */ columns) => (width + GAP_PX) / columns - GAP_PX;
    const most = Math.max(1, Math.floor((width + GAP_PX) / (NARROWEST_PX + GAP_PX)));
    let best = { columns: most, widthPx: Math.floor(across(most)) };
    for (let columns = 1; columns <= count && !small; columns++) {
      const boardHeight = (height + GAP_PX) / Math.ceil(count / columns) - GAP_PX - CAPTION_PX;
      const down = (boardHeight * room.width) / room.height;
      const widthPx = Math.floor(Math.min(across(columns), down, room.width * LARGEST_CELL_PX));
      // Fewer columns fill their rows more evenly, which is worth a few pixels.
      if (widthPx > best.widthPx * 1.05) best = { columns, widthPx };
    }
    return best;
  }
}

/**
 * @param {number} seat
 * @param {AbortSignal} signal
 * @param {() => void} onclick
 */
function buildTile(seat, signal, onclick) {
  const gone = new AbortController();
  const thumbnail = new Thumbnail(anySignal(signal, gone.signal));
  const caption = new Caption();
  const picture = h("span", { class: "gallery-picture" }, thumbnail.element);
  const element = h(
    "button",
    { class: `gallery-tile ${racerColour(seat)}`, type: "button", title: "Enlarge", onclick },
    caption.parts,
    picture,
  );
  return { element, caption, thumbnail, picture, markers: new Markers(), gone };
}

/**
 * @param {ReturnType<typeof buildTile>} tile
 * @param {Room} room
 * @param {Seat} seat
 * @param {boolean} enlarged
 */
function drawTile({ element, caption, thumbnail, picture, markers }, room, seat, enlarged) {
  setAttribute(element, "data-status", seat.status);
  setAttribute(element, "aria-pressed", `${enlarged}`);
  element.classList.toggle("unseen", !seat.cells);
  caption.draw(seat, statusText(seat, room), seat.progress);
  thumbnail.show(room, seat.cells);
  drawMarkers(markers, picture, room, seat);
}

/** @type {(markers: Markers, over: HTMLElement, room: Room, seat: Seat) => void} */
function drawMarkers(markers, over, room, { members }) {
  if (!members) return markers.element.remove();
  if (!markers.element.parentElement) over.append(markers.element);
  markers.draw(room, members, atWork(members));
}
