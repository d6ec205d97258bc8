// The server's HTTP API, and the password that a private server asks for.

import { field } from "./ui/controls.js";
import { ask } from "./ui/dialog.js";
import { h } from "./dom.js";
import { Refusal } from "./refusal.js";
import { fetchFromServer, unreachableText } from "./site/server.js";

/** @import { Size } from "../net/protocol.js" */
/** @typedef {Size & {name: string, also_called?: string | null}} Preset */
/** @typedef {{version: string, presets: Preset[], share_url: string | null}} Info */

/**
 * Fetch JSON, or throw a `Refusal`.
 * @param {string} path Under `api/`.
 * @param {AbortSignal} [signal]
 * @param {ArrayBuffer} [upload] A file to post.
 * @returns {Promise<any>}
 */
export async function api(path, signal, upload) {
  const options = { signal, method: upload ? "POST" : "GET", body: upload };
  let response = await send(path, options);
  if (response.status === 401) {
    await logIn();
    response = await send(path, options);
  }
  return read(response);
}

/** @type {Promise<Info> | null} */
let knownInfo = null;

/** @returns {Promise<Info>} */
export function serverInfo() {
  return (knownInfo ??= api("info").catch((error) => {
    knownInfo = null;
    throw error;
  }));
}

/** @type {Promise<void> | null} */
let login = null;

/** Ask for the password, once for all who wait on it. The cookie that it earns covers the socket too. */
export function logIn() {
  return (login ??= askPassword().finally(() => (login = null)));
}

async function askPassword() {
  const input = h("input", { type: "password", autocomplete: "current-password" });
  async function submit() {
    const response = await sendPassword(input.value);
    if (response.status === 401) throw new Refusal("not_allowed", "That is not the password.");
    if (!response.ok) await read(response);
    if ((await send("info", {})).status === 401) {
      throw new Refusal(
        "not_allowed",
        "That is the password, but this browser blocks the cookie that proves it. Allow cookies for this site.",
      );
    }
  }
  const question = { title: "This server is private", action: "Enter", submit };
  if (!(await ask(question, field("Password", input, "Ask whoever runs the server.")))) {
    throw new Refusal("not_allowed", "This server needs its password.", "password");
  }
}

/** @param {string} password */
async function sendPassword(password) {
  // Not in `Authorization`, which a proxy's own login may be using, unless an older node knows no other way.
  const headers = { "Content-Type": "application/json" };
  const response = await send("login", { method: "POST", headers, body: JSON.stringify({ password }) });
  if (response.status !== 405) return response;
  return send("login", { headers: { Authorization: `Bearer ${encodeURIComponent(password)}` } });
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
function send(path, options) {
  return fetchFromServer(`api/${path}`, options).catch(() => {
    const reason = options.signal?.aborted ? "page_left" : undefined;
    throw new Refusal("disconnected", unreachableText(), reason);
  });
}

/** @param {Response} response */
async function read(response) {
  // A proxy in front of a stopped server answers with a page of its own.
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  throw new Refusal(body?.error ?? "unavailable", body?.message ?? "The server is not answering.");
}
