// What the page was like at a step: before it, after it, and on video.

import { element, tag } from "./dom.js";
import { choices, empty, withCode } from "./parts.js";
import { boxOf, wholePageOf, windowOf } from "./trace/drawing.js";
import { screenAfter } from "./trace/evidence.js";
import { drawing, photograph } from "./trace/picture.js";
import { actionsOf } from "./trace/scrubber.js";
import { canShowSnapshots, snapshotView } from "./trace/snapshot_view.js";

/** @type {Record<string, string>} */
const NAMES = { live: "Live", before: "Before", after: "After", video: "Video", snapshot: "Snapshot",
  picture: "Picture", drawing: "Drawing" };

/**
 * The step's elements on a Screen. A reference may name another element once the page has been
 * replaced, so an element of another size does not count.
 * @param {Step} step
 * @param {PageScreen | undefined} screen
 * @param {boolean} isBefore
 */
function chosenNodes(step, screen, isBefore) {
  return (isBefore ? step.clauses.slice(0, 1) : step.clauses).flatMap(({ box, actions, target }) => {
    const refs = actions.map(({ ref }) => ref);
    const node = box && screen?.nodes.find((each) => {
      const now = boxOf(each);
      if (Math.abs(now.width - box.width) >= 2 || Math.abs(now.height - box.height) >= 2) return false;
      const isNamed = target.includes((each.name ?? "").trim().slice(0, 20));
      if (refs.includes(each.ref)) return each.role === "generic" || isNamed;
      return now.x === box.x && now.y === box.y && (refs.length === 0 || (isNamed && target.startsWith(each.role)));
    });
    return node ? [{ ...boxOf(node), ref: node.ref, label: `Outline of ${target}` }] : [];
  });
}

/**
 * All that was kept of the page on one side of the step, or of its chosen action.
 * @param {Showing} showing
 * @param {"before" | "after"} side
 */
async function moment({ source, id, tried, trace, step, query }, side) {
  const isBefore = side === "before";
  const actions = actionsOf(trace, step);
  const action = actions[Number(query.action)] ?? (isBefore ? actions[0] : undefined);
  const left = step && (isBefore ? tried.steps[tried.steps.indexOf(step) - 1] : step);
  // Between two actions of a step there is only a snapshot.
  const own = !action || action === actions.at(isBefore ? 0 : -1) ? left : undefined;
  const screen = await screenAfter(source, id, tried, own);
  const number = action?.[side] ?? trace?.steps[left?.index ?? -1] ?? -1;
  return { screen, number, action, snapshot: canShowSnapshots() ? trace?.snapshots[number] : undefined,
    url: source.blobUrl(id, own?.screenshot ?? ""), nodes: step ? chosenNodes(step, screen, isBefore) : [] };
}

/** @typedef {Awaited<ReturnType<typeof moment>>} Moment */

/** @param {Moment} kept */
const formsOf = ({ snapshot, url, screen }) =>
  Object.entries({ snapshot, picture: url, drawing: screen }).flatMap(([name, has]) => has ? [name] : []);

/**
 * @param {Showing} showing
 * @param {Moment} kept
 * @param {string} form
 * @param {string} title
 */
async function still({ tried, trace }, { snapshot, number, action, url, screen, nodes }, form, title) {
  if (form === "snapshot" && trace && snapshot) {
    const { ref, label } = action?.ref ? { ref: action.ref, label: `Outline of ${action.target}` } : nodes.at(-1) ?? {};
    return tag("div.viewer-stage",
      snapshotView(trace, snapshot, { key: `${tried.trace} ${number} ${ref} ${title}`, title, ref, label }));
  }
  if (form === "picture" || !screen) return tag("div.viewer-stage", await photograph(url, title, screen, nodes));
  const area = screen.platform ? windowOf(screen) : wholePageOf(screen);
  const focus = nodes.find(({ y }) => y < 0 || y > windowOf(screen).height);
  const top = ((focus ? focus.y - 200 : 0) - area.y) / area.height;
  return [
    element(`div.viewer-stage.${screen.platform ? "" : "tall"}`,
      { "data-own": `${tried.startedMs} ${title}`, "data-top": top, tabindex: 0 }, drawing(screen, title, area, nodes)),
    !trace && tag("p.viewer-note.detail",
      withCode("Drawn from the page's texts and boxes. `--trace on` keeps the page itself.")),
  ];
}

/** @type {WeakMap<Element, number>} */
const positions = new WeakMap();

/** Moves the video to the chosen step, and a drawing to what was in view, once for each choice. */
export function positionViewer() {
  const video = document.querySelector("video");
  const start = Number(/** @type {HTMLElement | undefined} */ (video?.parentElement)?.dataset.startMs);
  if (video && positions.get(video) !== start) {
    positions.set(video, start);
    video.currentTime = (start + 1) / 1000;
  }
  const stage = /** @type {HTMLElement | null} */ (document.querySelector(".tall"));
  if (stage && !positions.has(stage)) {
    positions.set(stage, 0);
    stage.scrollTop = Number(stage.dataset.top) * stage.scrollHeight;
  }
}

/** @param {Showing} showing */
function noPicture({ tried, step }) {
  if (!step) return empty("picture", tried.result ? "The page never opened" : "No picture yet");
  return tried.result ? empty("picture", "No picture of this step",
    tried.result.video?.error || "A trace keeps the page at every step.", "agent-qa run --trace on")
    : empty("picture", "No picture of this step yet", "Pictures are stored when the test ends.");
}

/** @param {Showing} showing Its step is absent while a try is followed live, or if it ran none. */
export async function viewer(showing) {
  const { source, id, tried, step, query } = showing;
  const [before, after] = await Promise.all([moment(showing, "before"), moment(showing, "after")]);
  const video = tried.result?.video;
  const urls = { live: step ? "" : source.blobUrl(id, tried.glimpse?.screenshot ?? ""),
    video: source.blobUrl(id, video?.digest ?? "") };
  const views = Object.entries({ live: urls.live, before: formsOf(before).length, after: formsOf(after).length,
    video: urls.video }).flatMap(([name, has]) => has ? [name] : []);
  // A click often takes away the page that its element was on.
  const isTroubled = tried.troubles.some(({ stepIndex }) => stepIndex === step?.index);
  const isGone = !step?.failure && !isTroubled && after.nodes.length === 0 && before.nodes.length > 0;
  const view = [query.view, "live", isGone && "before", "after", "video", "before"]
    .find((name) => name && views.includes(name)) || "";
  const kept = view === "before" ? before : view === "after" ? after : undefined;
  const forms = kept ? formsOf(kept) : [];
  const form = forms.includes(query.as) ? query.as : forms[0];

  /** @type {Child} */
  let content = tag("div.viewer-stage", noPicture(showing));
  if (kept) content = await still(showing, kept, form, `The page ${view} step ${Number(step?.index) + 1}`);
  else if (view === "live") content = tag("div.viewer-stage", await photograph(urls.live, "The page now", undefined, []));
  else if (view === "video") {
    content = element("div.viewer-stage", { "data-start-ms": video?.stepStartsMs[step ? tried.steps.indexOf(step) : 0] ?? 0 },
      element("video", { src: urls.video, "data-own": video?.digest, controls: true, muted: true, "aria-label": "Video of the test" }));
  }
  /** @type {(title: string, name: string, options: string[], chosen: string) => Child} */
  const choice = (title, name, options, chosen) => (options.length > 1 || form === options[0]) &&
    options.length > 0 && choices(title, name, options.map((option) => [option, NAMES[option]]), { chosen });
  return element("section.card.viewer", { "aria-label": "Page" },
    tag("div.viewer-bar",
      tag("span.address.clipped", kept?.snapshot?.url ?? kept?.screen?.url ?? (view === "live" ? "Live" : "")),
      choice("Form", "as", forms, form), choice("Moment", "view", views, view)),
    content);
}
