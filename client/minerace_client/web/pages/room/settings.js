// A race's settings: a form that applies each change at once for the host, and a summary for the rest.

import { button, field, select, toggle } from "../../core/ui/controls.js";
import { fill, h, redraw } from "../../core/dom.js";
import { boardText, plural, remaining } from "../../core/format.js";
import { asRefusal } from "../../core/refusal.js";
import { save } from "../../core/storage.js";
import { modeOf } from "../../net/modes.js";
import { boardOf, isHost, isRunning } from "../../net/view.js";
import { askCustomBoard } from "../../parts/custom-board.js";
import { seriesText } from "../../parts/results/series.js";

/** @import { Preset } from "../../core/api.js" */
/** @import { Room, View } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

/**
 * @typedef {object} Setting
 * @property {string} name Its name on the wire.
 * @property {string} label
 * @property {string} [note]
 * @property {unknown[]} [values] What it offers. Without them it is a switch.
 * @property {(value: any, room: Room) => string} text
 * @property {(room: Room) => unknown} [read] If not simply the room's field.
 * @property {boolean} [anyTime] It may change while a round runs.
 */

const MINUTE_MS = 60_000;
/** @param {boolean} on */
const yesNo = (on) => (on ? "Yes" : "No");
/** @type {(words: Record<string, string>) => Pick<Setting, "values" | "text">} */
const oneOf = (words) => ({ values: Object.keys(words), text: (value) => words[value] ?? value });

/**
 * @param {Preset[]} presets
 * @returns {Setting[]}
 */
const settingsFor = (presets) => [
  {
    name: "board",
    label: "Board",
    values: presets.map((preset) => preset.name),
    text: (name, room) => boardText(presets.find((preset) => preset.name === name) ?? room),
    read: boardOf,
  },
  {
    name: "series",
    label: "Series",
    values: [
      { kind: "none" },
      ...[2, 3, 5, 10].map((target) => ({ kind: "wins", target })),
      ...[3, 5, 10].map((target) => ({ kind: "points", target })),
    ],
    text: (series) => (series.kind === "none" ? "Single rounds" : seriesText(series)),
    read: ({ series }) => (series ? { kind: series.kind, target: series.target } : { kind: "none" }),
  },
  {
    name: "on_mine",
    label: "Hitting a mine",
    ...oneOf({ out: "Puts you out", freeze: "Freezes you for 10 s" }),
  },
  {
    name: "spectators",
    label: "Watchers see",
    note: "Live trusts the racers, who could watch from a private tab.",
    ...oneOf({ live: "Live: every board", fair: "Fair: what all have opened", off: "Off: nothing" }),
  },
  {
    name: "countdown_ms",
    label: "Countdown",
    values: [0, 3000, 5000, 10_000],
    text: (ms) => (ms ? plural(ms / 1000, "second") : "None"),
  },
  {
    name: "time_limit_ms",
    label: "Time limit",
    values: [1, 2, 5, 10, 15, 30, 60].map((minutes) => minutes * MINUTE_MS),
    text: (ms) => (ms % MINUTE_MS ? remaining(ms) : plural(ms / MINUTE_MS, "minute")),
  },
  { name: "no_guess", label: "No guessing", note: "Logic alone clears the board.", text: yesNo },
  { name: "listed", label: "Listed", note: "Shown among the live games.", text: yesNo, anyTime: true },
  { name: "locked", label: "Locked", note: "The invite seats nobody new.", text: yesNo, anyTime: true },
];

export class Settings {
  element = h("div", { class: "stack" });
  #problem = h("p", { class: "problem", role: "alert" });
  #session;
  #rows;
  #custom;
  #secret;

  /**
   * @param {Session} session
   * @param {Preset[]} presets
   */
  constructor(session, presets) {
    this.#session = session;
    this.#rows = settingsFor(presets).map((setting) => {
      const change = (/** @type {unknown} */ value) => this.#configure({ [setting.name]: value });
      const control = setting.values
        ? select([], "", (json) => change(JSON.parse(json)))
        : toggle(false, change);
      return { setting, control, element: field(setting.label, control, setting.note), shown: "" };
    });
    this.#custom = button("Custom board or seed", () => this.#askCustom(), { kind: "small", icon: "pencil" });
    this.#secret = button("Use a secret board", () => this.#configure({ seed: "" }), { kind: "small" });
  }

  /** @param {View} view */
  update(view) {
    const { room } = view;
    if (!isHost(view) || !modeOf(room).settings) return this.#summarise(room);
    redraw(this.element, "form", () => [
      h(
        "div",
        { class: "fields" },
        this.#rows.map((row) => row.element),
      ),
      h("div", { class: "row" }, this.#custom, this.#secret),
      this.#problem,
    ]);
    this.#custom.disabled = isRunning(room);
    this.#secret.hidden = !room.next_known || isRunning(room);
    for (const row of this.#rows) {
      const { setting, control } = row;
      const value = valueOf(setting, room);
      const json = JSON.stringify(value);
      control.disabled = isRunning(room) && !setting.anyTime;
      // Leave a control alone until its own setting changes: the host may have its list open.
      if (json === row.shown) continue;
      row.shown = json;
      if (control instanceof HTMLInputElement) control.checked = Boolean(value);
      else fill(control, options(setting, json, room));
    }
  }

  /** @param {Room} room */
  #summarise(room) {
    const pairs = this.#rows.map(({ setting }) => [
      setting.label,
      setting.text(valueOf(setting, room), room),
    ]);
    redraw(this.element, pairs, () => [
      h(
        "dl",
        { class: "summary" },
        pairs.map(([label, text]) => h("div", {}, h("dt", {}, label), h("dd", {}, text))),
      ),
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
      for (const row of this.#rows) row.shown = "";
      if (this.#session.view) this.update(this.#session.view);
    }
  }

  #askCustom() {
    const room = this.#session.view?.room;
    if (room)
      askCustomBoard(room, "Use it", (choice) => this.#session.link.request({ t: "configure", ...choice }));
  }
}

/** @type {(setting: Setting, room: Room) => unknown} */
const valueOf = (setting, room) =>
  setting.read ? setting.read(room) : room[/** @type {keyof Room} */ (setting.name)];

/**
 * The values on offer, and the room's own if it is none of them.
 * @param {Setting} setting
 * @param {string} chosen As JSON.
 * @param {Room} room
 */
function options(setting, chosen, room) {
  const values = new Set([...(setting.values ?? []).map((value) => JSON.stringify(value)), chosen]);
  return [...values].map((value) =>
    h("option", { value, selected: value === chosen }, setting.text(JSON.parse(value), room)),
  );
}
