/** @param {import("../../net/games.js").Racer} racer Of a finished game. */
export const wasAssisted = ({ moves }) => moves.some(([, kind]) => kind === "undo" || kind === "hint");
