// The entry point: the route table, and what surrounds every page.

import { iconButton } from "./core/ui/controls.js";
import { h } from "./core/dom.js";
import { notFetched } from "./core/ui/notices.js";
import { applyTheme } from "./core/preferences.js";
import { startRouter } from "./core/router.js";
import { load, storageWorks } from "./core/storage.js";
// Not on demand: after an upgrade it could no longer be fetched, and it may be wanted during a game.
import { openPreferences } from "./parts/preferences-dialog.js";
import { acceptDroppedReplays } from "./parts/replays/upload.js";

applyTheme();
acceptDroppedReplays();

const masthead = document.querySelector(".masthead");
masthead?.append(iconButton("sliders", "Preferences", openPreferences));
if (!storageWorks()) {
  const warning = "This browser blocks site data, so Minerace cannot remember you once you leave this tab.";
  masthead?.after(h("p", { class: "notice warn banner" }, warning));
}

startRouter({
  "": () => import("./pages/home/page.js"),
  solo: () => import("./pages/solo/page.js"),
  daily: () => import("./pages/daily/page.js"),
  "r/*": () => import("./pages/room/page.js"),
  help: () => import("./pages/help/page.js"),
  "g/*": () => import("./pages/replay/page.js"),
  "s/*": () => import("./pages/series/page.js"),
  "c/*": () => import("./pages/challenge/page.js"),
  leaderboard: () => import("./pages/leaderboard/page.js"),
  "p/*": () => import("./pages/player/page.js"),
  match: () => import("./pages/match/page.js"),
  tv: () => import("./pages/tv/page.js"),
  "screen/*": () => import("./pages/screen/page.js"),
  t: () => import("./pages/tournament/create.js"),
  "t/*": () => import("./pages/tournament/page.js"),
});

// Whoever is in a tournament is taken to their games from any page.
if (load("entered"))
  import("./parts/tournament/carrying.js").then((it) => it.carryInBackground(), notFetched);
