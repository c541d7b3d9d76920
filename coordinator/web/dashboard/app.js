// The dashboard, as a server serves it.

import { ask, chooseProject, chosenProject } from "./api.js";
import { configPage } from "./config_page.js";
import { element, icon, tag } from "./dom.js";
import { fleetPage } from "./fleet_page.js";
import { label } from "./format.js";
import { openSite } from "./frame.js";
import { historiesPage, historyPage } from "./history_pages.js";
import { insightsPage } from "./insights_page.js";
import { copyable, showDialog, withCode } from "./parts.js";
import { draw, go, here, href, withQuery } from "./router.js";
import { runPage } from "./run_page.js";
import { runsPage } from "./runs_page.js";
import { testPage } from "./test_page.js";

/** @type {{fleet: boolean, maySubmit: boolean, projects: string[]}} */
const info = await ask("info").catch(() => ({ fleet: false, maySubmit: false, projects: [] }));

/** @param {() => Promise<unknown>} work */
const reporting = (work) => () => work().catch((/** @type {Error} */ error) =>
  showDialog("That did not work", tag("p", withCode(error.message))));

/**
 * @param {Run} run
 * @param {boolean} failedOnly
 */
async function rerun(run, failedOnly) {
  if (run.usedSecrets) {
    showDialog("Rerun from your workspace",
      tag("p.muted", "This run used secrets, which were erased when it ended. This command " +
        "supplies them again from your project's folder."),
      copyable(`agent-qa runs rerun ${run.id}${failedOnly ? " --failed" : ""}` +
        (run.project === "default" ? "" : ` --project ${run.project}`)));
    return;
  }
  const made = await ask(`runs/${run.id}/rerun`, { only: failedOnly ? "failed" : "" }, "POST");
  await go(href(`runs/${made.id}`));
}

/** @param {Run} run */
function runActions(run) {
  if (!info.maySubmit || run.testCount === 0) return false;
  if (!run.finishedMs) {
    return element("button", {
      disabled: run.status === "cancelling",
      onclick: reporting(() => ask(`runs/${run.id}/cancel`, {}, "POST").then(draw)),
    }, icon("cancelled"), "Cancel run");
  }
  return [
    element("button", { onclick: reporting(() => rerun(run, false)) }, "Rerun all"),
    (run.outcome !== "passed" || run.failed > 0) && element("button.primary",
      { onclick: reporting(() => rerun(run, true)) }, icon("flaky"), "Rerun failed"),
  ];
}

/** @type {Source} */
const source = {
  run: (id) => ask(`runs/${id}`),
  tests: (id, query) => ask(`runs/${id}/tests`, query),
  test: (id, index) => ask(`runs/${id}/tests/${index}`),
  timeline: (id) => ask(`runs/${id}/timeline`),
  screen: (id, digest) => ask(`runs/${id}/screens/${encodeURIComponent(digest)}`)
    .catch(() => undefined),
  blobUrl: (id, digest) => digest && `api/runs/${id}/blobs/${encodeURIComponent(digest)}`,
  harUrl: (id, index, tryIndex) =>
    withQuery(`api/runs/${id}/tests/${index}/har`, { try: tryIndex }),
  server: {
    watch: (id, index) => ask(`runs/${id}/tests/${index}/watch`, {}, "POST").catch(() => {}),
    runActions,
  },
};

async function showNewId() {
  const { id } = await ask("ids", {}, "POST");
  showDialog("New test ID",
    tag("p.muted", "With this line, a test keeps its history when it is renamed or moved."),
    copyable(`test-id: ${id}`));
}

function menu() {
  const current = here().path.split("/")[0] || "runs";
  return element("nav.menu", { "aria-label": "Main" },
    ["runs", "tests", "insights", "fleet", "config"].map((name) =>
      element("a", { href: href(name), "aria-current": name === current && "page" },
        icon(name), label(name))));
}

function projectChoice() {
  const choose = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    chooseProject(target.value);
    draw();
  };
  return element("select", { "aria-label": "Project", onchange: choose },
    ["", ...info.projects].map((name) => element("option",
      { value: name, selected: name === chosenProject() }, name || "All projects")));
}

if (!info.projects.includes(chosenProject())) chooseProject("");
openSite({
  inHash: false,
  routes: {
    "": runsPage,
    "runs": runsPage,
    "runs/*": ([id], query) => runPage(source, id, query),
    "runs/*/tests/*": ([id, index], query) => testPage(source, id, Number(index), query),
    "tests": historiesPage,
    "tests/*": historyPage,
    "insights": insightsPage,
    "fleet": () => fleetPage(info.fleet),
    "config": () => configPage(info.fleet),
  },
  menu,
  tools: () => [
    info.projects.length > 1 && projectChoice(),
    element("button", { onclick: reporting(showNewId) }, icon("plus"), "New test ID"),
  ],
});
