// Shows one page at a time in <main>, and follows links between pages without a reload.

import { closeDialogs } from "./dialog.js";
import { fill, h } from "./dom.js";
import { Refusal } from "./refusal.js";
import { failure, loading } from "./states.js";

/**
 * @typedef {object} Visit
 * @property {HTMLElement} root The page's own element, to fill.
 * @property {string} id What the route's `*` matched.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the visitor leaves. Tie every timer, listener and socket to it.
 *
 * @typedef {object} Page
 * @property {(visit: Visit) => void | Promise<void>} show What it throws is shown as the page's error.
 * @property {string} title
 * @property {string[]} [styles] Stylesheets, by their path in this folder tree.
 */

const basePath = new URL(document.baseURI).pathname;

/** @type {Record<string, () => Promise<Page>>} */
let routes = {};
let visit = new AbortController();
let shownAddress = "";
/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();

/** @param {typeof routes} table */
export function startRouter(table) {
  routes = table;
  addEventListener("popstate", () => address() !== shownAddress && showPage());
  // A page that the browser kept for its back button has lost its socket.
  addEventListener("pagehide", () => visit.abort());
  addEventListener("pageshow", (event) => event.persisted && showPage());
  document.addEventListener("click", followLink);
  showPage();
}

/**
 * @param {string} path Relative to the base path.
 * @param {{replace?: boolean}} [options]
 */
export function navigate(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", new URL(path, document.baseURI));
  scrollTo(0, 0);
  document.querySelector("main")?.focus({ preventScroll: true });
  showPage();
}

/**
 * Fetch a page's scripts and styles ahead of need.
 * @param {string} pattern Its key in the route table.
 */
export async function preload(pattern) {
  try {
    const { styles = [] } = await routes[pattern]();
    await Promise.all(styles.map(async (path) => (await fetch(`static/${path}`)).blob()));
  } catch {
    // Showing the page tries again, and says so if it fails too.
  }
}

/** @param {string} title */
export function setTitle(title) {
  const whole = title ? `${title} · Minerace` : "Minerace";
  if (document.title !== whole) document.title = whole;
}

const address = () => location.pathname + location.search;

/** @param {string} pathname */
function match(pathname) {
  const [first, id, ...rest] = pathname.slice(basePath.length).replace(/\/$/, "").split("/");
  const pattern = id ? `${first}/*` : first;
  return Object.hasOwn(routes, pattern) && !rest.length ? { load: routes[pattern], id: id ?? "" } : null;
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const modified = event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.target || link.hash) return;
  if (!link.href.startsWith(document.baseURI) || !match(link.pathname)) return;
  event.preventDefault();
  navigate(link.href, { replace: link.href === location.href });
}

async function showPage() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  shownAddress = address();
  const root = h("div", { class: "page" }, loading());
  document.querySelector("main")?.replaceChildren(root);
  closeDialogs();
  for (const link of document.querySelectorAll("a")) {
    link.ariaCurrent = link.pathname === location.pathname ? "page" : null;
  }
  try {
    const route = match(location.pathname);
    if (!route) throw new Refusal("not_found", "There is no page at this address.");
    const page = await route.load().catch(unreachable);
    await Promise.all((page.styles ?? []).map(loadStylesheet)).catch(unreachable);
    if (signal.aborted) return;
    setTitle(page.title);
    const query = new URLSearchParams(location.search);
    await page.show({ root, id: decodeLeniently(route.id), query, signal });
  } catch (error) {
    if (signal.aborted) return;
    fill(root, failure(error));
    if (!(error instanceof Refusal)) throw error;
  }
}

/**
 * Turn the failure to fetch a script or a stylesheet into a refusal.
 * @param {unknown} cause
 * @returns {never}
 */
export function unreachable(cause) {
  if (cause instanceof SyntaxError) throw cause;
  throw new Refusal("disconnected", "This page could not be loaded. Check your connection.");
}

/** @param {string} text */
function decodeLeniently(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @param {string} path */
function loadStylesheet(path) {
  if (!stylesheets.has(path)) {
    const loaded = new Promise((onload, onerror) => {
      document.head.append(h("link", { rel: "stylesheet", href: `static/${path}`, onload, onerror }));
    });
    loaded.catch(() => stylesheets.delete(path));
    stylesheets.set(path, loaded);
  }
  return stylesheets.get(path);
}
