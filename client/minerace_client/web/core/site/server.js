// What every HTTP answer tells of the server: that it is there, and which version of these files it has.

import { Emitter } from "../emitter.js";

const PROBE_MS = 8000;

// These files are served from static/VERSION/.
const ownVersion = /\/static\/([^/]+)\/core\/site\/[^/]+$/.exec(import.meta.url)?.[1];
let servedVersion = ownVersion;

/** Whether the node that last answered has another version of the client. */
export const isOutdated = () => Boolean(ownVersion) && servedVersion !== ownVersion;

/**
 * @param {string} path Relative to the base path.
 * @param {RequestInit} options
 */
export async function fetchFromServer(path, options) {
  const response = await fetch(new URL(path, document.baseURI), options);
  servedVersion = response.headers.get("Minerace-Client") ?? servedVersion;
  return response;
}

/** Whether the server answers over HTTP. A proxy that keeps `healthz` to itself counts as an answer. */
export async function serverAnswers() {
  const asking = new AbortController();
  const timer = setTimeout(() => asking.abort(), PROBE_MS);
  try {
    return (await fetchFromServer("healthz", { cache: "no-store", signal: asking.signal })).status < 500;
  } catch {
    return false;
  } finally {
    clearTimeout(timer);
  }
}

/** Why the server keeps this page waiting, as a sentence. Empty while no cause is known. */
export const trouble = {
  cause: "",
  changed: new Emitter(),
  /** @param {string} cause */
  report(cause) {
    this.cause = cause;
    this.changed.emit(undefined);
  },
};

export const unreachableText = () =>
  navigator.onLine
    ? "The server cannot be reached. It may be restarting, or your connection may be down."
    : "The server cannot be reached, since this device is offline.";
