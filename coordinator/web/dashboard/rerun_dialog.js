// Asks how to run a run's tests again, and starts that once.

import { ask } from "./api.js";
import { element, tag } from "./dom.js";
import { dateTime } from "./format.js";
import { copyable, showDialog, withCode } from "./parts.js";
import { go, href } from "./router.js";

/**
 * @param {Record<string, string | boolean>} attributes
 * @param {string} title
 * @param {Child} note
 */
const option = (attributes, title, note) => tag("div.option",
  tag("label", element("input", attributes), title), tag("p.detail", note));

/**
 * @param {Run} run
 * @param {boolean} failedOnly
 */
const command = (run, failedOnly) => copyable(`agent-qa runs rerun ${run.id}${failedOnly ? " --failed" : ""}` +
  (run.project === "default" ? "" : ` --project ${run.project}`));

/**
 * @param {Run} run
 * @param {boolean} failedOnly
 * @param {boolean} hasWorkspace
 */
function fileOptions(run, failedOnly, hasWorkspace) {
  const old = `The tests as they were on ${dateTime(run.createdMs)}. Edits since then are not used.`;
  if (!hasWorkspace) return tag("p.muted", `A rerun uses the old files. ${old}`);
  return [
    option({ type: "radio", name: "files", value: "", checked: !run.usedSecrets, disabled: run.usedSecrets },
      "Use the old files", run.usedSecrets
        ? ["Their secrets were erased when the run ended. This command supplies them again:", command(run, failedOnly)] : old),
    option({ type: "radio", name: "files", value: "present", checked: run.usedSecrets },
      "Use the present files", "The same tests as they are now, with the run's browser, target URL and variables."),
  ];
}

/**
 * @param {Run} run
 * @param {boolean} failedOnly
 * @param {boolean} hasWorkspace
 */
export function offerRerun(run, failedOnly, hasWorkspace) {
  if (run.usedSecrets && !hasWorkspace) {
    showDialog("Rerun from your workspace",
      tag("p.muted", "This run used secrets, which were erased when it ended. This command " +
        "supplies them again from your project's folder."), command(run, failedOnly));
    return;
  }
  // However often this dialog asks, the server starts one run.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const problem = element("div", { role: "alert" });
  const start = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const chosen = Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (form)));
    try {
      const made = await ask(`runs/${run.id}/rerun`, { ...chosen, key, only: failedOnly ? "failed" : "" }, "POST");
      form.closest("dialog")?.close();
      await go(href(`runs/${made.id}`));
    } catch (error) {
      problem.replaceChildren(tag("p.banner.tone-failed", withCode(/** @type {Error} */ (error).message)));
    }
  };
  const form = element("form.stack", { id: "rerun", onsubmit: start },
    fileOptions(run, failedOnly, hasWorkspace),
    option({ type: "checkbox", name: "trace", value: "on", checked: failedOnly }, "Keep a trace",
      "The page before and after each action, and requests with their headers and bodies."), problem);
  showDialog(failedOnly ? "Rerun the tests that did not pass" : "Rerun every test", form)
    .append(element("button.primary", { form: "rerun" }, "Start the rerun"));
}
