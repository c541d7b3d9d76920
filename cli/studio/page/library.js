// The project's tests, suites and terms.

import { ask, blank, button, icon, tool } from "./controls.js";
import { element, tag, update } from "./dom.js";
import { isDirty } from "./editing.js";
import { create, open } from "./files.js";
import { call, change, loadProject, onDraw, reporting, state } from "./state.js";

const MOST_LISTED = 300;

export const library = tag("nav");

/**
 * @param {Listed} listed
 * @param {boolean} suite
 */
function drawEntry(listed, suite) {
  const { test } = state;
  const isOpen = test?.file === listed.file && test.index === listed.index;
  return tag("li", element("button.entry-link", { "aria-current": isOpen, title: listed.file,
    onclick: reporting(() => isOpen || open(listed, suite)) },
  icon(suite ? "suite" : "tests"), tag("span.clipped", isOpen ? test.name : listed.name),
  isOpen && isDirty() && element("span.dot", { role: "img", "aria-label": "not saved" })));
}

/** @param {boolean} suite */
function drawGroup(suite) {
  const { test, project, filter } = state;
  const all = suite ? project.suites : project.tests;
  const fitting = all.filter(({ name, file }) => `${name} ${file}`.toLowerCase().includes(filter.toLowerCase()));
  const shown = [...(test?.file === "" && test.suite === suite ? [test] : []), ...fitting.slice(0, MOST_LISTED)];
  return tag("section",
    tag("div.group-head", tag("h2", suite ? "Suites" : "Tests"), all.length > 0 && tag("span.count", all.length),
      tool("plus", suite ? "New suite" : "New test", () => create(suite))),
    tag("ul", shown.map((listed) => drawEntry(listed, suite))),
    shown.length === 0 && tag("p.detail", all.length > 0 ? "None fits." : "None yet."),
    fitting.length > MOST_LISTED && tag("p.detail", `Search for the other ${fitting.length - MOST_LISTED}.`));
}

onDraw(() => update(library, element("nav.library", { "aria-label": "Project" },
  tag("label.search", icon("search"), element("input", { type: "search", placeholder: "Search",
    "aria-label": "Search the project", value: state.filter,
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => change({ filter: target.value }) })),
  drawGroup(false), drawGroup(true))));

/** @param {(name: string, term: Term) => unknown} act */
function drawTerms(act) {
  const { terms } = state.project;
  if (terms.length === 0) {
    return blank("book", "No terms yet", tag("p.muted", "When a step is refused, point at what you meant. " +
      "Your own words for it, such as the file list, then work in every test."));
  }
  return tag("ul.terms", terms.map((term) => tag("li",
    tag("div", tag("strong", term.words), " ",
      !term.inUse && tag("span.chip.tone-flaky", "candidate"),
      tag("p", term.element),
      tag("p.detail", `${term.page || "Every page"} · from a ${term.origin || "person"} · ` +
        `confirmed ${term.confirmations}, contradicted ${term.contradictions}`)),
    !term.inUse && button("button", () => act("accept-term", term), "Accept"),
    button("button", () => act("forget-term", term), "Forget"))));
}

export async function showTerms() {
  await loadProject();
  /** @type {(name: string, term: Term) => Promise<void>} */
  const act = async (name, term) => {
    await call(name, term);
    await loadProject();
    list.replaceChildren(drawTerms(act));
  };
  const list = tag("div", drawTerms(act));
  await ask("Terms", list);
}
