// Room that a page has left for what it draws only once that is scrolled to.

const LOWEST_PLACEHOLDER = 20;

/** @type {WeakMap<Element, IntersectionObserver>} Those that have not been in view yet. */
const awaitingView = new WeakMap();
/** @type {WeakSet<IntersectionObserver>} */
const idleObservers = new WeakSet();

function watchPlaceholders() {
  const { prototype } = IntersectionObserver;
  overhear(prototype, "observe", (observer, [element]) => {
    idleObservers.delete(observer);
    awaitingView.set(element, observer);
    noteTouched(element);
  });
  overhear(prototype, "unobserve", (_, [element]) => awaitingView.delete(element));
  overhear(prototype, "disconnect", (observer) => idleObservers.add(observer));
}

/** @param {Place} place */
function isPlaceholder({ element, box }) {
  const observer = awaitingView.get(element);
  if (!observer || idleObservers.has(observer)) return false;
  if (box.top < innerHeight) return !awaitingView.delete(element);
  const content = "a, button, canvas, iframe, img, input, svg, video";
  return box.height >= LOWEST_PLACEHOLDER && !element.textContent?.trim() &&
    !element.matches(`${content}, :has(${content})`);
}
