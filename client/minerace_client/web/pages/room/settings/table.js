// Every setting that a room's host can change, and how each is put into words. A new one is a row here.

import { boardText, plural, spanText } from "../../../core/format.js";
import { modeOf } from "../../../net/modes.js";
import { boardOf } from "../../../net/view.js";
import { seriesText } from "../../../parts/results/series.js";

/** @import { Preset } from "../../../core/api.js" */
/** @import { Room } from "../../../net/protocol.js" */

/**
 * @typedef {object} Setting
 * @property {string} name Its name on the wire. A room without that field does not offer it.
 * @property {string} label
 * @property {string} [note]
 * @property {unknown[]} [values] What it offers. Without them it is a switch.
 * @property {number} [maxLength] It is typed instead.
 * @property {(value: any, room: Room) => string} text
 * @property {(room: Room) => unknown} [read] If not simply the room's field.
 * @property {(room: Room) => boolean} [when] Whether it means anything in this room as it stands.
 * @property {(room: Room) => boolean} [idle] It waits for another setting, so it is greyed out and unmentioned.
 * @property {boolean} [anyTime] It may change while a round runs.
 * @property {keyof typeof GROUPS} [group] It is folded away under this heading.
 * @property {unknown} [usual] A folded setting is mentioned to nobody while it has this value.
 */

export const GROUPS = { mixed: "For a mixed group", event: "For an event" };

const MINUTE_MS = 60_000;
/** @type {Record<string, string>} */
const MINES = { out: "Puts you out", freeze: "Freezes you for 10 s" };
/** @type {Record<string, string>} */
const SHARED_MINES = { out: "Ends the board for all on it", freeze: "Freezes only you, for 10 s" };
/** @param {Room} room */
const hasRivals = (room) => !modeOf(room).oneBoard;
/** @param {boolean} on */
const yesNo = (on) => (on ? "Yes" : "No");
/** @type {(words: Record<string, string>) => Pick<Setting, "values" | "text">} */
const oneOf = (words) => ({ values: Object.keys(words), text: (value) => words[value] ?? value });

/**
 * @param {Preset[]} presets
 * @returns {Setting[]}
 */
export const settingsFor = (presets) => [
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
    when: (room) => !room.match && hasRivals(room),
  },
  {
    name: "on_mine",
    label: "Hitting a mine",
    values: ["out", "freeze"],
    text: (value, room) => (modeOf(room).shared ? SHARED_MINES : MINES)[value] ?? value,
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
    text: (ms) => (ms ? spanText(ms) : "None"),
  },
  {
    name: "time_limit_ms",
    label: "Time limit",
    values: [1, 2, 5, 10, 15, 30, 60, 120].map((minutes) => minutes * MINUTE_MS),
    text: spanText,
  },
  { name: "no_guess", label: "No guessing", note: "Logic alone clears the board.", text: yesNo },
  { name: "listed", label: "Listed", note: "Shown among the live games.", text: yesNo, anyTime: true },
  { name: "locked", label: "Locked", note: "The invite seats nobody new.", text: yesNo, anyTime: true },
  {
    name: "teams",
    label: "Teams",
    note: "Each team shares one board. Such times are unranked.",
    values: [0, 2, 3, 4, 5, 6, 7, 8],
    text: (count) => (count ? plural(count, "team") : "None: a board each"),
    when: (room) => modeOf(room).teamSetting,
    group: "mixed",
    usual: 0,
  },
  {
    name: "handicaps",
    label: "Head starts",
    note: "A faster racer’s board opens later. Such rounds are unranked.",
    ...oneOf({ off: "Set by the host", auto: "Automatic, from earlier rounds" }),
    when: (room) => !modeOf(room).shared,
    group: "mixed",
    usual: "off",
  },
  {
    name: "title",
    label: "Title",
    note: "A room with a title keeps its link for 90 days after its last use.",
    maxLength: 60,
    text: (title) => title,
    read: ({ title }) => (title === null ? "" : title),
    group: "event",
    usual: "",
  },
  {
    name: "cutoff_ms",
    label: "After the first clear",
    note: "How long the others have to finish.",
    values: [10_000, 30_000, ...[1, 2, 3, 5, 0].map((minutes) => minutes * MINUTE_MS)],
    text: (ms) => (ms ? `${spanText(ms)} more` : "Until the time limit"),
    when: hasRivals,
    group: "event",
    usual: MINUTE_MS,
  },
  {
    name: "auto_start_ms",
    label: "Next round starts",
    note: "Needs a series, whose first round the host starts.",
    idle: (room) => !room.series,
    values: [0, 5000, 10_000, 20_000, 30_000, MINUTE_MS, 2 * MINUTE_MS],
    text: (ms) => (ms ? `By itself, after ${spanText(ms)}` : "When the host says"),
    when: hasRivals,
    group: "event",
    usual: 0,
  },
];

/** @type {(setting: Setting, room: Room) => unknown} */
export const valueOf = (setting, room) =>
  setting.read ? setting.read(room) : room[/** @type {keyof Room} */ (setting.name)];

/** @type {(setting: Setting, room: Room) => boolean} */
export const isOffered = (setting, room) =>
  valueOf(setting, room) !== undefined && (setting.when?.(room) ?? true);

/** @type {(setting: Setting, room: Room) => boolean} */
export const isWorthSaying = (setting, room) =>
  isOffered(setting, room) &&
  !setting.idle?.(room) &&
  (!setting.group || valueOf(setting, room) !== setting.usual);
