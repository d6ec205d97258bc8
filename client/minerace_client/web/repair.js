// Gets a page going when one of its files did not arrive. A node has only its own version's files, so
// that happens after an upgrade, and to every other file while nodes of two versions answer in turn.
// This file is fetched without a version and imports nothing, so that any node can give it.

const TRIES_PER_FILE = 12;
const MOST_RELOADS = { count: 3, withinMs: 5 * 60_000 };
const FILE_NAMES = /"([\w./-]+\.(?:js|css))"/g;

const main = /** @type {HTMLScriptElement} */ (document.querySelector("script[src$='/main.js']")).src;

/**
 * Get this version's files into the browser's cache, if any node still has them, and reload. A browser does
 * not ask twice for a module that has failed.
 * @param {AbortSignal} [signal] The visitor has gone on to a page that works.
 * @returns {Promise<boolean>} False if the server is out of reach, or reloading has not helped.
 */
export async function repair(signal) {
  // The window's name outlasts a reload, even where storage is blocked.
  const reloads = window.name.split(" ").filter((at) => Date.now() - Number(at) < MOST_RELOADS.withinMs);
  if (reloads.length >= MOST_RELOADS.count) return false;
  try {
    const seen = new Set();
    const named = [...document.scripts]
      .map((script) => script.src)
      .concat(styleLinks().map((link) => link.href));
    const others = named.filter((url) => url.startsWith(new URL(".", main).href));
    if (await cache(main, seen)) await Promise.all(others.map((url) => cache(url, seen)));
    // The cache may have answered all that, and a reload with no server would leave the browser's error page.
    if ((await fetch(location.href, { cache: "no-store" })).status >= 500) return false;
  } catch {
    return false;
  }
  if (signal?.aborted) return false;
  window.name = [...reloads, Date.now()].join(" ");
  location.reload();
  return true;
}

/**
 * Fetch a file and all that it names.
 * @param {string} url
 * @param {Set<string>} seen
 * @returns {Promise<boolean>} Whether a node has it.
 */
async function cache(url, seen) {
  if (seen.has(url)) return true;
  seen.add(url);
  for (let tries = 0; tries < TRIES_PER_FILE; tries++) {
    const response = await fetch(url);
    const text = await response.text();
    if (!response.ok) continue;
    // An import is relative to its file, and a page's stylesheet to the root.
    const names = [...text.replace(/\/\*\*[^]*?\*\//g, "").matchAll(FILE_NAMES)].map(([, name]) => name);
    await Promise.all(names.map((name) => cache(new URL(name, name[0] === "." ? url : main).href, seen)));
    return true;
  }
  return false;
}

const styleLinks = () => [...document.querySelectorAll("link")].filter((link) => link.rel === "stylesheet");

/** @param {HTMLLinkElement} link */
function hasRules(link) {
  try {
    return Boolean(link.sheet?.cssRules.length);
  } catch {
    return false;
  }
}

addEventListener("load", async () => {
  const started = document.querySelector("main > .page") && "MessagePack" in window;
  const styled = styleLinks().every((link) => link.dataset.page !== undefined || hasRules(link));
  const tooOld = document.querySelector("#old-browser:not([hidden])");
  if ((started && styled) || tooOld || (await repair())) return;
  document.getElementById("not-loaded")?.removeAttribute("hidden");
});
