// The far end of a challenge link. It shows nothing that would give the layout away.

import { Thumbnail } from "../../board/thumbnail.js";
import { linkButton } from "../../core/controls.js";
import { fill, h } from "../../core/dom.js";
import { boardText, kindText, paceText, seconds } from "../../core/format.js";
import { deadEnd } from "../../core/states.js";
import { chosenRacer, fetchGame } from "../../net/games.js";
import { day } from "../../parts/records/day.js";
import { launchButton, preloadRoom } from "../../parts/launch.js";
import { kindTag, playerName, tag } from "../../parts/racer.js";
import { wasAssisted } from "../../parts/results/assisted.js";

export const title = "Challenge";
export const styles = ["pages/challenge/page.css"];

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, id, query, signal }) {
  const game = await fetchGame(id, signal);
  const rival = chosenRacer(game, query);
  if (rival?.status !== "won") {
    const replay = linkButton("Watch the replay", `g/${game.id}`, { kind: "primary" });
    fill(root, deadEnd("No run to race", "Only a run that cleared its board can be challenged.", replay));
    return;
  }
  const covered = new Thumbnail(signal);
  const picture = h("div", { class: "challenge-board" }, covered.element, h("b", {}, seconds(rival.time_ms)));
  picture.style.setProperty("--shape", `${game.width / game.height}`);
  const challenge = { game: game.id, seat: rival.seat };
  const onMine = game.on_mine === "freeze" ? "A mine freezes you for ten seconds." : "A mine puts you out.";
  const words = h(
    "div",
    { class: "stack" },
    h(
      "p",
      { class: "row" },
      tag("Challenge", "accent"),
      game.no_guess && tag(kindText(true)),
      kindTag(rival),
      wasAssisted(rival) && tag("Assisted: undo or hint used", "warn"),
      game.known && tag(game.imported_from ? "Imported replay" : "They may have known the board", "warn"),
    ),
    h("h1", {}, "Can you beat ", playerName(rival.name), "?"),
    h("p", {}, h("b", {}, boardText(game)), h("br"), [
      `Cleared in ${seconds(rival.time_ms)}, at ${paceText(rival)} 3BV/s, on `,
      day(game.finished_at),
    ]),
    h(
      "p",
      { class: "muted" },
      `You get the same mines and the same opening, and their run moves beside you as a progress bar. ${onMine} `,
      "Afterwards you can watch both replays side by side.",
    ),
    launchButton("Accept the challenge", { challenge }, signal, { kind: "primary large", icon: "flag" }),
    h("small", { class: "muted" }, "It starts after a countdown, and is unranked."),
  );
  fill(root, h("div", { class: "card challenge" }, picture, words));
  covered.show(game, null);
  preloadRoom();
}
