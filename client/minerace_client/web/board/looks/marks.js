// What the looks share: their colours, and how a number or a picture is put on a cell.

/** @typedef {[path: string, colour: string, lineWidth: number, filled?: boolean][]} Mark SVG paths on a 24-unit square. */

/**
 * A colour token as the theme resolves it. Forced colours leave a token alone, unlike an element's `color`.
 * @param {string} token
 */
export const colour = (token) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${token}`).trim();

/** @type {(body: string, shine: string) => Mark} */
export const mine = (body, shine) => [
  ["M12 4.5v15M4.5 12h15M6.8 6.8l10.4 10.4M17.2 6.8 6.8 17.2", body, 1.8],
  ["M12 12h.01", body, 10.4],
  ["M10.3 10.3h.01", shine, 2.8],
];

/** @type {(context: CanvasRenderingContext2D, mark: Mark, side: number, ends: "round" | "square") => void} */
export function drawMark(context, mark, side, ends) {
  context.scale(side / 24, side / 24);
  context.lineCap = ends;
  context.lineJoin = ends === "round" ? "round" : "miter";
  for (const [data, paint, lineWidth, filled] of mark) {
    const path = new Path2D(data);
    Object.assign(context, { fillStyle: paint, strokeStyle: paint, lineWidth });
    if (filled) context.fill(path);
    if (lineWidth) context.stroke(path);
  }
}
