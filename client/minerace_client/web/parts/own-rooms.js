// The rooms in which this browser has had a seat, for the home page to lead back to.

import { load, save } from "../core/storage.js";

const KEPT = 10;

export const rememberedRooms = () => load("rooms") ?? [];

/** @param {string} id */
export function rememberRoom(id) {
  save("rooms", [id, ...rememberedRooms().filter((other) => other !== id)].slice(0, KEPT));
}

/** @param {string[]} ids */
export function forgetRooms(ids) {
  save(
    "rooms",
    rememberedRooms().filter((id) => !ids.includes(id)),
  );
}
