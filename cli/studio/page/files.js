// Opening, making, saving and deleting tests and suites, and making phrases.

import { ask, field, spelled } from "./controls.js";
import { element, tag } from "./dom.js";
import { contents, forgetVersions, isDirty, lines, selection, splice, texts } from "./editing.js";
import { runTo } from "./running.js";
import { stepToOpen } from "./stage.js";
import { call, change, Conflict, loadProject, state, tell } from "./state.js";
import { abandon, exchange, start } from "./stream.js";

// In a narrower window, the application needs the space.
const ROOM_FOR_LIBRARY = 1400;

/**
 * @param {Omit<Draft, "lines" | "saved"> & {steps: string[]}} test
 * @param {Mode} mode
 */
function show({ steps, ...test }, mode) {
  forgetVersions();
  document.body.classList.toggle("folded", innerWidth < ROOM_FOR_LIBRARY && !test.suite);
  state.test = { ...test, lines: steps.map((text) => ({ text })), saved: "" };
  state.test.saved = contents();
  Object.assign(state, { mode, usualMode: mode, running: false, selected: [], editing: -1 });
  return test.suite ? abandon() : start();
}

export async function save() {
  const { test } = state;
  if (!test) return;
  if (!state.running) await exchange(true);
  const saved = contents();
  const write = async (/** @type {object} */ changes) => {
    const { file, index, version, name } =
      await call("save", { ...test, lines: [], steps: texts(), ...changes });
    const isRenamed = name !== test.name;
    Object.assign(test, { file, index, version, name });
    test.saved = isRenamed ? contents() : saved;
    await loadProject();
    tell(`Saved ${file}`);
  };
  try {
    await write({});
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    await ask("It has changed on disk", tag("p.muted", `${test.file} is no longer as it was when you ` +
      "opened it, so it was left alone. A copy has your steps, but none of the file's other settings."), {
      "Save mine as a copy": () => write({ file: "", name: `${test.name} (copy)` }),
      "Drop mine and reload": () => load(test, test.suite),
    });
  }
}

/** @returns {Promise<boolean>} Whether the open test may be left. */
async function mayLeave() {
  if (!state.running) await exchange(true);
  let isDropped = false;
  if (isDirty()) {
    await ask("Save your changes?", tag("p.muted", `${state.test?.name} has changes that are not saved.`),
      { "Save": save, "Drop them": () => (isDropped = true) });
  }
  return isDropped || !isDirty();
}

/**
 * @param {{file: string, index: number}} listed
 * @param {boolean} suite
 */
async function load({ file, index }, suite) {
  show({ ...await call("open", { file, index }), suite }, "browse");
}

/**
 * @param {{file: string, index: number}} listed
 * @param {boolean} suite
 */
export async function open(listed, suite) {
  if (await mayLeave()) await load(listed, suite);
}

/** @param {string} url Where a new test begins. */
export async function beginAt(url) {
  const { targets } = state.project;
  const isSame = (/** @type {string} */ home, /** @type {"href" | "origin"} */ part) =>
    URL.canParse(home) && new URL(home)[part] === new URL(url)[part];
  const target = targets.find((each) => isSame(each.url, "origin")) ?? targets[0];
  if (!target) throw new Error("the project has no web target. Add one under registry.targets");
  const steps = isSame(target.url, "href") ? [] : [stepToOpen(url, target.name)];
  await show({ file: "", index: 0, name: "My first test", suite: false, target: target.name, steps }, "record");
  if (steps.length > 0) await runTo(1);
}

/** @param {boolean} suite */
export async function create(suite) {
  if (!await mayLeave()) return;
  const starts = state.project.targets.flatMap(({ name, signIns }) =>
    ["", ...signIns].map((signIn) => ({ target: name, signIn })));
  await ask(suite ? "New suite" : "New test", [
    field("Name", element("input", { name: "name", required: true, autocomplete: "off",
      placeholder: suite ? "Smoke" : "A customer can pay" })),
    starts.length > 1 && field("Start on", element("select", { name: "start" },
      starts.map(({ target, signIn }, index) =>
        element("option", { value: index }, signIn ? `${target}, signed in as ${signIn}` : target)))),
  ], {
    Create({ name, start: chosen = "0" }) {
      if (starts.length === 0) throw new Error("the project has no web target. Add one under registry.targets");
      show({ file: "", index: 0, name: name.trim(), suite, ...starts[Number(chosen)], steps: [] }, "record");
    },
  });
}

export function remove() {
  const { test } = state;
  return test && ask(`Delete ${test.name}?`,
    tag("p.muted", test.file ? `${test.file} is removed from the project.` : "It has never been saved."), {
      async Delete() {
        if (test.file) await call("delete", { ...test, lines: [] });
        state.test = undefined;
        state.running = false;
        abandon();
        await loadProject();
      },
    });
}

/**
 * A value that the sentence quotes, and the steps too, becomes a parameter.
 * @param {string} sentence
 * @param {string[]} steps
 */
function withParameters(sentence, steps) {
  const values = new Set(sentence.match(/"[^"]+"/g)?.filter((value) => steps.join("\n").includes(value)));
  [...values].forEach((value, index) => {
    const parameter = `{value${values.size > 1 ? index + 1 : ""}}`;
    sentence = sentence.replaceAll(value, parameter);
    steps = steps.map((step) => step.replaceAll(value, parameter));
  });
  return { sentence, steps };
}

export function makePhrase() {
  const [first, count] = selection();
  const steps = texts().slice(first, first + count);
  return ask("Turn into a phrase", [
    tag("ol.phrase-steps", steps.map((step) => tag("li", spelled(step)))),
    field("Say it as", element("input", { name: "sentence", required: true, autocomplete: "off",
      placeholder: 'Sign in as "noor"' })),
    tag("p.detail", "Every test can then use these words. A quoted value of the steps that you repeat " +
      "here can differ from test to test."),
  ], {
    async "Make the phrase"({ sentence }) {
      const { file } = await call("add-phrase", withParameters(sentence.trim(), steps));
      const { drifted } = state;
      const outcomes = lines().map((line) => line.outcome);
      const isSplit = first < state.at && state.at < first + count;
      splice(first, count, sentence.trim());
      // The page is as it was, and so is what the later steps found.
      lines().slice(first + 1).forEach((line, index) => (line.outcome = outcomes[first + count + index]));
      change({ drifted: drifted || isSplit });
      await loadProject();
      tell(`The phrase is in ${file}`);
    },
  });
}
