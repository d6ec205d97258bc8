// Shows one page at a time in <main>, and follows links between pages without a reload.

import { decodeLeniently, tidyAddress } from "./site/address.js";
import { closeDialogs } from "./ui/dialog.js";
import { fill, h, setAttribute } from "./dom.js";
import { Refusal } from "./refusal.js";
import { isOutdated } from "./site/server.js";
import { failure, loading } from "./ui/states.js";
import { historyState, storageWorks } from "./storage.js";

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
const SERVER_NAME = document.title;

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
  history[replace ? "replaceState" : "pushState"](historyState(), "", new URL(path, document.baseURI));
  scrollTo(0, 0);
  document.querySelector("main")?.focus({ preventScroll: true });
  showPage();
}

/**
 * Change the address of the page on show, so that a reload or a copied link comes back to what it shows now.
 * @param {string} path Relative to the base path.
 */
export function replaceAddress(path) {
  history.replaceState(historyState(), "", new URL(path, document.baseURI));
  shownAddress = address();
}

/**
 * Fetch a page's scripts and styles ahead of need.
 * @param {string} pattern Its key in the route table.
 */
export async function preload(pattern) {
  try {
    const { styles = [] } = await routes[pattern]();
    await Promise.all(styles.map(async (path) => (await fetch(fileUrl(path))).blob()));
  } catch {
    // Showing the page tries again, and says so if it fails too.
  }
}

/** @param {string} title */
export function setTitle(title) {
  const whole = title ? `${title} · ${SERVER_NAME}` : SERVER_NAME;
  if (document.title !== whole) document.title = whole;
}

const address = () => location.pathname + location.search;

/** @param {string} path In this version's folder tree. */
const fileUrl = (path) => new URL(`../${path}`, import.meta.url).href;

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
  // Left to the browser, the link brings the new version with it.
  if (isOutdated() && storageWorks()) return;
  event.preventDefault();
  navigate(link.href, { replace: link.href === location.href });
}

async function showPage() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const meant = basePath + tidyAddress(location.pathname.slice(basePath.length), location.search);
  if (meant !== address()) history.replaceState(history.state, "", meant + location.hash);
  shownAddress = address();
  const root = h("div", { class: "page" }, loading());
  document.querySelector("main")?.replaceChildren(root);
  closeDialogs();
  for (const link of document.querySelectorAll("a")) {
    setAttribute(link, "aria-current", link.pathname === location.pathname ? "page" : null);
  }
  try {
    const route = match(location.pathname);
    if (!route) throw new Refusal("not_found", "There is no page at this address.");
    const page = await loadPage(route.load, signal);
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
 * @param {() => Promise<Page>} load
 * @param {AbortSignal} signal
 * @returns {Promise<Page>}
 */
async function loadPage(load, signal) {
  try {
    const page = await load();
    await Promise.all((page.styles ?? []).map(loadStylesheet));
    return page;
  } catch (error) {
    if (error instanceof SyntaxError || signal.aborted) throw error;
    const module = await import(new URL("static/repair.js", document.baseURI).href).catch(() => null);
    // The page is about to be reloaded, so there is nothing more to show.
    if (await module?.repair(signal)) return new Promise(() => {});
    throw new Refusal("disconnected", "This page could not be loaded. Check your connection.");
  }
}

/** @param {string} path */
function loadStylesheet(path) {
  if (!stylesheets.has(path)) {
    const loaded = new Promise((onload, onerror) => {
      const href = fileUrl(path);
      document.head.append(h("link", { rel: "stylesheet", href, "data-page": true, onload, onerror }));
    });
    loaded.catch(() => stylesheets.delete(path));
    stylesheets.set(path, loaded);
  }
  return stylesheets.get(path);
}
