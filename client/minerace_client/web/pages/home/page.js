// Home. It keeps no socket open, so a tab left here keeps nobody online.

import { serverInfo } from "../../core/api.js";
import { button, codeInput, linkButton } from "../../core/ui/controls.js";
import { fill, h } from "../../core/dom.js";
import { attempt } from "../../core/ui/notices.js";
import { asRefusal } from "../../core/refusal.js";
import { navigate } from "../../core/router.js";
import { load } from "../../core/storage.js";
import { isChallengeCode } from "../../net/challenges.js";
import { recognise } from "../../net/identity.js";
import { withLink } from "../../net/link.js";
import { launchRace } from "../../parts/launch.js";
import { askLevel } from "../../parts/levels.js";
import { replayButton } from "../../parts/replays/upload.js";
import { dailyCard } from "./daily-card.js";
import { illustration } from "./illustration.js";
import { leaders } from "./leaders.js";
import { liveGames } from "./live-games.js";
import { askTogether } from "./together.js";
import { ownCards } from "./yours.js";

export const title = "";
export const styles = ["parts/race/lanes.css", "parts/race/gallery.css", "pages/home/page.css"];

// It fits any phone, and is over in about a minute.
const FIRST_RACE = "standard";

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, signal }) {
  // The cookie may still know a player whose storage was erased.
  const known = load("identity") ?? recognise(signal).catch(asRefusal);
  const [{ presets }] = await Promise.all([serverInfo(), known]);
  const friend = button("Race a friend", raceFriend, { kind: "primary large", icon: "flag" });

  const fields = { board: load("race_board") ?? FIRST_RACE };

  async function raceFriend() {
    friend.disabled = true;
    await openRoom({});
    friend.disabled = false;
  }

  /** @param {object} choices */
  async function openRoom(choices) {
    const room = await attempt(() =>
      withLink((link) => link.request({ t: "create", mode: "race", ...fields, ...choices })),
    );
    if (room && !signal.aborted) navigate(`r/${room.invite}`);
  }

  /** @param {number} level */
  const raceComputer = (level) => attempt(() => launchRace(fields, { signal, level }));

  const pitch = h(
    "div",
    { class: "pitch" },
    h("h1", {}, "Same mines.", h("br"), h("em", {}, "Fastest wins.")),
    h(
      "p",
      {},
      "Race anyone at Minesweeper on identical boards that never need a guess. Just send a link: there is nothing to sign up for.",
    ),
    friend,
    h(
      "div",
      { class: "row ways" },
      button("Race a computer", () => askLevel("Race a computer", raceComputer), { icon: "robot" }),
      linkButton("Play solo", "solo", { icon: "grid" }),
      linkButton("Quick match", "match", { icon: "bolt" }),
      button("Co-op, teams or a tournament", () => askTogether(openRoom), { icon: "people" }),
    ),
    codeForm(),
    h(
      "div",
      { class: "row ways" },
      linkButton("Your page", "p/me", { kind: "quiet small", icon: "people" }),
      replayButton("Open a replay", "quiet small"),
    ),
  );
  const picture = illustration(signal);
  fill(
    root,
    h("div", { class: "hero" }, pitch, picture),
    h("div", { class: "home-cards" }, dailyCard(signal), liveGames(signal), leaders(presets, signal)),
  );
  const own = await ownCards();
  if (own.length) picture.replaceWith(h("div", { class: "stack" }, own));
}

function codeForm() {
  const input = codeInput({
    "aria-label": "Room code or link",
    placeholder: "Have a room code?",
    required: true,
  });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const typed = input.value.trim();
    const code =
      typed.match(/\/(?:r|screen|c|t)\/([^/?#\s]+)\/?(?:[?#].*)?$/i)?.[1] ?? typed.replace(/\s/g, "");
    const page = isChallengeCode(code) ? "c" : "r";
    // Half of a surrogate pair cannot be encoded.
    if (code) navigate(`${page}/${encodeURIComponent(code.replace(/\p{Surrogate}/gu, "\ufffd"))}`);
  }
  return h("form", { class: "code-form", onsubmit }, input, button("Join", null));
}
