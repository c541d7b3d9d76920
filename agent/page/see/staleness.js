// Works out which parts of a large page may have changed since the last look. In any doubt, all.

const FEWEST_RECALLED_ROWS = 500;
const MOST_RULES_FOR_ROW = 2;
const MOST_MUTATIONS = 20000;
// These move what is in or around them, and tell of it to no script.
const SELF_MOVING = ["animate", "animateMotion", "animateTransform", "set", "marquee"];

/**
 * @typedef {object} LastLook
 * @property {Row[]} rows With the covered ones.
 * @property {Spot[]} spots
 * @property {Element[]} live
 * @property {Element[]} restless
 * @property {Influences} influences
 * @property {Map<Element, string>} poses
 * @property {MutationRecord[]} mutations Since then.
 * @property {Set<Element>} touched Those that a script has since changed, with no mutation.
 */

/**
 * @typedef {object} Recall
 * @property {Row[]} rows The last look's, and so are the spots.
 * @property {Spot[]} spots
 * @property {Set<Element>} stale Each is read again, though its children need not be.
 * @property {Set<Element>} restyled Each is read again, with all that it holds.
 */

/** @type {LastLook | undefined} */
let lastLook;

const mutationLog = new MutationObserver((records) => {
  if (lastLook && lastLook.mutations.length + records.length < MOST_MUTATIONS) {
    lastLook.mutations.push(...records);
  } else {
    forgetLastLook();
  }
});

function forgetLastLook() {
  lastLook = undefined;
  mutationLog.disconnect();
}

/** @param {unknown} target */
function noteTouched(target) {
  if (target instanceof Element && target.isConnected) lastLook?.touched.add(target);
}

function watchTouches() {
  watchProperties();
  for (const { prototype } of [HTMLElement, SVGElement]) {
    const { get, set } = Object.getOwnPropertyDescriptor(prototype, "onclick") ?? {};
    Object.defineProperty(prototype, "onclick", {
      get,
      set(listener) {
        if (!listener !== !get?.call(this)) noteTouched(this);
        set?.call(this, listener);
      },
    });
  }
}

/** How far each animated element's animations have got, and what they are. */
function readPoses() {
  /** @type {Map<Element, string>} */
  const poses = new Map();
  for (const animation of document.getAnimations()) {
    const effect = /** @type {KeyframeEffect} */ (animation.effect);
    const { progress, currentIteration } = effect.getComputedTiming();
    const pose = native.stringify([progress, currentIteration, effect.getKeyframes()]);
    for (const target of targetOf(animation)) poses.set(target, (poses.get(target) ?? "") + pose);
  }
  return poses;
}

/**
 * What is read whole at every look, besides what the last one found to be restless.
 * @param {Survey} survey
 */
function findRestless(survey) {
  return [
    ...observedRoots().flatMap((root) => (root instanceof ShadowRoot ? root.host : [])),
    ...SELF_MOVING.flatMap((tag) => [...document.getElementsByTagName(tag)])
      .map((element) => element.closest("svg") ?? element),
    ...editContextHosts.flatMap((host) => host.deref() ?? []),
    ...survey.editors,
  ];
}

/**
 * @param {(Node | null)[]} starts
 * @param {Set<string>} followers
 * @returns {Element[]} The siblings, from each of these on, that a sibling combinator may select.
 */
function followersFrom(starts, followers) {
  const siblings = new Set();
  for (let node of followers.size > 0 ? starts : []) {
    for (; node && !siblings.has(node); node = node.nextSibling) siblings.add(node);
  }
  const selector = anyOf(followers);
  return [...siblings].filter((node) => node instanceof Element && node.matches(selector));
}

/**
 * @param {MutationRecord[]} mutations
 * @param {Element[]} changed Those whose state has.
 * @param {Set<string>} followers
 * @returns {Element[]} Those in which any style may have changed.
 */
function findRestyled(mutations, changed, followers) {
  const elements = [...changed, ...mutations.flatMap(({ type, target, addedNodes }) =>
    (type === "attributes" ? [target] : [...addedNodes])
      .filter((node) => node instanceof Element))];
  const gaps = mutations.map(({ target, nextSibling }) =>
    (nextSibling && nextSibling.parentNode !== target ? target.firstChild : nextSibling));
  return elements.concat(
    followersFrom([...elements.map((element) => element.nextSibling), ...gaps], followers));
}

/** @param {Node[]} nodes */
function withAncestors(nodes) {
  /** @type {Set<Element>} */
  const all = new Set();
  for (const node of nodes) {
    let at = node instanceof Element ? node : node.parentElement;
    for (; at && !all.has(at); at = at.parentElement) all.add(at);
  }
  return all;
}

/**
 * Reads the page by `walk`, which finds in survey.recall what it need not read again.
 * @param {Survey} survey
 * @param {() => void} walk
 */
function walkRecalling(survey, walk) {
  const last = lastLook;
  const mutations = [...(last?.mutations ?? []), ...mutationLog.takeRecords()];
  forgetLastLook();
  let influences = last && readInfluences(last.rows.length * MOST_RULES_FOR_ROW, last.influences);
  const changed = last && influences && compareInfluences(last.influences, influences);
  const poses = last && readPoses();
  /** @param {Influences} known */
  const findLive = ({ selectors: { counting } }) => [...survey.worded,
    ...(labelsByControl?.keys() ?? []), ...(survey.focused ? [survey.focused] : []),
    ...(survey.overlaid ? [survey.overlaid] : []),
    ...(counting.size > 0 ? document.querySelectorAll(anyOf(counting)) : [])];
  if (last && influences && changed && poses) {
    const moved = [...poses.keys(), ...last.poses.keys()]
      .filter((target) => poses.get(target) !== last.poses.get(target));
    const restyled = [...findRestyled(mutations, changed, influences.selectors.followers), ...moved,
      ...last.touched, ...last.restless, ...findRestless(survey)];
    const stale = withAncestors([...restyled, ...last.live, ...findLive(influences),
      ...mutations.map(({ target }) => target)]);
    survey.recall = { rows: last.rows, spots: last.spots, stale, restyled: new Set(restyled) };
  }
  walk();
  survey.recall = undefined;
  const { rows, spots, incomplete } = survey;
  if (rows.length < FEWEST_RECALLED_ROWS || incomplete || !callbacksRun) return;
  influences ??= readInfluences(rows.length * MOST_RULES_FOR_ROW);
  if (!influences) return;
  lastLook = { rows, spots, influences, poses: poses ?? readPoses(), mutations: [],
    touched: new Set(), live: survey.live.concat(findLive(influences)),
    restless: survey.restless.concat(findRestless(survey)) };
  mutationLog.observe(document,
    { subtree: true, childList: true, characterData: true, attributes: true });
}
