// Who this browser is. Its storage says so, and a cookie outlasts that: Safari erases storage after a week away.

import { api } from "../core/api.js";
import { Emitter } from "../core/emitter.js";
import { asRefusal } from "../core/refusal.js";
import { fetchFromServer } from "../core/site/server.js";
import { load, save } from "../core/storage.js";

/** @import { Message } from "./protocol.js" */
/** @typedef {{player: string | null, name: string | null, has_recovery: boolean, sign_on: boolean}} Recognised */

/** What the server has said of this browser's player since the page loaded. */
export const lacks = { name: false, key: false, changed: new Emitter() };

/** @param {{name?: boolean, key?: boolean}} facts */
export function noteLacking(facts) {
  Object.assign(lacks, facts);
  lacks.changed.emit(undefined);
}

/** For `hello`. */
export function storedCredentials() {
  const token = load("identity")?.token;
  return token ? { token } : { cookie: true };
}

/** @type {{token: string, answer: Promise<any>} | null} */
let cookie = null;

/**
 * Once for each token. Resolves to the server's answer, or to null: without the cookie, storage still serves.
 * @param {string} token
 */
function setCookie(token) {
  if (cookie?.token === token) return cookie.answer;
  const headers = { "Content-Type": "application/json" };
  const options = { method: "POST", headers, body: JSON.stringify({ token }), keepalive: true };
  const answer = fetchFromServer("api/session", options)
    .then((response) => response.json())
    .catch(() => null)
    .then((body) => {
      if (body?.player) noteLacking({ key: !body.has_recovery });
      else cookie = null;
      return body;
    });
  cookie = { token, answer };
  return answer;
}

/** @param {Message} hello Its answer. */
export function remember({ token, player, name, named, features }) {
  save("identity", { token, player, name });
  noteLacking({ name: named === false });
  if (features?.includes("cookie")) setCookie(token);
}

/**
 * Find out whom the cookie or the sign-on names, without making a player, and bring storage and cookie into step.
 * @param {AbortSignal} signal
 * @returns {Promise<Recognised | null>} Null from an older server.
 */
export async function recognise(signal) {
  await cookie?.answer;
  /** @type {Recognised | null} */
  const found = await api("session", signal).catch((error) => {
    if (asRefusal(error).code === "not_found") return null;
    throw error;
  });
  if (!found) return null;
  const token = load("identity")?.token ?? "";
  if (found.sign_on || !token) {
    save("identity", found.player && found.name ? { token, player: found.player, name: found.name } : null);
    return found;
  }
  if (found.player === load("identity")?.player) return found;
  cookie = null;
  const answer = await setCookie(token);
  if (answer?.error === "unknown_token") save("identity", null);
  return answer?.player ? answer : found;
}
