// Home. It opens no socket until asked, so a tab left here keeps nobody online.

import { serverInfo } from "../../core/api.js";
import { button, codeInput, linkButton } from "../../core/controls.js";
import { fill, h } from "../../core/dom.js";
import { attempt } from "../../core/notices.js";
import { navigate } from "../../core/router.js";
import { load } from "../../core/storage.js";
import { withLink } from "../../net/link.js";
import { askLevel } from "../../parts/levels.js";
import { illustration } from "./illustration.js";
import { leaders } from "./leaders.js";
import { liveGames } from "./live-games.js";

export const title = "";
export const styles = ["pages/home/page.css"];

// It fits any phone, and is over in about a minute.
const FIRST_RACE = "standard";

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, signal }) {
  const { presets } = await serverInfo();
  const friend = button("Race a friend", () => race(), { kind: "primary large", icon: "flag" });

  /** @param {number} [level] Of a computer racer, against whom the race starts at once. */
  async function race(level) {
    friend.disabled = true;
    const invite = await attempt(() => withLink((link) => createRace(link, level)));
    friend.disabled = false;
    if (invite && !signal.aborted) navigate(`r/${invite}`);
  }

  const pitch = h(
    "div",
    { class: "pitch" },
    h("h1", {}, "Same mines.", h("br"), h("em", {}, "Fastest wins.")),
    h(
      "p",
      {},
      "Race anyone at Minesweeper on identical boards that never need a guess. No sign-up: just send a link.",
    ),
    friend,
    h(
      "div",
      { class: "row ways" },
      button("Race a computer", () => askLevel("Race a computer", race), { icon: "robot" }),
      linkButton("Play solo", "solo", { icon: "grid" }),
      linkButton("Quick match", "match", { icon: "bolt" }),
    ),
    codeForm(),
  );
  fill(
    root,
    h("div", { class: "hero" }, pitch, illustration(signal)),
    h("div", { class: "home-cards" }, liveGames(signal), leaders(presets, signal)),
  );
}

/**
 * @param {import("../../net/link.js").Link} link
 * @param {number} [level]
 * @returns {Promise<string>} The invite.
 */
async function createRace(link, level) {
  const { invite } = await link.request({
    t: "create",
    mode: "race",
    board: load("race_board") ?? FIRST_RACE,
  });
  if (level) {
    await link.request({ t: "add_bot", level });
    // The countdown must not run while the room's page is still on its way.
    await import("../room/page.js").catch(() => null);
    await link.request({ t: "start" });
  }
  return invite;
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
    const code = typed.match(/\/(?:r|screen)\/([^/?#\s]+)\/?(?:[?#].*)?$/i)?.[1] ?? typed.replace(/\s/g, "");
    if (code) navigate(`r/${encodeURIComponent(code.toWellFormed())}`);
  }
  return h("form", { class: "code-form", onsubmit }, input, button("Join", null));
}
