// The pictures on cells. They are data URLs, so the first flag never waits for the network.

import { FLAG, HIT_MINE, SHOWN_MINE, WRONG_FLAG } from "./cells.js";

/** @type {(pole: string, cloth: string) => string} */
const flag = (pole, cloth) =>
  `<path d="M8.5 5.2 18.6 9.4 8.5 13.6z" fill="${cloth}" stroke="${cloth}" stroke-width="1.4"/>` +
  `<path d="M8.2 5v13M6 18.2h5.5" stroke="${pole}" stroke-width="1.9"/>`;

/** @type {(body: string, shine: string) => string} */
const mine = (body, shine) =>
  `<path d="M12 4.5v15M4.5 12h15M6.8 6.8l10.4 10.4M17.2 6.8 6.8 17.2" stroke="${body}" stroke-width="1.8"/>` +
  `<circle cx="12" cy="12" r="5.2" fill="${body}"/><circle cx="10.3" cy="10.3" r="1.4" fill="${shine}"/>`;

const cross = `<path d="m5.5 5.5 13 13m0-13-13 13" stroke="#b3122b" stroke-width="2.2"/>`;

/** @param {string} shapes */
function dataUrl(shapes) {
  const root = `xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24"`;
  const image = `<svg ${root} stroke-linecap="round" stroke-linejoin="round">${shapes}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(image)}`;
}

export const MARKS = new Map([
  [FLAG, dataUrl(flag("#fff", "#ffc933"))],
  [SHOWN_MINE, dataUrl(mine("#11162a", "#fff"))],
  [HIT_MINE, dataUrl(mine("#fff", "#d6203a"))],
  [WRONG_FLAG, dataUrl(flag("#6b7288", "#9aa1b5") + cross)],
]);

const sheet = new CSSStyleSheet();
for (const [value, url] of MARKS)
  sheet.insertRule(`.cell[data-value="${value}"] { background-image: url("${url}") }`);
document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
