// Passes the browser's events to gestures.js, and does what that decides. Nothing is decided here.

import { preferences } from "../../core/preferences.js";
import { Gestures } from "./gestures.js";
import { listenToPinch } from "./pinch.js";

/** @import { Board } from "../../board/board.js" */
/** @import { Hands } from "../hands.js" */
/** @import { Gesture, Pointer } from "./gestures.js" */

const RIGHT_BUTTON = 2;
const BUZZ_MS = 20;

/**
 * @param {Hands} hands
 * @param {AbortSignal} signal
 */
export function listenToPointers(hands, signal) {
  const { board } = hands;
  const gestures = new Gestures({
    showing: () => hands.showing,
    hasCellAt: ({ x, y }) => board.cellOf(document.elementFromPoint(x, y)) !== null,
    longPressMs: () => preferences().long_press_ms,
  });
  // On the window, since a press elsewhere bears on the next one here, and a release may be anywhere.
  const everywhere = { signal, capture: true };
  let place = "";
  let timer = 0;

  /**
   * @param {Gesture | null | void} gesture
   * @param {number} at
   * @param {boolean} alt
   */
  function act(gesture, at = performance.now(), alt = false) {
    clearTimeout(timer);
    const { dueAt, held } = gestures;
    if (dueAt < Infinity) timer = setTimeout(() => act(gestures.wait(dueAt), dueAt), dueAt - at);
    hands.hold(held);
    if (!gesture) return;
    board.focus(gesture.cell);
    hands.act(gesture.kind, gesture.cell, alt);
    if (gesture.kind === "longPress") buzz();
  }

  /** @param {Event} event */
  function noticeScrolling({ timeStamp }) {
    const before = place;
    place = placeOf(board);
    if (place !== before) act(gestures.scrolled(timeStamp), timeStamp);
  }

  /** @type {(step: "down" | "move" | "up" | "cancel", event: MouseEvent, device: string) => void} */
  function pass(step, event, device) {
    const pointer = pointerOf(event, device, board);
    // A scroll is reported a frame late, which would be after the press that followed it.
    if (step === "down") noticeScrolling(event);
    if (step === "down" && pointer.cell !== null && (device !== "mouse" || event.button <= RIGHT_BUTTON)) {
      // No text is selected, and a touch is not repeated as mouse events.
      event.preventDefault();
      board.grid.dataset.input = device === "mouse" ? "mouse" : "touch";
    }
    act(gestures[step](pointer), pointer.at, event.altKey);
  }

  // A mouse is heard through mouse events, since pointer events report only its first button down.
  for (const step of /** @type {const} */ (["down", "move", "up"]))
    addEventListener(`mouse${step}`, (event) => pass(step, event, "mouse"), everywhere);
  for (const step of /** @type {const} */ (["down", "move", "up", "cancel"])) {
    /** @param {PointerEvent} event */
    const heard = (event) => /touch|pen/.test(event.pointerType) && pass(step, event, event.pointerType);
    addEventListener(`pointer${step}`, heard, everywhere);
  }
  board.grid.addEventListener("click", (event) => {
    const cell = board.cellOf(event.target);
    if (cell !== null && event.detail === 0) act(gestures.click(cell, event.timeStamp));
  });

  const interrupt = () => act(gestures.interrupt());
  addEventListener("scroll", noticeScrolling, everywhere);
  visualViewport?.addEventListener("scroll", noticeScrolling, { signal });
  addEventListener("blur", interrupt, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  hands.replaced.on(interrupt);
  board.viewport.zoomed.on(interrupt);
  listenToPinch(board.viewport);
  suppressMenus(board, signal);
}

/** @type {(event: MouseEvent, device: string, board: Board) => Pointer} */
function pointerOf(event, device, board) {
  return {
    device,
    id: event instanceof PointerEvent ? event.pointerId : 0,
    at: event.timeStamp,
    x: event.clientX,
    y: event.clientY,
    cell: board.cellOf(event.target),
    button: event.button,
    buttons: event.buttons,
    shift: event.shiftKey,
    ctrl: event.ctrlKey,
    clicks: event.detail,
  };
}

/**
 * Where the cells are on the screen. A chat that scrolls beside them does not change it.
 * @param {Board} board
 */
function placeOf(board) {
  const { left, top } = board.grid.getBoundingClientRect();
  return `${left - (visualViewport?.offsetLeft ?? 0)} ${top - (visualViewport?.offsetTop ?? 0)}`;
}

function buzz() {
  // Chrome logs an error for a vibration before the first tap.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
}

/** @type {(board: Board, signal: AbortSignal) => void} */
function suppressMenus(board, signal) {
  // Windows opens the menu on release, by when a quick hand may have left the board.
  let rightPressOnBoard = false;
  /** @param {Event} event */
  const onBoard = (event) => event.composedPath().includes(board.viewport.frame);
  /** @param {MouseEvent} event */
  const notePress = (event) => (rightPressOnBoard = event.button === RIGHT_BUTTON && onBoard(event));
  /** @param {MouseEvent} event */
  function suppress(event) {
    if (rightPressOnBoard || onBoard(event)) event.preventDefault();
    rightPressOnBoard = false;
  }
  addEventListener("mousedown", notePress, { signal });
  addEventListener("contextmenu", suppress, { signal });
  board.grid.addEventListener("auxclick", (event) => event.preventDefault());
}
