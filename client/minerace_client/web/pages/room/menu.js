// The room's menu: what a visitor needs only now and then.

import { button, linkButton } from "../../core/ui/controls.js";
import { ask, openDialog } from "../../core/ui/dialog.js";
import { h } from "../../core/dom.js";
import { attempt } from "../../core/ui/notices.js";
import { navigate } from "../../core/router.js";
import { modeOf } from "../../net/modes.js";
import { isHost, isRacing, isRunning, ownSeat } from "../../net/view.js";
import { sharePanel } from "../../parts/invite.js";
import { ownTeam } from "../../parts/teams/teams.js";
import { giveUp } from "./daily.js";
import { askDelays, maySetDelays } from "./settings/delays.js";
import { openOverlayLink } from "./settings/overlay.js";

/** @import { Room, View } from "../../net/protocol.js" */
/** @import { Presence } from "./presence.js" */

/**
 * @param {Presence} presence
 * @param {() => void} openRacers
 * @param {import("./match.js").MatchCard | null} match
 */
export function openMenu(presence, openRacers, match) {
  const view = presence.session.view;
  if (!view) return;
  const { room, you } = view;
  /** @type {(label: string, icon: import("../../core/ui/icons.js").IconName, action: () => unknown) => HTMLElement} */
  const item = (label, icon, action) => button(label, () => (dialog.close(), action()), { icon });
  const { company, oneAttempt } = modeOf(room);
  const watchable = room.spectators !== "off";
  const sitting = ownSeat(view)?.sitting_out;
  const watchLink = () =>
    openDialog(
      "Link for watchers",
      sharePanel(`r/${room.id}`, "Link to watch", "It shows the game, but gives no seat."),
    );
  const dialog = openDialog(
    "Room",
    h(
      "div",
      { class: "stack" },
      watchable &&
        linkButton(
          "Open on a big screen",
          match ? `${match.path}?screen=1` : `screen/${presence.invite ?? room.id}`,
          {
            icon: "screen",
            target: "_blank",
          },
        ),
      watchable && item("Link for watchers", "eye", watchLink),
      watchable &&
        company &&
        item("Overlay for a stream", "link", () => openOverlayLink(room.id, presence.invite)),
      presence.maySitOut(view) &&
        item(sitting ? "Stop sitting out" : "Sit out", sitting ? "flag" : "pause", () =>
          presence.sitOut(!sitting),
        ),
      maySetDelays(view) && item("Set head starts", "clock", () => askDelays(presence.session)),
      item("Change your name", "pencil", () => presence.rename()),
      company && item(isHost(view) ? "Manage racers" : "All racers", "people", openRacers),
      isHost(view) && isRunning(room) && item("End the round now", "flag", () => presence.run("end")),
      match?.waysOut().map(([label, action]) => item(label, "leave", action)),
      you && company && !match && item("Leave the room", "leave", () => leave(presence.session)),
      oneAttempt && isRunning(room) && item("Give up", "leave", () => giveUp(presence.session)),
    ),
    fairness(room),
  );
}

/** @param {Presence["session"]} session */
async function leave(session) {
  const { view } = session;
  if (!view) return;
  const warning = h("p", {}, leavingCosts(view));
  const title = modeOf(view.room).shared ? "Leave the board?" : "Leave the race?";
  if (isRacing(view) && !(await ask({ title, action: "Leave" }, warning))) return;
  await attempt(async () => {
    await session.leave();
    navigate("./");
  });
}

/** @param {View} view */
function leavingCosts(view) {
  if (modeOf(view.room).rated) return "Leaving a rated duel loses it.";
  const staying = ownTeam(view).filter((seat) => !seat.left).length;
  if (staying > 1) return "The board plays on while anyone stays on it. The invite brings you back.";
  if (staying === 1) return "Nobody else is on this board, so leaving ends it.";
  return "Leaving is final for this round, and ranks you below all who stay.";
}

/**
 * What lets anyone check that the board was not changed.
 * @param {Room} room
 */
function fairness({ commitment, seed, day }) {
  if (!commitment) return null;
  return h(
    "details",
    {},
    h("summary", {}, "Seed and commitment"),
    h("p", {}, "SHA-256 of the seed: ", h("code", {}, commitment)),
    h("p", {}, "Seed: ", seed ? h("code", {}, seed) : `secret until the ${day ? "day" : "round"} is over.`),
  );
}
