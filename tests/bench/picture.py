#!/usr/bin/python3
"""Takes docs/dashboard.png: the demo's failed test, as the dashboard shows it."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[1:1] = [str(ROOT / "tests"), str(ROOT / "tests/fixtures")]
import packages  # noqa: E402
from harness import Process  # noqa: E402

PHOTOGRAPHER = """const [modules, executablePath, url, path] = JSON.parse(process.argv[1]);
(async () => {
  const browser = await require(modules).chromium.launch({executablePath});
  const page = await browser.newPage(
    {viewport: {width: 1280, height: 1000}, deviceScaleFactor: 1.25});
  await page.goto(url);
  await page.locator("main a[href*=runs]").first().click();
  await page.getByText("A finished task leaves the Assigned view").first().click();
  await page.getByText("Read as").first().waitFor();
  await page.waitForLoadState("networkidle");
  await page.mouse.move(0, 0);
  await page.screenshot({path, animations: "disabled"});
  await browser.close();
})()"""


def main():
    binary = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "build/bin/agent-qa").resolve()
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "XDG_CACHE_HOME": cache}
        for options, code in [[], 0], [["--bug"], 1]:
            done = subprocess.run([binary, "demo", "--quiet", "--browser=chromium", *options],
                                  env=environment)
            if done.returncode != code:
                sys.exit(f"The demo gave {done.returncode}.")
        dashboard = Process([binary, "dashboard", "--port=0"], Path(cache, "dashboard.log"),
                            cwd=Path(cache, "agent-qa/demo"), env=environment)
        try:
            subprocess.run(["node", "-e", PHOTOGRAPHER, json.dumps([
                str(packages.npm_package("playwright-core", "1.66.1")),
                shutil.which("chromium-headless-shell"),
                dashboard.wait_for(re.compile(r"http://\S+(?=\s)"))[0],
                str(ROOT / "docs/dashboard.png")])], check=True)
        finally:
            dashboard.popen.terminate()
            dashboard.popen.wait()


if __name__ == "__main__":
    main()
