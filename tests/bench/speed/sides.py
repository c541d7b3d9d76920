"""The contestants. Each writes its tests into a folder, and yields the command that runs them."""

import contextlib
import json
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import yaml

import packages
from apps import App, Borrowed
from harness import wait_until

BROWSER = shutil.which("chromium-headless-shell")
PLAYWRIGHT_VERSION = "1.66.1"


@dataclass
class Workload:
    binary: Path
    app: App | Borrowed
    count: int
    workers: int
    failures: int = 0

    @property
    def names(self):
        return [f"Ada{index:04}" for index in range(self.count)]

    def steps(self, name, form):
        """A test that is to fail expects another name in its last check."""
        forms = [step[form] for step in self.app.journey]
        if self.failures and self.names.index(name) % (self.count // self.failures) == 4:
            forms[-1] = forms[-1].replace("NAME", "Grace")
        return json.loads(json.dumps(forms).replace("NAME", name))


def _write_workspace(work, folder):
    (folder / "agent-qa.config.yaml").write_text(yaml.safe_dump(
        {"registry": {"targets": {"app": {"platform": "web", "url": work.app.url}}}}))
    (folder / "tests").mkdir(exist_ok=True)
    for name in work.names:
        (folder / f"tests/{name}.yaml").write_text(yaml.safe_dump(
            {"test-id": f"t_{name.lower()}", "name": name, "target": "app",
             "steps": work.steps(name, 0)}))


@contextlib.contextmanager
def embedded(work, folder):
    _write_workspace(work, folder)
    yield [work.binary, "run", "--workers", work.workers]


@contextlib.contextmanager
def _service(work, folder, ready, *arguments):
    log = folder / f"{arguments[0]}.txt"
    with log.open("w") as output, subprocess.Popen(
            [work.binary, *arguments], cwd=folder, stdout=output, stderr=output) as process:
        try:
            yield process, wait_until(lambda: re.search(ready, log.read_text()), arguments[0])
        finally:
            process.terminate()


@contextlib.contextmanager
def fleet_with_agent(work, folder):
    """A new coordinator and agent, so no browser is warm. Also yields the agent's pid."""
    _write_workspace(work, folder)
    with _service(work, folder, r"Listening on (\S+) ", "coordinator", "--listen=127.0.0.1:0",
                  "--http=127.0.0.1:0", "--data-dir=data") as (_, listening):
        option = f"--coordinator={listening[1]}"
        with _service(work, folder, "Connected", "agent", option,
                      f"--slots={work.workers}") as (agent, _):
            yield [work.binary, "run", option], agent.pid


@contextlib.contextmanager
def fleet(work, folder):
    with fleet_with_agent(work, folder) as (command, _):
        yield command


@contextlib.contextmanager
def playwright(work, folder):
    modules = packages.npm_package("@playwright/test", PLAYWRIGHT_VERSION).parents[1]
    if not (folder / "node_modules").exists():
        (folder / "node_modules").symlink_to(modules)
    (folder / "playwright.config.js").write_text("module.exports = " + json.dumps({
        "fullyParallel": True, "workers": work.workers, "reporter": "line", "timeout": 180000,
        "use": {"baseURL": work.app.url, "screenshot": "only-on-failure",
                "launchOptions": {"executablePath": BROWSER}}}))
    lines = ['const { test, expect } = require("@playwright/test");']
    for name in work.names:
        calls = [call for step in work.steps(name, 1)
                 for call in (step if isinstance(step, list) else [step])]
        lines += [f'test("{name}", async ({{ page }}) => {{', '  await page.goto("/");',
                  *(f"  await {call};" for call in calls), "});"]
    (folder / "journeys.spec.js").write_text("\n".join(lines))
    yield ["node", modules / "@playwright/test/cli.js", "test"]


@contextlib.contextmanager
def bare(work, folder):
    (folder / "plan.json").write_text(json.dumps({
        "browser": BROWSER, "url": work.app.url, "workers": work.workers,
        "tests": [work.steps(name, 2) for name in work.names]}))
    yield ["node", Path(__file__).with_name("bare.mjs")]
