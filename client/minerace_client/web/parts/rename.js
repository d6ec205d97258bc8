import { field } from "../core/ui/controls.js";
import { ask } from "../core/ui/dialog.js";
import { h } from "../core/dom.js";
import { load, save } from "../core/storage.js";
import { noteLacking } from "../net/identity.js";
import { withLink } from "../net/link.js";

/** @param {string} typed */
export async function rename(typed) {
  const { name } = await withLink((link) => link.request({ t: "rename", name: typed }));
  const identity = load("identity");
  if (identity) save("identity", { ...identity, name });
  noteLacking({ name: false });
}

/** @returns {Promise<boolean>} Whether the name was changed. */
export function askName() {
  const input = h("input", {
    class: "new-name",
    value: load("identity")?.name,
    autocomplete: "nickname",
    onfocus: (event) => event.target.select(),
  });
  const submit = () => rename(input.value);
  const note = "Other racers, watchers and the leaderboards show it.";
  return ask({ title: "Change your name", action: "Save", submit }, field("Name", input, note));
}
