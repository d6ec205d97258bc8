// The champion, the other finalist, and those who lost a semi-final.

import { redraw } from "../../core/dom.js";
import { playerName, racerColour } from "../../parts/racer.js";
import { podiumOf } from "../../parts/results/podium.js";

const PLACES = ["Champion", "Finalist", "Semi-final"];

/**
 * It stays empty without a champion.
 * @param {HTMLElement} element
 * @param {import("../../net/tournaments.js").Tournament} tournament
 */
export function drawPodium(element, { winner, standings }) {
  const steps = PLACES.map((note, index) => ({
    place: index + 1,
    note,
    colour: racerColour(index),
    names: winner ? standings.filter((it) => it.rank === index + 1).map((it) => it.name) : [],
  })).filter((step) => step.names.length);
  redraw(
    element,
    steps,
    () => winner && podiumOf(steps.map((it) => ({ ...it, names: it.names.map(playerName) }))),
  );
}
