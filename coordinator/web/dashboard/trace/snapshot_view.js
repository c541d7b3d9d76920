// A snapshot that can be scrolled and inspected. A pane over its frame takes the pointer, so that
// nothing in it is ever clicked.

import { element, tag } from "../dom.js";
import { rowsOf, snapshotFrame } from "./snapshot_frame.js";

const STYLES = ["display", "position", "visibility", "opacity", "z-index", "pointer-events", "color",
  "background-color", "font-size"];
const SCROLL_KEYS = /** @type {Record<string, number>} */ ({ ArrowDown: 60, ArrowUp: -60, PageDown: 500, PageUp: -500 });

/** A file in a sandbox has an origin that it shares with no frame. */
export const canShowSnapshots = () => location.protocol === "file:" || origin !== "null";

/**
 * In the coordinates of the snapshot's window.
 * @param {Element} target
 * @param {HTMLIFrameElement} outermost
 * @returns {Box}
 */
function placeOf(target, outermost) {
  const { x, y, width, height } = target.getBoundingClientRect();
  const frame = target.ownerDocument.defaultView?.frameElement;
  const around = frame && frame !== outermost ? placeOf(frame, outermost) : undefined;
  return { x: x + (around ? around.x + Number(frame?.clientLeft) : 0),
    y: y + (around ? around.y + Number(frame?.clientTop) : 0), width, height };
}

/**
 * @param {Document | ShadowRoot | null | undefined} root
 * @param {number} x
 * @param {number} y
 * @returns {Element | undefined}
 */
function elementAt(root, x, y) {
  const found = root?.elementFromPoint(x, y) ?? undefined;
  if (!found || found.getRootNode() !== root) return undefined;
  const box = found.getBoundingClientRect();
  return elementAt(found.shadowRoot, x, y) ??
    elementAt(/** @type {HTMLIFrameElement} */ (found).contentDocument, x - box.x, y - box.y) ?? found;
}

/**
 * @param {Element | null | undefined} from
 * @param {number} left
 * @param {number} top
 * @returns {boolean} Whether anything moved.
 */
function scrollAround(from, left, top) {
  if (!from) return false;
  const isRoot = from === from.ownerDocument.scrollingElement;
  const before = from.scrollTop + from.scrollLeft;
  if (isRoot || /auto|scroll/.test(getComputedStyle(from).overflow)) from.scrollBy(left, top);
  const up = from.parentElement ?? /** @type {ShadowRoot} */ (from.getRootNode()).host ??
    from.ownerDocument.defaultView?.frameElement;
  return from.scrollTop + from.scrollLeft !== before ||
    (up?.ownerDocument !== document && scrollAround(up, left, top));
}

/** @param {Element} target */
const selectorOf = ({ localName, id, classList }) =>
  localName + (id ? `#${id}` : [...classList].slice(0, 2).map((name) => `.${name}`).join(""));

/**
 * @param {Element} target
 * @param {(other: Element) => void} choose
 */
function details(target, choose) {
  const [, , attributes = {}, state] = rowsOf.get(target) ?? [];
  const style = getComputedStyle(target);
  const path = [target];
  while (path.length < 6 && path[0].parentElement) path.unshift(path[0].parentElement);
  const pairs = (/** @type {string[][]} */ list) =>
    tag("dl.pairs", list.map(([name, value]) => value && [tag("dt", name), tag("dd", tag("code", value))]));
  return [
    tag("div.ancestry", path.map((each) => element("button.quiet",
      { onclick: () => choose(each), "aria-current": each === target }, selectorOf(each)))),
    tag("div.inspector-columns",
      pairs([["Text", target.textContent?.replace(/\s+/g, " ").trim().slice(0, 200) ?? ""],
        ["Value", state?.value ?? ""], ...Object.entries(attributes).map(([name, value]) => [name, value.slice(0, 300) || '""'])]),
      pairs(STYLES.map((name) => [name, style.getPropertyValue(name)]))),
  ];
}

/**
 * @param {Trace} trace
 * @param {Snapshot} snapshot
 * @param {{key: string, title: string, ref?: number, label?: string}} shown `ref` is outlined.
 */
export function snapshotView(trace, snapshot, { key, title, ref, label }) {
  const outline = element("span.outline", { role: "img", "aria-label": label, hidden: true });
  const probe = element("span.probe", { hidden: true });
  const inspector = tag("div.inspector", tag("p.detail", "Point at an element, and click it to inspect it."));
  /** @type {Element | undefined} */
  let target;
  const frame = snapshotFrame(trace, snapshot, (made, [, , , state]) => {
    if (!ref || state?.ref !== ref) return;
    target = made;
    // Not scrollIntoView(), which would scroll the dashboard too.
    const { y, height } = placeOf(made, frame);
    if (y < 0 || y + Math.min(height, 40) > snapshot.height) scrollAround(made.parentElement, 0, y - snapshot.height / 2);
    place(outline, made);
  });
  /** @type {(marker: HTMLElement, marked: Element | undefined) => void} */
  const place = (marker, marked) => {
    marker.hidden = !marked;
    if (!marked) return;
    const { x, y, width, height } = placeOf(marked, frame);
    marker.style.cssText = `left: ${100 * x / snapshot.width}%; top: ${100 * y / snapshot.height}%; ` +
      `width: ${100 * width / snapshot.width}%; height: ${100 * height / snapshot.height}%`;
    marker.dataset.name = `${selectorOf(marked)}  ${Math.round(width)} × ${Math.round(height)}`;
    marker.classList.toggle("near-top", y < 40);
  };
  const under = (/** @type {MouseEvent} */ { offsetX, offsetY }) => {
    const scale = snapshot.width / pane.clientWidth;
    return elementAt(frame.contentDocument, offsetX * scale, offsetY * scale);
  };
  const choose = (/** @type {Element | undefined} */ chosen) => {
    place(probe, chosen);
    if (chosen) inspector.replaceChildren(...details(chosen, choose));
  };
  /** @type {(event: Event, from: Element | null | undefined, left: number, top: number) => void} */
  const scroll = (event, from, left, top) => {
    if (scrollAround(from, left, top)) event.preventDefault();
    place(outline, target);
    place(probe, undefined);
  };
  const pane = element("div.snapshot-pane", {
    tabindex: 0, role: "group", "aria-label": `${title}. The arrow keys scroll it, and Enter inspects the step's element`,
    onmousemove: (event) => place(probe, under(event)),
    onmouseleave: () => place(probe, undefined),
    onclick: (event) => choose(under(event)),
    onwheel: (event) => scroll(event, under(event), event.deltaX, event.deltaY),
    onkeydown: (event) => event.key === "Enter" ? choose(target ?? frame.contentDocument?.body)
      : scroll(event, target ?? frame.contentDocument?.body, 0, SCROLL_KEYS[event.key] ?? 0),
  });
  Object.assign(frame, { title, tabIndex: -1, width: snapshot.width, height: snapshot.height });
  frame.style.colorScheme = snapshot.dark ? "dark" : "light";
  const stage = element("div.picture.snapshot", { style: `--aspect: ${snapshot.width / snapshot.height}` },
    frame, outline, probe, pane);
  new ResizeObserver(() => (frame.style.scale = String(stage.clientWidth / snapshot.width))).observe(stage);
  return element("div.snapshot-view", { "data-own": key }, stage,
    snapshot.incomplete && tag("p.nothing", "The page is larger than a snapshot holds."), inspector);
}
