// What the page looked like at a step: before it, after it, and on video.

import { element, tag } from "./dom.js";
import { choices, empty } from "./parts.js";

/**
 * Where the step's elements are in a picture. A reference may name another element once the page
 * has been replaced, so an element of another size is not outlined.
 * @param {Step} step
 * @param {PageScreen | undefined} screen Kept with the picture.
 * @param {boolean} isBefore
 */
function chosenBoxes(step, screen, isBefore) {
  return (isBefore ? step.clauses.slice(0, 1) : step.clauses).flatMap(({ box, actions, target }) => {
    const refs = actions.map(({ ref }) => ref);
    const node = box && screen?.nodes.find(({ ref, name, role, box: now }) => {
      if (!now || Math.abs(now.width - box.width) >= 2 || Math.abs(now.height - box.height) >= 2) return false;
      const isInPlace = now.x === box.x && now.y === box.y;
      const isNamed = target.includes(name.trim().slice(0, 20));
      if (refs.includes(ref)) return role === "generic" || isNamed;
      return isInPlace && (refs.length === 0 || (isNamed && target.startsWith(role)));
    });
    return node?.box ? [{ ...node.box, target }] : [];
  });
}

/**
 * @param {string} url
 * @param {string} alt
 * @param {PageScreen | undefined} screen
 * @param {(Box & {target: string})[]} boxes
 */
async function picture(url, alt, screen, boxes) {
  const image = /** @type {HTMLImageElement} */ (element("img", { src: url, alt }));
  await image.decode().catch(() => {});
  // A phone's screenshot has several pixels to each unit of a box.
  const across = screen?.nodes[0]?.box?.width || image.naturalWidth;
  const scale = Math.max(Math.round(image.naturalWidth / across), 1);
  const [width, height] = [image.naturalWidth / scale, image.naturalHeight / scale];
  return element("div.picture", { style: `--aspect: ${width / height || 1}` }, image,
    boxes.map((box) => element("span.outline", {
      role: "img", "aria-label": `Outline of ${box.target}`, title: box.target,
      style: `left: ${100 * box.x / width}%; top: ${100 * box.y / height}%; ` +
        `width: ${100 * box.width / width}%; height: ${100 * box.height / height}%`,
    })));
}

/** Moves the video to the chosen step, once for each choice. */
export function seekVideo() {
  const video = document.querySelector("video");
  const wanted = Number(video?.dataset.startMs);
  if (!video || sought.get(video) === wanted) return;
  sought.set(video, wanted);
  video.currentTime = (wanted + 1) / 1000;
}

/** @type {WeakMap<HTMLVideoElement, number>} */
const sought = new WeakMap();

/**
 * @param {Source} source
 * @param {string} id
 * @param {Try} tried
 * @param {Step | undefined} step Absent while a try is followed live, or if it ran no step.
 * @param {string | undefined} asked
 */
export async function viewer(source, id, tried, step, asked) {
  const earlier = step && tried.steps[step.index - 1];
  const video = tried.result?.video;
  const urls = Object.entries({
    live: !step && source.blobUrl(id, tried.glimpse?.screenshot ?? ""),
    before: source.blobUrl(id, earlier?.screenshot ?? ""),
    after: source.blobUrl(id, step?.screenshot ?? ""),
    video: source.blobUrl(id, video?.digest ?? ""),
  }).flatMap(([name, url]) => url ? [[name, url]] : []);
  const screenOf = async (/** @type {Step | undefined} */ own) =>
    own?.screen ? source.screen(id, own.screen) : undefined;
  const [before, after] = await Promise.all([screenOf(earlier), screenOf(step)]);
  // A click often takes away the page that its element was on.
  const isGone = step && !step.failure && chosenBoxes(step, after, false).length === 0 &&
    chosenBoxes(step, before, true).length > 0;
  const [view, url] = [asked, "live", isGone && "before", "after", "video", "before"]
    .map((name) => urls.find(([offered]) => offered === name)).find(Boolean) ?? [];
  const screen = view === "before" ? before : after;

  /** @type {Child} */
  let content;
  if (!url) {
    content = step
      ? empty("picture", "No picture of this step", video?.error ||
        "Only a failed step keeps one, unless you ask for all.", "agent-qa run --screenshot-mode every-step")
      : empty("picture", tried.result ? "The page never opened" : "No picture yet");
  } else if (view === "video") {
    content = element("video", { src: url, controls: true, muted: true, "aria-label": "Video of the test",
      "data-start-ms": video?.stepStartsMs[step?.index ?? 0] ?? 0 });
  } else {
    content = await picture(url, step ? `The page ${view} step ${step.index + 1}` : "The page now",
      screen, step ? chosenBoxes(step, screen, view === "before") : []);
  }
  /** @type {Record<string, string>} */
  const names = { live: "Live", before: "Before", after: "After", video: "Video" };
  return element("section.card.viewer", { "aria-label": "Page" },
    tag("div.viewer-bar", tag("span.address.clipped", screen?.url ?? (view === "live" ? "Live" : "")),
      urls.length > 1 && choices("Picture", "view", urls.map(([name]) => [name, names[name]]), { chosen: view })),
    tag("div.viewer-stage", content));
}
