"""Storage states against real Playwright, and hooks against real Bun."""

import os
import platform
import shutil
import subprocess

from packages import npm_package
from workspaces import Run, add_hook, equals

SIGN_IN = """<script>
localStorage.theme = "dark";
const opening = indexedDB.open("app");
opening.onupgradeneeded = () => opening.result.createObjectStore("keys").put({id: 7}, "user");
opening.onsuccess = () => document.body.append("Done");
</script><body>"""
HOME = """<body><script>
const opening = indexedDB.open("app");
opening.onsuccess = () => {
  const read = opening.result.transaction("keys").objectStore("keys").get("user");
  read.onsuccess = () => document.body.append(`%s ${localStorage.theme} ${read.result.id}`);
};
</script>"""
PLAYWRIGHT = """
const [module, executablePath, url, text, load, save] = process.argv.slice(1);
(async () => {
  const browser = await require(module).chromium.launch({ executablePath });
  const context = await browser.newContext({ storageState: load || undefined });
  const page = await context.newPage();
  await page.goto(url);
  await page.getByText(text).waitFor();
  if (save) await context.storageState({ path: save, indexedDB: true });
  await browser.close();
})();
"""


def playwright(url, text, load="", save=""):
    subprocess.run(["node", "-e", PLAYWRIGHT, npm_package("playwright-core", "1.66.1"),
                    shutil.which("chromium-headless-shell"), url, text, load, save],
                   check=True, timeout=120)


def test_storage_states_go_both_ways(project, site):
    site.pages["/sign-in"] = (200, {"Set-Cookie": "session=abc; HttpOnly; Max-Age=900"}, SIGN_IN)
    site.pages["/home"] = lambda request: HOME % request.headers["Cookie"]
    states = project.root / ".agent-qa/auth-states/app"
    states.mkdir(parents=True)
    playwright(f"{site.url}/sign-in", "Done", save=states / "theirs.json")
    project.configure(use={"timeout": {"expect": "10s"}})
    project.test("loads", "Go to /home", 'Verify "session=abc dark 7" appears',
                 use={"authState": "theirs"})
    project.test("captures", "Go to /sign-in", 'Verify "Done" appears',
                 use={"authState": {"name": "ours", "capture": True}})
    Run(project).assert_passed()
    playwright(f"{site.url}/home", "session=abc dark 7", load=states / "ours.json")


def test_a_hook_runs_in_bun(project):
    machine = {"x86_64": "x64"}.get(platform.machine(), platform.machine())
    programs = npm_package(f"@oven/bun-linux-{machine}", "1.5.0") / "bin"
    hook = add_hook(project, "typed", """
        const answer: number = 6 * 7;
        await Bun.write("/tmp/agent-qa.env", `ANSWER=${answer}`);""", "bun")
    project.test("bun", equals("ANSWER", "42"), setup=[hook])
    Run(project, env={"PATH": f"{programs}:{os.environ['PATH']}"}).assert_passed()
