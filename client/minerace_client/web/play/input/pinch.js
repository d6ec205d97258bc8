// Zooming with two fingers. These are touch events, which alone can keep the browser from scrolling instead.

/** @import { Viewport } from "../../board/viewport.js" */

// Two fingers that only rest on the board drift apart by less than this.
const LEAST_SPREAD_PX = 12;

/** @param {Viewport} viewport */
export function listenToPinch(viewport) {
  let start = { spread: 1, cellPx: 0 };
  /** @param {TouchEvent} event */
  const spreadOf = ({ touches: [a, b] }) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;

  /** @param {TouchEvent} event */
  function begin(event) {
    if (event.touches.length === 2) start = { spread: spreadOf(event), cellPx: viewport.cellPx };
  }

  /** @param {TouchEvent} event */
  function pinch(event) {
    if (event.touches.length !== 2 || !start.cellPx) return;
    if (event.cancelable) event.preventDefault();
    if (Math.abs(spreadOf(event) - start.spread) < LEAST_SPREAD_PX) return;
    const [a, b] = event.touches;
    const between = { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 };
    viewport.zoom((start.cellPx * spreadOf(event)) / start.spread, between);
  }

  viewport.scroller.addEventListener("touchstart", begin, { passive: true });
  viewport.scroller.addEventListener("touchmove", pinch, { passive: false });
}
