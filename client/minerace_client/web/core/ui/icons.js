// Line icons on a 24-unit square, drawn in the colour of the text beside them.

import { svg } from "../dom.js";

/** @type {(x: number, y: number, r: number) => string} */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  arrow: "M5 12h14M13 6l6 6-6 6",
  bolt: "M13 3 5 13.5h6L10 21l9-11h-6.5z",
  bulb: "M9.5 21h5M9 17.5v-2a6.5 6.5 0 1 1 6 0v2z",
  check: "m5 12.5 4.5 4.5L19 7.5",
  chord: "M9.5 9.5h5v5h-5zM4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4",
  clock: `${ring(12, 13.5, 7.5)}M12 9.5v4l2.5 1.5M9.5 2.5h5`,
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  crown: "M5 18 3.5 7.5l5 4L12 5l3.5 6.5 5-4L19 18z",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  eye: `M2 12q4-7 10-7t10 7q-4 7-10 7T2 12z${ring(12, 12, 2.5)}`,
  flag: "M6 21V3.5l13 5.5-13 5.5",
  grid: "M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  link: "m9.5 14.5 5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
  lock: "M5.5 11h13v9h-13zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  mine: `${ring(12, 12, 6)}M12 2.5V6M12 18v3.5M2.5 12H6M18 12h3.5M5.5 5.5l2 2M16.5 16.5l2 2M18.5 5.5l-2 2M7.5 16.5l-2 2`,
  minus: "M5 12h14",
  more: ring(5, 12, 0.8) + ring(12, 12, 0.8) + ring(19, 12, 0.8),
  pause: "M8.5 5v14M15.5 5v14",
  pencil: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19z",
  people: `${ring(9, 8, 3.5)}M2.5 20a6.5 5.5 0 0 1 13 0M16.5 4.8a3.5 3.5 0 0 1 0 6.4M18.5 15q3 1.5 3 5`,
  play: "M7 4.5v15L19.5 12z",
  plus: "M5 12h14M12 5v14",
  pointer: "m5 4 5.5 16 2.7-6.8L20 10.5z",
  refresh: "M19.5 14.5a8 8 0 1 1-1-7L20 9.5M20 4v5.5h-5.5",
  robot: "M4.5 8.5h15v11h-15zM12 8.5V4M9 13v2M15 13v2",
  screen: "M3 5h18v11.5H3zM8.5 20.5h7",
  sliders: `M4 7.5h8M17 7.5h3M4 16.5h3M12 16.5h8${ring(14.5, 7.5, 2.5)}${ring(9.5, 16.5, 2.5)}`,
  stepBack: "M6.5 6v12M18 6l-8 6 8 6z",
  stepOn: "M17.5 6v12M6 6l8 6-8 6z",
  target: ring(12, 12, 8.5) + ring(12, 12, 3),
  trophy: "M7.5 4h9v6a4.5 4.5 0 0 1-9 0zM7.5 6h-4q0 5 4 5M16.5 6h4q0 5-4 5M12 14.5V20M8 20h8",
  undo: "M8.5 4.5 4 9l4.5 4.5M4 9h10.5a5.25 5.25 0 0 1 0 10.5H10",
  upload: "M12 15V4M7 8.5l5-5 5 5M5 20h14",
  warning: "M12 3.5 2.5 20h19zM12 10v4M12 17v.1",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}
