// What "pass rate" and "flaky" mean, on every page that uses the words.

import { tag } from "./dom.js";
import { percent } from "./format.js";

/** @param {{passed: number, failed: number}} counts */
export const passRate = ({ passed, failed }) => passed + failed > 0 ? percent(passed / (passed + failed)) : "–";

/** @param {string} span Which results are counted. */
export const meanings = (span) => tag("div.meanings",
  tag("p", tag("strong", "Pass rate"), ` is passes out of passes and failures, ${span}. It leaves out results that ` +
    "could not be judged, were skipped or cancelled, or were carried over, and runs labelled to be left out."),
  tag("p", tag("strong", "Flaky"), " is a pass on a retry, or on a build that the test had failed on. " +
    "A pass on a later build, or in a rerun, is a plain pass. A test is flaky while it has a flaky result among " +
    "its last 20 since its steps changed."));
