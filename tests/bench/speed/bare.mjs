// The limit: the least that can drive a journey with real input, in a fresh context for each test.
// It is given CSS selectors, waits for nothing but its target, and records nothing.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";

const { browser, url, workers, tests } = JSON.parse(readFileSync("plan.json", "utf8"));

/** Runs in the page. Waits until the step can be taken, and returns where to press. */
function prepare([verb, selector, text]) {
  const attempt = () => {
    const element = document.querySelector(selector);
    if (verb === "miss") return !element;
    if (!element?.checkVisibility() || element.disabled) return false;
    if (verb === "see") return element.textContent.includes(text);
    element.scrollIntoViewIfNeeded();
    const box = element.getBoundingClientRect();
    const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    if (!element.contains(document.elementFromPoint(point.x, point.y))) return false;
    if (verb === "fill") element.select();
    if (verb === "select") {
      element.value = text;
      element.dispatchEvent(new Event("change", { bubbles: true }));
    }
    return point;
  };
  return attempt() || new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => {
      const result = attempt();
      if (!result) return;
      observer.disconnect();
      resolve(result);
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    setTimeout(() => reject(new Error(`cannot ${verb} ${selector}`)), 30000);
  });
}

function launch(profile) {
  const child = spawn(browser, ["--headless", "--remote-debugging-pipe", "--disable-gpu",
    "--no-sandbox", "--no-first-run", "--no-startup-window", "--disable-background-networking",
    `--user-data-dir=${profile}`],
  { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"], detached: true });
  const waiting = new Map();
  let lastId = 0;
  let unread = "";
  child.stdio[4].setEncoding("utf8").on("data", (chunk) => {
    const messages = (unread + chunk).split("\0");
    unread = messages.pop();
    for (const { id, result, error } of messages.map((text) => JSON.parse(text))) {
      if (error || result?.exceptionDetails) throw new Error(JSON.stringify(error ?? result));
      waiting.get(id)?.(result);
    }
  });
  const call = (method, params, sessionId) => new Promise((resolve) => {
    waiting.set(++lastId, resolve);
    child.stdio[3].write(`${JSON.stringify({ id: lastId, method, params, sessionId })}\0`);
  });
  return { call, kill: () => process.kill(-child.pid, "SIGKILL") };
}

async function runTest(call, steps) {
  const context = await call("Target.createBrowserContext");
  const target = await call("Target.createTarget", { url: "about:blank", ...context });
  const { sessionId } = await call("Target.attachToTarget", { ...target, flatten: true });
  const tab = (method, params) => call(method, params, sessionId);
  tab("Emulation.setDeviceMetricsOverride",
    { width: 1280, height: 720, deviceScaleFactor: 1, mobile: false });
  await tab("Page.navigate", { url });
  await tab("Runtime.evaluate", { awaitPromise: true, expression: `document.readyState === "loading"
    && new Promise((resolve) => addEventListener("DOMContentLoaded", () => resolve()))` });
  for (const step of steps) {
    const { result } = await tab("Runtime.evaluate",
      { expression: `(${prepare})(${JSON.stringify(step)})`, awaitPromise: true, returnByValue: true });
    if (step[0] === "fill") await tab("Input.insertText", { text: step[2] });
    if (step[0] !== "click") continue;
    const press = { ...result.value, button: "left", clickCount: 1 };
    tab("Input.dispatchMouseEvent", { type: "mouseMoved", ...result.value });
    tab("Input.dispatchMouseEvent", { type: "mousePressed", ...press });
    await tab("Input.dispatchMouseEvent", { type: "mouseReleased", ...press });
  }
  await call("Target.disposeBrowserContext", context);
}

await Promise.all(Array.from({ length: workers }, async (_, worker) => {
  const { call, kill } = launch(`profile-${process.pid}-${worker}`);
  while (tests.length > 0) await runTest(call, tests.shift());
  kill();
}));
