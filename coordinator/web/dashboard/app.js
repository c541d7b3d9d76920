// The dashboard, as a server serves it.

import { ask, chosenProject, request } from "./api.js";
import { configPage } from "./config_page.js";
import { element, icon, tag } from "./dom.js";
import { fleetPage } from "./fleet_page.js";
import { label } from "./format.js";
import { openSite } from "./frame.js";
import { historiesPage, historyPage } from "./history_pages.js";
import { insightsPage } from "./insights_page.js";
import { copyable, projects, reporting, showDialog } from "./parts.js";
import { proofsPage } from "./proofs_page.js";
import { offerRerun } from "./rerun_dialog.js";
import { draw, go, here, href, withQuery } from "./router.js";
import { runPage } from "./run_page.js";
import { runsPage } from "./runs_page.js";
import { sessionTools, signInPage } from "./sign_in_page.js";
import { testPage } from "./test_page.js";

/** @type {Info} */
const info = await ask("info").catch((/** @type {Error} */ error) =>
  ({ fleet: false, maySubmit: false, projects: [], isStranger: error.name === "Unauthenticated" }));
for (const name of info.projects) projects.add(name);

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
    element("button", { onclick: () => offerRerun(run, false, !info.fleet) }, "Rerun all"),
    (run.outcome !== "passed" || run.failed > 0) && element("button.primary",
      { onclick: () => offerRerun(run, true, !info.fleet) }, icon("flaky"), "Rerun failed"),
  ];
}

/** @type {Acceptor} */
const accept = (id, index, { path, afterDigest }) =>
  ask(`runs/${id}/tests/${index}/accept`, { path, digest: afterDigest }, "POST");

/** @type {Source} */
const source = {
  run: (id) => ask(`runs/${id}`),
  tests: (id, query) => ask(`runs/${id}/tests`, query),
  test: (id, index) => ask(`runs/${id}/tests/${index}`),
  timeline: (id) => ask(`runs/${id}/timeline`),
  screen: (id, digest) => ask(`runs/${id}/screens/${encodeURIComponent(digest)}`),
  sketches: (id, digest) => ask(`runs/${id}/sketches/${encodeURIComponent(digest)}`),
  lastPass: (id, index) => ask(`runs/${id}/tests/${index}/last-pass`),
  blob: async (id, digest) => (await request(`runs/${id}/blobs/${encodeURIComponent(digest)}`)).blob(),
  blobUrl: (id, digest) => digest && `api/runs/${id}/blobs/${encodeURIComponent(digest)}`,
  harUrl: (id, index, tryIndex) =>
    withQuery(`api/runs/${id}/tests/${index}/har`, { try: tryIndex }),
  server: {
    watch: (id, index) => ask(`runs/${id}/tests/${index}/watch`, {}, "POST").catch(() => {}),
    runActions,
    acceptor: () => info.maySubmit && !info.fleet ? accept : undefined,
  },
};

async function showNewId() {
  const { id } = await ask("ids", {}, "POST");
  showDialog("New test ID",
    tag("p.muted", "With this line, a test keeps its history when it is renamed or moved."),
    copyable(`test-id: ${id}`));
}

async function openStudio() {
  location.assign((await ask("studio", {}, "POST")).url);
}

function menu() {
  const current = here().path.split("/")[0] || "runs";
  return element("nav.menu", { "aria-label": "Main" },
    ["runs", "tests", "insights", ...(info.fleet ? [] : ["proofs"]), "fleet", "config"].map((name) =>
      element("a", { href: href(name), "aria-current": name === current && "page" },
        icon(name), label(name))));
}

function projectChoice() {
  const [list] = here().path.split("/");
  const choose = (/** @type {{target: HTMLSelectElement}} */ { target }) => go(href(list, { project: target.value }));
  // A browser keeps what the user chose, whatever the attributes say later.
  return element("select", { "aria-label": "Project", onchange: choose, "data-own": `${list} ${chosenProject()}` },
    [...new Set(["", ...info.projects, chosenProject()])].map((name) => element("option",
      { value: name, selected: name === chosenProject() }, name || "All projects")));
}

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
    "proofs": proofsPage,
    "fleet": () => fleetPage(info),
    "config": () => configPage(info.fleet),
    "sign-in": signInPage,
  },
  menu: () => !info.isStranger && menu(),
  tools: () => !info.isStranger && [
    (info.projects.length > 1 || chosenProject()) && projectChoice(),
    info.studio && element("button", { onclick: reporting(openStudio) }, icon("outside"), "Studio"),
    element("button", { onclick: reporting(showNewId) }, icon("plus"), "New test ID"),
    sessionTools(info),
  ],
});
