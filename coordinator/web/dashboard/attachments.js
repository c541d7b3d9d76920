// What a step sent, received or pictured, and how a picture differs from its baseline.

import { element, tag } from "./dom.js";
import { label } from "./format.js";
import { chip, reporting } from "./parts.js";
import { draw } from "./router.js";

/** @type {Set<string>} */
const accepted = new Set();

/**
 * @param {Showing} showing
 * @param {string} digest
 * @param {string} title
 */
function figure({ source, id }, digest, title) {
  const url = source.blobUrl(id, digest);
  return url && tag("figure", tag("figcaption", title),
    element("div.figure-stage", { tabindex: 0 }, element("img", { src: url, alt: title })));
}

/**
 * @param {Showing} showing
 * @param {Likeness} likeness
 */
function acceptButton({ source, id, index }, likeness) {
  const key = `${likeness.path} ${likeness.afterDigest}`;
  const accept = source.server?.acceptor();
  if (likeness.updated || accepted.has(key)) return chip("Now the baseline", "passed");
  return accept && element("button.primary", { onclick: reporting(async () => {
    await accept(id, index, likeness);
    accepted.add(key);
    await draw();
  }) }, "Accept");
}

/**
 * @param {Showing} showing
 * @param {Likeness} likeness
 */
const comparedPictures = (showing, likeness) => likeness.afterDigest &&
  element("section.card.likeness", { "aria-label": "Comparison" },
    tag("div.likeness-head",
      tag("h2", likeness.beforeDigest ? "Differs from " : "No baseline at ", tag("code", likeness.path)),
      acceptButton(showing, likeness)),
    tag("ul", likeness.changes.map((change) => tag("li", change[0].toUpperCase() + change.slice(1)))),
    tag("div.figures", figure(showing, likeness.beforeDigest, "Before"),
      figure(showing, likeness.afterDigest, "After"),
      figure(showing, likeness.differenceDigest, "Difference")));

/** @param {Showing} showing */
export const likenesses = (showing) =>
  showing.step?.likenesses.map((each) => comparedPictures(showing, each));

/** @param {Showing} showing */
export const attachments = (showing) => showing.step?.attachments.map(({ kind, title, text, digest }) =>
  element("section.card.attachment", { "aria-label": label(kind) },
    tag("h2", chip(label(kind)), " ", title),
    text && element("pre", { tabindex: 0 }, text), figure(showing, digest, "")));
