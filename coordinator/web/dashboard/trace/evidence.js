// Fetches a run's stored evidence, and keeps the latest, so that scrubbing asks for nothing twice.

const MAX_KEPT = 100;

/** @type {Map<string, Promise<any>>} */
const kept = new Map();

/**
 * @template T
 * @param {string} key
 * @param {() => Promise<T>} load
 * @returns {Promise<T | undefined>} What could not be had is asked for again next time.
 */
export function remembered(key, load) {
  const promise = kept.get(key) ?? load().catch(() => void kept.delete(key));
  kept.delete(key);
  kept.set(key, promise);
  if (kept.size > MAX_KEPT) kept.delete(kept.keys().next().value ?? "");
  return promise;
}

/**
 * @param {Source} source
 * @param {string} id
 * @param {string | undefined} digest
 */
const screenNamed = async (source, id, digest) =>
  digest ? remembered(digest, () => source.screen(id, digest)) : undefined;

/**
 * What a step left on the page: its Screen, or the sketch that a pass keeps.
 * @param {Source} source
 * @param {string} id
 * @param {Try} tried
 * @param {Step | undefined} step
 * @returns {Promise<PageScreen | undefined>}
 */
export async function screenAfter(source, id, tried, step) {
  if (!step || step.screen || !tried.sketches) return screenNamed(source, id, step?.screen);
  const sketches = await remembered(tried.sketches, () => source.sketches(id, tried.sketches));
  const before = tried.steps[tried.steps.indexOf(step) - 1];
  // A check of a picture, a file or a response has no sketch, and left the page as it was.
  const onlyLooked = step.clauses.length > 0 && step.clauses.every(({ witness, actions }) => witness && actions.length === 0);
  return sketches?.screens[sketches.ofSteps[step.index]] ?? (onlyLooked ? screenAfter(source, id, tried, before) : undefined);
}

/** @type {{digest: string, trace: Promise<Trace | undefined>} | undefined} One is large enough. */
let latest;

/**
 * @param {Source} source
 * @param {string} id
 * @param {Try} tried
 */
export function traceOf(source, id, { trace: digest }) {
  const unpack = (/** @type {Blob} */ blob) =>
    new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).json();
  if (digest && latest?.digest !== digest) {
    latest = { digest, trace: source.blob(id, digest).then(unpack).catch(() => (latest = undefined)) };
  }
  return digest ? latest?.trace : undefined;
}
