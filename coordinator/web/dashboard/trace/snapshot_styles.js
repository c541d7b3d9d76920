// A snapshot's style sheets and images, made to need nothing but the trace.

const MAX_IMPORT_DEPTH = 5;
const IMPORT = /@import\s*(?:url\(\s*)?(["']?)([^"')]+?)\1\s*(?:\)|(?<=["']))([^;]*);/g;
const URL_TOKEN = /url\(\s*(?:"([^"]*)"|'([^']*)'|([^)]*?))\s*\)/g;
export const HOVERED = "data-was-hovered";
export const FOCUSED = "data-was-focused";

/**
 * @param {string} address
 * @param {string} base
 */
function resolve(address, base) {
  return URL.canParse(address, base) ? new URL(address, base).href.split("#")[0] : address;
}

/**
 * @param {Trace} trace
 * @param {string} address
 * @param {string} base
 * @returns {string} A data URL; empty if the trace lacks it.
 */
export function embedded(trace, address, base) {
  if (address.startsWith("data:")) return address;
  const resource = trace.resources[resolve(address, base)];
  const type = /^[\w.+-]+\/[\w.+-]+/.exec(resource?.type ?? "")?.[0] ?? "application/octet-stream";
  return !resource ? "" : resource.base64 ? `data:${type};base64,${resource.base64}`
    : `data:${type},${encodeURIComponent((resource.text ?? "").toWellFormed())}`;
}

/**
 * @param {Trace} trace
 * @param {string} css
 * @param {string} base
 */
export const withEmbeddedUrls = (trace, css, base) => css.replace(URL_TOKEN, (whole, ...groups) => {
  const address = groups[0] ?? groups[1] ?? groups[2];
  return /^(#|data:)/.test(address) ? whole : `url("${embedded(trace, address, base) || "data:,"}")`;
});

/**
 * @param {Trace} trace
 * @param {string} css
 * @param {string} base
 * @param {number} depth
 * @returns {string}
 */
function flattened(trace, css, base, depth) {
  /** @type {string[]} */
  const imported = [];
  const own = css.replace(IMPORT, (_, __, address, conditions) => {
    const url = resolve(address, base);
    const inner = depth < MAX_IMPORT_DEPTH ? flattened(trace, trace.resources[url]?.text ?? "", url, depth + 1) : "";
    const [, layer, media] = /^\s*(?:layer\(([^)]*)\))?\s*(.*)$/s.exec(conditions) ?? [];
    const limited = media ? `@media ${media} {${inner}}` : inner;
    imported.push(layer ? `@layer ${layer} {${limited}}` : limited);
    return "";
  });
  return imported.join("\n") + withEmbeddedUrls(trace, own, base);
}

/** @type {WeakMap<Trace, Map<string, string>>} */
const prepared = new WeakMap();

/**
 * No pointer, focus or script reaches a snapshot, so rules that rest on them go by marks.
 * @param {Trace} trace
 * @param {SnapshotRow} row
 * @param {string} base
 */
export function sheetText(trace, [, , { href }, state], base) {
  const texts = prepared.get(trace) ?? new Map();
  const key = href || `${state?.sheet} ${base}`;
  if (!texts.has(key)) {
    const source = href ? trace.resources[href]?.text : trace.sheets[state?.sheet ?? -1];
    texts.set(key, flattened(trace, source ?? "", href || base, 0)
      .replace(/(?<!\\):hover\b/g, `[${HOVERED}]`)
      .replace(/(?<!\\):focus-within\b/g, `:has([${FOCUSED}])`)
      .replace(/(?<!\\):focus(?![\w-])/g, `[${FOCUSED}]`)
      .replace(/(?<!\\):defined\b/g, ":where(*)"));
  }
  prepared.set(trace, texts);
  return texts.get(key);
}
