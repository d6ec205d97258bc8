// A race's settings: a form that applies each change at once for the host, and a summary for the rest.

import { button, definitions } from "../../../core/ui/controls.js";
import { h, redraw, setText } from "../../../core/dom.js";
import { asRefusal } from "../../../core/refusal.js";
import { save } from "../../../core/storage.js";
import { modeOf } from "../../../net/modes.js";
import { isHost, isRunning } from "../../../net/view.js";
import { askCustomBoard } from "../../../parts/custom-board.js";
import { Row } from "./row.js";
import { GROUPS, isWorthSaying, settingsFor, valueOf } from "./table.js";
import { TOOLS } from "./tools.js";

/** @import { Preset } from "../../../core/api.js" */
/** @import { Room, View } from "../../../net/protocol.js" */
/** @import { Presence } from "../presence.js" */

export class Settings {
  element = h("div", { class: "stack" });
  #problem = h("p", { class: "problem", role: "alert" });
  #session;
  #rows;
  #groups;
  #custom;
  #secret;

  /**
   * @param {Presence} presence
   * @param {Preset[]} presets
   */
  constructor(presence, presets) {
    this.#session = presence.session;
    this.#rows = settingsFor(presets).map(
      (setting) => new Row(setting, (value) => this.#configure({ [setting.name]: value })),
    );
    this.#groups = Object.entries(GROUPS).map(([name, heading]) =>
      foldedGroup(heading, this.#rowsOf(name), TOOLS[name](presence)),
    );
    this.#custom = button("Custom board or seed", () => this.#askCustom(), { kind: "small", icon: "pencil" });
    this.#secret = button("Use a secret board", () => this.#configure({ seed: "" }), { kind: "small" });
  }

  /** @param {string} [group] */
  #rowsOf(group) {
    return this.#rows.filter((row) => row.setting.group === group);
  }

  /** @param {View} view */
  update(view) {
    const { room } = view;
    if (!isHost(view) || !modeOf(room).settings) return this.#summarise(room);
    redraw(this.element, "form", () => [
      fields(this.#rowsOf()),
      h("div", { class: "row" }, this.#custom, this.#secret),
      this.#groups.map((group) => group.element),
      this.#problem,
    ]);
    this.#custom.disabled = isRunning(room);
    this.#secret.hidden = !room.next_known || isRunning(room);
    for (const row of this.#rows) row.update(room);
    for (const { element, rows, tools, inUse } of this.#groups) {
      tools.update(view);
      element.hidden = rows.every((row) => row.element.hidden);
      const changed = rows.filter((row) => isWorthSaying(row.setting, room)).length;
      setText(inUse, changed ? `${changed} set` : "");
    }
  }

  /** @param {Room} room */
  #summarise(room) {
    const pairs = this.#rows
      .filter(({ setting }) => isWorthSaying(setting, room))
      .map(({ setting }) => [setting.label, setting.text(valueOf(setting, room), room)]);
    redraw(this.element, pairs, () => [
      h("dl", { class: "summary" }, definitions(pairs.map(([label, text]) => [label, h("bdi", {}, text)]))),
      room.spectators === "live" &&
        h(
          "small",
          { class: "muted" },
          "Live watching trusts the racers, who could watch from a private tab.",
        ),
    ]);
  }

  /** @param {Record<string, unknown>} change */
  async #configure(change) {
    this.#problem.textContent = "";
    try {
      await this.#session.link.request({ t: "configure", ...change });
      const preset = this.#session.view?.room.preset;
      if (change.board && preset) save("race_board", preset);
    } catch (error) {
      this.#problem.textContent = asRefusal(error).message;
      this.#problem.scrollIntoView({ block: "nearest" });
      for (const row of this.#rows) row.refused();
      if (this.#session.view) this.update(this.#session.view);
    }
  }

  #askCustom() {
    const room = this.#session.view?.room;
    if (room)
      askCustomBoard(room, "Use it", (choice) => this.#session.link.request({ t: "configure", ...choice }));
  }
}

/** @param {Row[]} rows */
const fields = (rows) => h("div", { class: "fields" }, ...rows.map((row) => row.element));

/**
 * @param {string} heading
 * @param {Row[]} rows
 * @param {import("./tools.js").Tools} tools
 */
function foldedGroup(heading, rows, tools) {
  const inUse = h("span", { class: "tag accent" });
  const summary = h("summary", {}, heading, " ", inUse);
  const body = h("div", { class: "stack" }, fields(rows), tools.element);
  return { element: h("details", { class: "setting-group" }, summary, body), rows, tools, inUse };
}
