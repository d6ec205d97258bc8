// The far end of a challenge link. It shows nothing that would give the layout away.

import { linkButton } from "../../core/ui/controls.js";
import { fill, h } from "../../core/dom.js";
import { paceText } from "../../core/format.js";
import { deadEnd } from "../../core/ui/states.js";
import { isChallengeCode } from "../../net/challenges.js";
import { chosenRacer, fetchGame } from "../../net/games.js";
import { day } from "../../parts/records/day.js";
import { launchButton, preloadRoom } from "../../parts/launch.js";
import { kindTag } from "../../parts/racer.js";
import { wasAssisted } from "../../parts/results/assisted.js";
import { dare, runCard, terms } from "./card.js";
import { showSent } from "./sent.js";

/** @import { Visit } from "../../core/router.js" */

export const title = "Challenge";
export const styles = ["pages/challenge/page.css"];

/** @param {Visit} visit */
export async function show(visit) {
  await (isChallengeCode(visit.id) ? showSent(visit) : showGame(visit));
  preloadRoom();
}

/** @param {Visit} visit */
async function showGame({ root, id, query, signal }) {
  const game = await fetchGame(id, signal);
  const rival = chosenRacer(game, query);
  if (rival?.status !== "won") {
    const replay = linkButton("Watch the replay", `g/${game.id}`, { kind: "primary" });
    fill(root, deadEnd("No run to race", "Only a run that cleared its board can be challenged.", replay));
    return;
  }
  const run = { ...game, ...rival, assisted: wasAssisted(rival) };
  const when = [`, at ${paceText(rival)} 3BV/s, on `, day(game.finished_at)];
  const challenge = { game: game.id, seat: rival.seat };
  const card = runCard(
    run,
    { heading: dare(run), when, kind: kindTag(rival) },
    signal,
    terms(run),
    launchButton("Accept the challenge", { challenge }, signal, { kind: "primary large", icon: "flag" }),
    h("small", { class: "muted" }, "It starts after a countdown, and is unranked."),
  );
  fill(root, card);
}
