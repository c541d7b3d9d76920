"""Times `agent-qa validate` on more and more test files, each with steps of its own, and planning
on ten times the suites, quarantine, named files and tags."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

BINARY = os.environ.get(
    "AGENT_QA_BINARY", str(Path(__file__).resolve().parents[2] / "build/bin/agent-qa"))
SIZES = (2_500, 10_000, 40_000)
CONFIG = "registry: {targets: {shop: {platform: web, url: 'http://localhost:3000'}}}\n"
TEST = """\
test-id: t_order-number-{n}
name: Order {n} can be paid
target: shop
tags: [orders]
meta: {{timeout: 2m}}
steps:
  - Open the Orders page.
  - Search for {n} and open the first result.
  - In the note field, enter exactly "Paid by {{{{env:USER}}}}".
  - Set the status to "Paid", then click Save.
  - step: Verify order "{n}" appears in the Paid view.
    timeout: 20s
"""


def seconds_to_validate(root, count):
    started = time.perf_counter()
    output = subprocess.check_output([BINARY, "validate"], cwd=root, text=True)
    assert output == f"✔ All files valid ({count + 1} file(s) checked)\n", output
    return time.perf_counter() - started


def write_tests(root, count):
    names = [f"tests/{n}.yaml" for n in range(count)]
    for n, name in enumerate(names):
        Path(root, name).write_text(TEST.format(n=n))
    return names


def in_suites_and_quarantine(root, count):
    for n, name in enumerate(write_tests(root, count)):
        Path(root, f"suites/{n}.suite.yaml").write_text(f"tests: [{{test: {name}}}]")
    Path(root, "quarantine.jsonl").write_text("".join(
        json.dumps({"testId": f"t_order-number-{n}", "until": "2999-01-01"}) + "\n"
        for n in range(count)))
    return ["--all"]


def with_many_tags(root, count):
    Path(root, "tests/a.yaml").write_text(
        json.dumps({"tags": [f"tag{n}" for n in range(10 * count)], "steps": ["Click Go"]}))
    return []


def processor_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def seconds_to_plan(write, count):
    with tempfile.TemporaryDirectory() as root:
        Path(root, "agent-qa.config.yaml").write_text(CONFIG)
        Path(root, "tests").mkdir()
        Path(root, "suites").mkdir()
        command = [BINARY, "run", "--dry-run", *write(root, count)]
        return min(timeit.repeat(lambda: subprocess.check_output(command, cwd=root), number=1,
                                 timer=processor_seconds))


def planning_is_linear():
    ratios = []
    for name, write in {"suites and quarantine": in_suites_and_quarantine,
                        "named files": write_tests, "tags": with_many_tags}.items():
        ratios.append(seconds_to_plan(write, 20_000) / seconds_to_plan(write, 2_000))
        print(f"Ten times the {name} cost {ratios[-1]:.1f} times as much to plan.")
    return max(ratios) < 13


def main():
    seconds = {}
    with tempfile.TemporaryDirectory() as root:
        Path(root, "agent-qa.config.yaml").write_text(CONFIG)
        for written, size in zip((0, *SIZES), SIZES):
            for n in range(written, size):
                path = Path(root, "tests", str(n // 100), f"{n}.yaml")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(TEST.format(n=n))
            seconds[size] = min(seconds_to_validate(root, size) for _ in range(3))
            print(f"{size:>6} files  {seconds[size]:.2f} s")
    growth = seconds[SIZES[-1]] / SIZES[-1] / (seconds[SIZES[0]] / SIZES[0])
    print(f"A file costs {growth:.2f} times as much in the largest project as in the smallest.")
    return 0 if planning_is_linear() and seconds[10_000] < 2 and growth < 1.5 else 1


if __name__ == "__main__":
    sys.exit(main())
