// Shows the page that the address names. All of a page's state is in its address.

import { element, tag, update } from "./dom.js";

const RETRY_MS = 3000;
const PAGING = ["offset", "before", "after"];
/** Back undoes a change of these, but not each letter typed or each step chosen. */
const REMEMBERED = [...PAGING, "project", "status", "state", "order", "days", "cause"];

/** @type {{routes: Record<string, Page>, inHash: boolean, frame(body: Child): Child}} */
let site;
/** @type {(error: Error) => Child} */
let explain;
let drawings = 0;
let timer = 0;
/** @type {{path: string, page: string, view: View} | undefined} */
let shown;
const root = tag("div");

/** The path, without a leading slash, and the query. */
export function here() {
  const base = new URL(document.baseURI).pathname;
  const [path, search] = site.inHash ? location.hash.replace(/^#\/?/, "").split("?")
    : [location.pathname.slice(base.length), location.search];
  return { path, query: Object.fromEntries(new URLSearchParams(search)) };
}

/**
 * @param {string} path
 * @param {Query} query Empty values are left out.
 */
export function withQuery(path, query = {}) {
  const pairs = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const search = new URLSearchParams(pairs.map(([name, value]) => [name, String(value)]));
  return search.size > 0 ? `${path}?${search}` : path;
}

/**
 * The chosen project stays in every address.
 * @param {string} path
 * @param {Query} [query]
 */
export const href = (path, query) =>
  (site.inHash ? "#/" : "./") + withQuery(path, { project: here().query.project, ...query });

/**
 * This page, with some of its query changed.
 * @param {Query} changes
 */
export const hrefWith = (changes) => href(here().path, { ...here().query, ...changes });

/** @param {Query} changes */
export const correctAddress = (changes) => history.replaceState(null, "", hrefWith(changes));

/**
 * @param {string} address
 * @param {string[]} names The parameters that count.
 */
function placeOf(address, names) {
  const [path, search] = new URL(address, document.baseURI).href.split("?");
  return [path, ...names.map((name) => new URLSearchParams(search).get(name))].join(" ");
}

/** @param {string} address */
export function go(address) {
  const stays = placeOf(address, REMEMBERED) === placeOf(location.href, REMEMBERED);
  history[stays ? "replaceState" : "pushState"](null, "", address);
  return draw();
}

/** @param {string} path */
function findPage(path) {
  for (const [pattern, page] of Object.entries(site.routes)) {
    const match = new RegExp(`^${pattern.replaceAll("*", "([^/]+)")}$`).exec(path);
    if (match) return { page, names: match.slice(1) };
  }
  throw new Error("there is no such page");
}

/** @returns {Promise<View>} */
async function load() {
  const { path, query } = here();
  try {
    const { page, names } = findPage(path);
    return await page(names, query);
  } catch (caught) {
    const error = /** @type {Error} */ (caught);
    if (error.name === "Unauthenticated" && site.routes["sign-in"]) return site.routes["sign-in"]([], query);
    if (error.name !== "Unreachable") return { title: "Error", body: explain(error) };
    const body = [element("p.banner.tone-flaky", { role: "status" }, error.message)];
    return { title: shown?.view.title ?? "Error", body, refreshMs: RETRY_MS };
  }
}

export async function draw() {
  const mine = ++drawings;
  clearTimeout(timer);
  const view = await load();
  if (mine !== drawings) return;
  const { path } = here();
  const page = placeOf(location.href, PAGING);
  const moved = shown !== undefined && shown.path !== path;
  if (moved) root.querySelector("main")?.replaceChildren();
  update(root, tag("div", site.frame(view.body)));
  document.title = `${view.title} · agent-qa`;
  if (moved) {
    scrollTo(0, 0);
    root.querySelector("main")?.focus({ preventScroll: true });
  } else if (shown && shown.page !== page) {
    const list = root.querySelector(".section:has(.pager)");
    if (list) list.scrollIntoView();
    else scrollTo(0, 0);
  }
  shown = { path, page, view };
  view.shown?.();
  if (view.refreshMs && !document.hidden) timer = setTimeout(draw, view.refreshMs);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  const address = link?.getAttribute("href");
  if (!address || !/^[.#]\//.test(address) || event.ctrlKey || event.metaKey || event.shiftKey) {
    return;
  }
  event.preventDefault();
  go(address);
}

/**
 * @param {typeof site} given
 * @param {typeof explain} explainError
 */
export function start(given, explainError) {
  [site, explain] = [given, explainError];
  document.body.append(root);
  document.addEventListener("click", followLink);
  document.addEventListener("visibilitychange", () => shown?.view.refreshMs && draw());
  addEventListener("popstate", draw);
  draw();
}
