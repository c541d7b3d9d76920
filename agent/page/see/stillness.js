// Holds the page still, for a picture that is to be compared with another.

const LONGEST_LOAD_MS = 8000;

/** @type {(() => void)[]} What puts things back as they were. */
let releases = [];

function stillAnimations() {
  const roots = [document, ...[...elementsByRef.values()].flatMap((element) =>
    shadowRoots.get(element) ?? element.shadowRoot ?? [])];
  for (const animation of roots.flatMap((root) => root.getAnimations())) {
    if (animation.playState !== "running" || animation.timeline !== document.timeline) continue;
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate) {
      animation.finish();
    } else {
      animation.pause();
      animation.currentTime = 0;
      releases.push(() => animation.play());
    }
  }
}

function hideCaret() {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  // An animation changes no attribute, and no content security policy forbids it.
  const hiding = focused?.animate({ caretColor: ["transparent", "transparent"] }, 1e9);
  hiding?.pause();
  releases.push(() => hiding?.cancel());
}

/** @param {string} top Where to scroll to; "" stays. */
async function holdStill(top) {
  if (releases.length === 0) {
    const { scrollX, scrollY } = window;
    releases.push(() => scrollTo({ left: scrollX, top: scrollY, behavior: "instant" }));
    hideCaret();
  }
  if (top !== "") scrollTo({ left: 0, top: Number(top), behavior: "instant" });
  await nextPaint();
  const images = [...document.images].filter((image) => {
    const box = image.getBoundingClientRect();
    return !image.complete && image.checkVisibility() && box.bottom >= 0 && box.top <= innerHeight;
  });
  const loaded = native.Promise.allSettled(
    [document.fonts.ready, ...images.map((image) => image.decode())]);
  await native.Promise.race([loaded, pause(LONGEST_LOAD_MS)]);
  if (document.fonts.status === "loading") throw new Refused("a font has not loaded");
  stillAnimations();
  await nextPaint();
  return { top: Math.round(window.scrollY), height: document.scrollingElement?.scrollHeight ?? 0 };
}

/** @param {number} ref */
function revealPart(ref) {
  const element = elementOf(ref);
  const { top, height } = element.getBoundingClientRect();
  if (top < 0 || top + height > innerHeight) element.scrollIntoView({ behavior: "instant" });
  else element.scrollIntoView({ behavior: "instant", block: "nearest", inline: "nearest" });
  return {};
}

function releaseStill() {
  for (const undo of releases) undo();
  releases = [];
  return {};
}
