// Remembers the toasts and alerts that were drawn since the last action, for after they have gone.

const MOST_MESSAGES = 50;
const LONGEST_MESSAGE = 400;
// At most this many elements are inspected in each frame, however busy the page is.
const MOST_INSPECTED = 30;
// A message gets this long to slide or fade in.
const ARRIVAL_MS = 1200;
// These are messages wherever they are. The others may also be a status, a count or a list.
const ALERTS =
  "[role=alert], [aria-live=assertive], [class*=toast i], [class*=snack i], [id*=toast i]";
const NOTICES = "[role=status], [aria-live=polite], output, [class*=alert i], [class*=flash i], " +
  "[class*=notif i], [class*=notice i], [class*=error i], [id*=error i], .text-danger, " +
  ".invalid-feedback";
const MARKED = `${ALERTS}, ${NOTICES}`;
const NOT_MESSAGES = "dialog, [role=dialog], [role=menu], [role=listbox], [role=tooltip], nav";
const ITEMS = "li, tr, article, [role=listitem], [role=row], [role=log], [role=feed]";
const PROGRESS = new RegExp("(\\.\\.\\.|…|\\d%)$|^(please wait|one moment|(load|sav|send|" +
  "submitt|process|upload|download|search|updat|delet|creat|connect|sync|work|fetch|check|" +
  "redirect|sign|logg)ing)\\b", "i");
const FAILURE = /fail|error|cannot|could ?n|unable/i;
const SUCCESS = /succe|complete|done|finished/i;
const EMPTY_STATE = /^(there (are|is) |you have )?(no|nothing|0)\b|\b(is empty|yet)\W*$/i;

/**
 * @typedef {object} Message
 * @property {Row} row
 * @property {string[]} runs
 * @property {Element} [region] What showed it, unless it is an alert, a toast or a failure.
 * @property {string} [path] Of the view that it was part of, unless it floated over it.
 * @property {() => boolean} [gaveWay] Whether it only stood in for content that has come since.
 */

/** @type {Map<string, Message>} By text. */
const messages = new Map();
/** @type {Map<Element, number>} What has changed, and until when it may come into sight. */
const arrivals = new Map();
let textsAtLastLook = textsOnDemand([]);
let textsBeforeAction = textsAtLastLook;

/** @param {Row[]} rows */
function runsIn(rows) {
  return rows.filter((row) => row[COLUMN.role] === "text" && !row[COLUMN.flags])
    .map((row) => String(row[COLUMN.name]).trim()).filter(Boolean);
}

/**
 * Most looks never need the set, which takes time to build for a large page.
 * @param {Row[]} rows
 */
function textsOnDemand(rows) {
  /** @type {Set<string> | undefined} */
  let set;
  return () => (set ??= new Set(runsIn(rows)));
}

/** @param {Element} element */
function isShortEnough(element) {
  return !isWholePage(element) && element.childElementCount < 30 &&
    (element.textContent ?? "").replace(/\s+/g, " ").length <= LONGEST_MESSAGE;
}

/**
 * The element and those of its ancestors that could be one message, or a stack of them.
 * @param {Element} element
 */
function boxesAround(element) {
  const boxes = [element];
  for (let up = parentOf(element); up && boxes.length < 8 && !isWholePage(up); up = parentOf(up)) {
    if (up.getBoundingClientRect().height > innerHeight / 2 &&
      getComputedStyle(up).position !== "fixed") {
      break;
    }
    boxes.push(up);
  }
  return boxes;
}

/**
 * A bar or a panel is fixed like a toast, but had words before.
 * @param {Element} holder
 */
function isNew(holder) {
  return holder.getBoundingClientRect().height < innerHeight / 2 &&
    !runsIn(surveyElement(holder)).some((run) => textsBeforeAction().has(run));
}

/** @param {Element} box */
function floatsOverPage(box) {
  const { position } = getComputedStyle(box);
  return position === "fixed" || (position === "absolute" && box.parentElement === document.body);
}

/**
 * @param {Element} element
 * @param {Element[]} boxes
 * @returns {Pick<Message, "region" | "path"> | undefined} Nothing if it is no message.
 */
function classifyMessage(element, boxes) {
  const alert = boxes.find((box) => box.matches(ALERTS));
  const notice = boxes.find((box) => box.matches(NOTICES));
  const holder = element.closest(NOT_MESSAGES) ? undefined
    : boxes.find(floatsOverPage);
  if (alert) return holder ? {} : { path: location.pathname };
  if (holder && isShortEnough(holder) && !holder.querySelector(FIELDS) &&
      (notice || isNew(holder))) {
    return { region: element };
  }
  const item = element.closest(ITEMS) ?? element.querySelector(ITEMS);
  return notice && !(item && notice.contains(item)) ? { region: notice, path: location.pathname }
    : undefined;
}

/**
 * One row for the whole message, with the role, classes and colours of the boxes that make it up.
 * @param {Element[]} boxes
 * @param {Row[]} rows
 * @returns {Row}
 */
function summarize(boxes, rows) {
  const words = boxes[0].textContent?.trim();
  const marked = boxes.find((box) => box.matches(MARKED));
  const parts = [...boxes, ...boxes[0].querySelectorAll("*")].filter((box) =>
    box === marked || box.textContent?.trim() === words || box.matches("[role=alert]"));
  const main = parts.find((part) => part.matches("[role=alert]")) ??
    parts.find((part) => part.matches("[role=status]")) ?? boxes[0];
  const text = rows.map((row) => {
    const flags = String(row[COLUMN.flags]);
    if (row[COLUMN.role] === "text") return flags ? "" : row[COLUMN.name];
    return flags.includes("b") ? " " : "";
  }).join("").replace(/\s+/g, " ").trim();
  const row = rows[0].slice(0, COLUMN.attributes);
  row[COLUMN.role] = main.matches("[role=alert]") ? "alert" : "status";
  row[COLUMN.name] = text;
  row[COLUMN.ink] = rows.find((each) => each[COLUMN.ink])?.[COLUMN.ink] ?? 0;
  row[COLUMN.fill] = rows.find((each) => each[COLUMN.fill])?.[COLUMN.fill] ??
    parts.map((part) => packColour(getComputedStyle(part).backgroundColor)).find(Boolean) ?? 0;
  row.push("tag", main.localName, "class", parts.flatMap((part) => [...part.classList]).join(" "));
  for (const part of new Set([main, ...parts])) {
    addAttributes(row, part, part.getAttributeNames().filter((name) =>
      name !== "class" && (part === main || name.startsWith("data-"))));
  }
  return row;
}

/**
 * An alert that reads like an empty state was one, if other words take its place.
 * @param {Element[]} boxes
 */
function watchPlaceOf(boxes) {
  const words = boxes[0].textContent?.trim() ?? "";
  const place = parentOf(boxes.findLast((box) => box.matches(ALERTS)) ?? boxes[0]);
  const rest = () => place?.textContent?.replace(words, "").trim();
  const before = rest();
  return () => !place?.isConnected || rest() !== before;
}

/**
 * @param {Element} element
 * @returns {boolean} Whether it may be a message that has yet to come into sight.
 */
function noteMessage(element) {
  const boxes = boxesAround(element);
  const kind = isShortEnough(element) && classifyMessage(element, boxes);
  if (!kind) return false;
  const rows = surveyElement(element);
  const runs = runsIn(rows);
  if (runs.length === 0) return Boolean(element.textContent?.trim());
  const row = summarize(boxes, rows);
  const text = String(row[COLUMN.name]);
  const isFailure = FAILURE.test(text) && !EMPTY_STATE.test(text);
  const isProgress = PROGRESS.test(text) && !isFailure && !SUCCESS.test(text);
  const mayBeEmptyState = kind.path && EMPTY_STATE.test(text);
  const wasThere = runs.every((run) => textsBeforeAction().has(run));
  if (messages.size >= MOST_MESSAGES || isProgress || wasThere ||
      (mayBeEmptyState && kind.region)) {
    return false;
  }
  messages.set(text, { row, runs, path: kind.path, region: isFailure ? undefined : kind.region,
    gaveWay: mayBeEmptyState ? watchPlaceOf(boxes) : undefined });
  return false;
}

/**
 * @param {Element} changed
 * @returns {boolean} As noteMessage().
 */
function noteMessagesIn(changed) {
  if (!changed.isConnected) return false;
  // Part of a line is not what was shown: "paid" may stand in "Not paid".
  let line = changed;
  for (let up; getComputedStyle(line).display === "inline" && !shadowRootOf(line) &&
    (up = parentOf(line)) && !isWholePage(up); ) {
    line = up;
  }
  const inner = line.matches(MARKED) ? [] : [...line.querySelectorAll(MARKED)]
    .filter((each) => !line.contains(each.parentElement?.closest(MARKED) ?? null));
  return [line, ...inner.slice(0, 5)].map(noteMessage).includes(true);
}

/** Runs as a frame is about to be drawn. What has gone by then was never seen. */
function inspectArrivals() {
  const due = [...arrivals];
  arrivals.clear();
  for (const [element, until] of due) {
    if (noteMessagesIn(element) && native.now() < until) watchForMessages(element, until);
  }
}

/**
 * @param {Element} changed
 * @param {number} [until]
 */
function watchForMessages(changed, until = native.now() + ARRIVAL_MS) {
  if (arrivals.size === 0) {
    // A frame that is out of sight draws nothing, but a person could have scrolled to it.
    const timer = native.setTimeout(inspectArrivals, 50);
    native.requestAnimationFrame(() => {
      native.clearTimeout(timer);
      inspectArrivals();
    });
  }
  if (arrivals.size < MOST_INSPECTED ||
    (arrivals.size < MOST_INSPECTED * 2 && changed.closest(ALERTS))) {
    arrivals.set(changed, until);
  }
}

/** A page may come with a message that it soon takes away, and a popover opens with no mutation. */
function watchUnannouncedMessages() {
  addEventListener("beforetoggle", ({ target }) =>
    target instanceof Element && watchForMessages(target), true);
  document.addEventListener("DOMContentLoaded", () =>
    document.querySelectorAll(MARKED).forEach((each) => watchForMessages(each)));
}

/**
 * @param {Row[]} rows What is shown now.
 * @returns {Row[]}
 */
function departedMessages(rows) {
  textsAtLastLook = textsOnDemand(rows);
  return [...messages.values()].filter(({ runs, region, path, gaveWay }) =>
    !runs.every((run) => textsAtLastLook().has(run)) &&
    (path ?? location.pathname) === location.pathname && !gaveWay?.() &&
    // A status that has moved on to another was no message.
    !(region?.isConnected && runsIn(surveyElement(region)).length > 0)).map(({ row }) => row);
}

function forgetMessages() {
  messages.clear();
  arrivals.clear();
  textsBeforeAction = textsAtLastLook;
}
