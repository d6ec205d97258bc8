// Things that players do, each with chance in its details. Each returns the gestures that were meant by it.

import { BACK, ERASER, FORWARD, LEFT, MIDDLE, RIGHT } from "./player.js";

const DEVICES = ["mouse", "touch", "pen"];
const OFF_BOARD = { x: -100, y: 50 };

/** A player can do these one straight after another. */
export const MOVES = {
  "a click or a tap"(p, spot) {
    p.press(spot, p.pick(DEVICES));
    return [`tap ${p.cellAt(spot)}`];
  },
  "a click that is dragged to another cell"(p, spot) {
    const end = p.spot();
    p.mouse("down", spot);
    p.mouse("move", p.pick([OFF_BOARD, p.spot()]));
    p.rest(0, 2000);
    p.mouse("up", end);
    return [`tap ${p.cellAt(end)}`];
  },
  "a right click, or Ctrl+click"(p, spot) {
    const [button, keys] = p.pick([[RIGHT], [LEFT, { ctrl: true }], [RIGHT, { ctrl: true, buttons: 1 }]]);
    p.mouse("down", spot, button, keys);
    p.rest(0, 600);
    p.mouse("up", p.spot(), button, { unseen: p.pick([true, false]) });
    p.mouse("move", p.spot());
    return [`flag ${p.cellAt(spot)}`];
  },
  "a middle click, or Shift+click"(p, spot) {
    const [button, keys] = p.pick([[MIDDLE], [LEFT, { shift: true }]]);
    p.mouse("down", spot, button, keys);
    p.mouse("up", spot, button);
    return [`chord ${p.cellAt(spot)}`];
  },
  "both buttons, in any order"(p, spot) {
    const order = () => (p.between(0, 1) ? [LEFT, RIGHT] : [RIGHT, LEFT]);
    const [downs, number] = [order(), p.spot()];
    p.mouse("down", spot, downs[0]);
    p.mouse("down", number, downs[1]);
    for (const button of order()) p.mouse("up", number, button);
    return [...(downs[0] === RIGHT ? [`flag ${p.cellAt(spot)}`] : []), `chord ${p.cellAt(number)}`];
  },
  "a click that brushes a side button"(p, spot) {
    const [side, end] = [p.pick([BACK, FORWARD]), p.spot()];
    p.mouse("down", spot);
    p.mouse("down", spot, side);
    p.mouse("up", spot, side);
    p.mouse("up", end);
    return [`tap ${p.cellAt(end)}`];
  },
  "a click while the layout shifts under the pointer"(p, spot) {
    p.mouse("down", spot);
    p.mouse("up", spot, LEFT, { cell: p.cellAt(spot) + 1 });
    return [`tap ${p.cellAt(spot)}`];
  },
  "a tap that slides a little"(p, spot) {
    const finger = p.land(spot);
    p.rest(10, 120);
    finger("up", p.near(spot, 8));
    return [`tap ${p.cellAt(spot)}`];
  },
  "a long press that wobbles"(p, spot) {
    const finger = p.land(spot, p.pick(["touch", "pen"]));
    for (const from = p.now; p.now < from + p.longPressMs; p.rest(10, 90)) finger("move", p.near(spot, 2));
    finger("up");
    return [`longPress ${p.cellAt(spot)}`];
  },
  "a long press on a page too busy for its timer"(p, spot) {
    const finger = p.land(spot);
    p.now += p.longPressMs;
    finger("up");
    return [`longPress ${p.cellAt(spot)}`];
  },
  "a tap while a long press lingers"(p, spot) {
    const [finger, other] = [p.land(spot), p.spot()];
    p.rest(p.longPressMs, 1000);
    p.press(other, "touch");
    finger("up");
    return [`longPress ${p.cellAt(spot)}`, `tap ${p.cellAt(other)}`];
  },
  "two thumbs that overlap"(p) {
    const spots = Array.from({ length: p.between(2, 6) }, () => p.spot());
    let before;
    for (const spot of spots) {
      const thumb = p.land(spot);
      p.rest(0, 60);
      before?.("up");
      before = thumb;
      p.rest(40, 100);
    }
    before("up");
    return spots.map((spot) => `tap ${p.cellAt(spot)}`);
  },
  "a tap while a hand holds the edge"(p, spot) {
    const hand = p.land(OFF_BOARD);
    p.rest(1000, 5000);
    p.press(spot, p.pick(["touch", "pen"]));
    hand("up");
    return [`tap ${p.cellAt(spot)}`];
  },
  "a pen's button or eraser"(p, spot) {
    const button = p.pick([MIDDLE, RIGHT, ERASER]);
    const pen = p.land(spot, "pen", button);
    p.rest(0, 900);
    pen("up");
    return [`${button === MIDDLE ? "chord" : "flag"} ${p.cellAt(spot)}`];
  },
  "a press straight after the board jumped"(p, spot) {
    p.rest(100);
    p.scroll();
    p.press(spot, p.pick(DEVICES));
    return [`tap ${p.cellAt(spot)}`];
  },
  "a press straight after one on a button beside the board"(p) {
    const device = p.pick(DEVICES);
    p.rest(501);
    p.press({ x: 15, y: -2 }, device);
    p.press({ x: 15, y: 2 }, device);
    p.rest(501);
    return ["tap 0"];
  },
};

/** These make no move. */
export const OTHERS = {
  "a press that stops a glide"(p, spot) {
    for (let frames = p.between(3, 40); frames; frames--) {
      p.scroll();
      p.rest(8, 50);
    }
    p.press(spot, p.pick(DEVICES));
  },
  "a flick, stopped at once"(p, spot) {
    p.land(spot)("cancel");
    p.rest(5, 60);
    p.scroll();
    p.press(p.spot(), "touch");
  },
  "an abandoned pinch"(p, spot) {
    const first = p.land(spot);
    p.rest(0, 200);
    const fingers = [first, p.land(p.pick([p.spot(), p.spot(), OFF_BOARD]))];
    p.rest(201, 1500);
    for (const finger of p.between(0, 1) ? fingers : fingers.reverse()) {
      finger("up");
      p.rest(0, 800);
    }
  },
  "a tap with two or three fingers at once"(p) {
    const fingers = Array.from({ length: p.between(2, 3) }, () => (p.rest(0, 15), p.land(p.spot())));
    p.rest(50, 200);
    for (const finger of fingers) finger("up");
  },
  "a pinch in which one finger stays put and the other lands again"(p, spot) {
    const [still, moving] = [p.land(spot), p.land({ x: 100, y: 100 })];
    moving("up", { x: 140, y: 100 });
    p.rest(0, 900);
    p.press(p.spot(), "touch");
    still("up");
  },
  "a slow drag"(p, { x, y }) {
    const finger = p.land({ x, y }, p.pick(["touch", "pen"]));
    for (let step = 1, steps = p.between(7, 20); step <= steps; step++) {
      p.rest(20, 100);
      finger("move", { x: x + 3 * step, y });
    }
    finger("up");
  },
  "a drag that comes back"(p, spot) {
    const finger = p.land(spot);
    finger("move", { x: spot.x, y: spot.y + p.between(13, 90) });
    finger("move", spot);
    p.rest(0, 900);
    finger("up");
  },
  "a double click on a button over the board"(p, spot) {
    const device = p.pick(DEVICES);
    p.covered = true;
    p.press(spot, device);
    p.covered = false;
    p.rest(0, 450);
    p.press(p.near(spot, device === "mouse" ? 4 : 20), device);
  },
  "the mouse events that repeat a tap"(p, spot) {
    p.covered = true;
    p.press(spot, "touch");
    p.covered = false;
    p.press(spot, "mouse");
  },
  "a press that began in a countdown or a pause"(p, spot) {
    p.showing = false;
    const finger = p.between(0, 1) ? p.land(spot) : p.mouse("down", spot, p.pick([LEFT, MIDDLE, RIGHT]));
    p.showing = true;
    p.rest(0, 900);
    if (finger) finger("up");
    else for (const button of [LEFT, MIDDLE, RIGHT]) p.mouse("up", spot, button);
  },
  "a press under which the board scrolls or is replaced"(p, spot) {
    const finger = p.between(0, 1) ? p.land(spot) : p.mouse("down", spot);
    p.rest(0, 200);
    if (p.between(0, 1)) p.scroll();
    else p.gestures.interrupt();
    p.rest(0, 900);
    if (finger) finger("up");
    else p.mouse("up", spot);
  },
  "a drag onto the board, with the other button too"(p, spot) {
    p.mouse("down", OFF_BOARD);
    p.mouse("down", spot, RIGHT);
    p.mouse("up", spot, RIGHT);
    p.mouse("up", spot);
  },
  "a click that is let go off the board, or outside the window"(p, spot) {
    p.mouse("down", spot);
    p.mouse("up", OFF_BOARD, LEFT, { unseen: p.pick([true, false]) });
    p.mouse("move", spot);
  },
};
