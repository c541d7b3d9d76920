"""Runs tests through the agent-qa binary and reads each step's result from its JUnit report."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import yaml

# Short waits, because every twin sits one out.
TIMEOUTS = {"expect": "2s", "wait": "3s", "step": "1m", "test": "5m"}
UPLOADS = {"fixtures/receipt.txt": "One ladder, paid in full.\n"}
RUN_DEADLINE_SECONDS = 1800
NOT_STARTED = -1
STEP_LINE = re.compile(r"^\d+\. \[([A-Z]+)\] .*(?:\n   Error: (.*))?", re.MULTILINE)


class RunError(Exception):
    """The binary gave no usable report, so there is nothing to score."""


@dataclass
class Test:
    url: str
    steps: list[str]


@dataclass
class Result:
    """How many steps passed (or NOT_STARTED), and the error of the next one unless all did."""
    passed: int
    error: str | None

    @property
    def found_false(self):
        return self.error is not None and self.error.startswith("Expected")


@dataclass
class Product:
    binary: Path
    workers: int

    def run(self, tests):
        """Returns a Result for each Test, in order."""
        if not tests:
            return []
        with tempfile.TemporaryDirectory(prefix="accuracy-") as folder:
            _write_workspace(Path(folder), tests)
            report = Path(folder, "junit.xml")
            process = subprocess.run(
                [self.binary, "run", "--workers", str(self.workers), "--junit-output", report],
                cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                errors="replace", timeout=RUN_DEADLINE_SECONDS)
            if process.returncode not in (0, 1) or not report.exists():
                raise RunError(f"{self.binary} exited with {process.returncode} and no usable "
                               f"report:\n{process.stdout[-4000:]}")
            cases = {case.get("name"): case for case in ElementTree.parse(report).iter("testcase")}
        return [_read_result(cases.get(_name(index)), test) for index, test in enumerate(tests)]


def _name(index):
    """Spelt in letters, so that it can also be a word of a test's ID."""
    return "case" + "".join(chr(ord("a") + int(digit)) for digit in f"{index:04}")


def _write_workspace(root, tests):
    targets = {test.url: _name(index) for index, test in enumerate(tests)}
    files = dict(UPLOADS)
    files["agent-qa.config.yaml"] = yaml.safe_dump({
        "registry": {"targets": {name: {"platform": "web", "url": url}
                                 for url, name in targets.items()}},
        "use": {"timeout": TIMEOUTS},
    })
    for index, test in enumerate(tests):
        name = _name(index)
        files[f"tests/{name}.yaml"] = yaml.safe_dump(
            {"test-id": f"t_accuracy-{name}", "name": name, "target": targets[test.url],
             "steps": test.steps}, allow_unicode=True, sort_keys=False, width=float("inf"))
    for path, text in files.items():
        (root / path).parent.mkdir(exist_ok=True)
        (root / path).write_text(text, encoding="utf-8")


def _read_result(case, test):
    if case is None:
        raise RunError(f"The report leaves out the test of {test.steps}.")
    lines = STEP_LINE.findall(case.findtext("system-out", ""))
    passed = next((index for index, (status, _) in enumerate(lines) if status != "PASSED"),
                  len(lines))
    if passed == len(test.steps):
        return Result(passed, None)
    if passed < len(lines) and lines[passed][0] == "FAILED":
        return Result(passed, lines[passed][1])
    # No step is to blame, as when the page did not open. A twin must not score by that.
    reasons = [child.get("message") for child in case if child.get("message")]
    return Result(NOT_STARTED, f"The test stopped without a failed step: {'; '.join(reasons)}")
