// Long lists, a page at a time.

import { element, tag } from "./dom.js";
import { number } from "./format.js";
import { FIRST_PAGE } from "./parts.js";
import { correctAddress, here, hrefWith } from "./router.js";

export const PAGE_SIZE = 50;

/** Anything that is no offset is the start. */
export const currentOffset = () => Math.min(Math.max(Math.floor(Number(here().query.offset)) || 0, 0), 1e9);

/**
 * An offset past the end, as in an old link, gives the last page.
 * @template {{total: number}} T
 * @param {(page: {offset: number, limit: number}) => Promise<T>} load
 */
export async function loadPage(load) {
  const page = await load({ offset: currentOffset(), limit: PAGE_SIZE });
  if (currentOffset() === 0 || currentOffset() < page.total) return page;
  const offset = Math.max(Math.ceil(page.total / PAGE_SIZE) - 1, 0) * PAGE_SIZE;
  correctAddress({ offset: offset || "" });
  return load({ offset, limit: PAGE_SIZE });
}

/**
 * @param {Child} summary
 * @param {[text: string, changes: Query | false][]} buttons
 */
export const pager = (summary, buttons) => buttons.some(([, changes]) => changes) &&
  element("nav.pager", { "aria-label": "Pages" }, tag("span.muted", summary),
    buttons.map(([text, changes]) => changes
      ? element("a.button", { href: hrefWith({ ...FIRST_PAGE, ...changes }) }, text)
      : element("button", { disabled: true }, text)));

/** @param {number} total */
export function offsetPager(total) {
  const offset = currentOffset();
  const end = Math.min(offset + PAGE_SIZE, total);
  return pager(`${number(offset + 1)}–${number(end)} of ${number(total)}`, [
    ["Previous", offset > 0 && { offset: Math.max(offset - PAGE_SIZE, 0) || "" }],
    ["Next", end < total && { offset: end }],
  ]);
}
