// The words for a move and for what the review made of it.

import { placeText } from "../../board/cells.js";
import { capitalised, riskFigure } from "../../core/format.js";
import { tag } from "../../parts/racer.js";

/** @import { Game, Judgement, Move } from "../../net/games.js" */

/** @type {Record<string, [label: string, look: string]>} */
export const VERDICTS = {
  safe: ["Safe", "good"],
  forced_guess: ["Forced guess", "warn"],
  needless_guess: ["Needless guess", "accent"],
  mine: ["Provable mine", "bad"],
  unknown: ["Too tangled to judge", ""],
};

/** @type {Record<string, string>} */
const WITHOUT_CELL = { undo: "Undo", hint: "Asked for a hint", pause: "Paused", resume: "Resumed" };

/** @param {Judgement} judgement */
export function verdictTag({ verdict, risk }) {
  const [label, look] = VERDICTS[verdict] ?? VERDICTS.unknown;
  return tag(risk ? `${label} · ${riskFigure(risk)}% risk` : label, look);
}

/**
 * @param {Game} game
 * @param {Move} move
 */
export function moveText(game, [, kind, cell]) {
  if (cell === null) return WITHOUT_CELL[kind] ?? capitalised(kind);
  return `${capitalised(kind)} at ${placeText(game, cell)}`;
}
