// The entry point: the route table, and what surrounds every page.

import { iconButton } from "./core/controls.js";
import { attempt } from "./core/notices.js";
import { applyTheme } from "./core/preferences.js";
import { startRouter, unreachable } from "./core/router.js";

applyTheme();

async function showPreferences() {
  const { openPreferences } = await import("./parts/preferences-dialog.js").catch(unreachable);
  openPreferences();
}
const preferences = iconButton("sliders", "Preferences", () => attempt(showPreferences));
document.querySelector(".masthead")?.append(preferences);

startRouter({
  "": () => import("./pages/home/page.js"),
  solo: () => import("./pages/solo/page.js"),
  "r/*": () => import("./pages/room/page.js"),
  help: () => import("./pages/help/page.js"),
  "g/*": () => import("./pages/replay/page.js"),
  "c/*": () => import("./pages/challenge/page.js"),
  leaderboard: () => import("./pages/leaderboard/page.js"),
  "p/*": () => import("./pages/player/page.js"),
  match: () => import("./pages/match/page.js"),
  tv: () => import("./pages/tv/page.js"),
  "screen/*": () => import("./pages/screen/page.js"),
});
