"""Has a suite written from each application's address, and runs it against planted bugs."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from applications import APPLICATIONS, outside

BINARY = os.environ.get("AGENT_QA_BINARY", outside.REPOSITORY / "build/bin/agent-qa")
DEADLINE_SECONDS = 3600
GOAL = 0.8


def write_suite(application, base, project, proves):
    (project / "e2e-tests").mkdir(parents=True, exist_ok=True)
    if application.login is not None:
        (project / "e2e-tests/.env.testing").write_text(
            "TEST_USER_EMAIL={}\nTEST_USER_PASSWORD={}\n".format(*application.login))
    for command in (["plan", base + application.path, "--no-model"],
                    ["generate", "--format", "yaml", *([] if proves else ["--no-prove"])]):
        subprocess.run([BINARY, "author", *command, "--yes"], cwd=project, check=True,
                       timeout=DEADLINE_SECONDS)


def run_suite(base, project, *options):
    """Returns how many tests passed, and where each of the others failed."""
    report = project / "report.json"
    report.unlink(missing_ok=True)
    subprocess.run([BINARY, "run", "--target-url", f"app={base}", "--reporter", "json",
                    "--json-output", report, *options], cwd=project, timeout=DEADLINE_SECONDS,
                   stdout=subprocess.DEVNULL)
    results = [test["result"] for test in json.loads(report.read_text())["tests"]]
    return (sum(result["outcome"] == "passed" for result in results),
            [f"{result['info']['name']}: {result['failure']['message']}" for result in results
             if result["outcome"] == "failed"])


def measure(name, project, proves):
    """Returns whether the suite passes twice on the sound application, and the bugs it catches."""
    application = APPLICATIONS[name]
    with application.serve(None) as base:
        if not (project / "tests").exists():
            write_suite(application, base, project, proves)
        runs = [run_suite(base, project) for _ in range(2)]
    for passed, failures in runs:
        print(f"{name}, sound: {passed} passed", *failures, sep="\n    ", flush=True)
    caught = 0
    for words, bug in application.bugs.items():
        with application.serve(bug) as base:
            _, failures = run_suite(base, project, "--bail")
        caught += bool(failures)
        print(f"{name}, {words}: {'caught' if failures else 'MISSED'}", *failures[:1],
              sep="\n    ", flush=True)
    return all(passed and not failures for passed, failures in runs), caught


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="APPLICATION", help=", ".join(APPLICATIONS))
    parser.add_argument("--keep", type=Path, help="Keep the projects here, and reuse their tests")
    parser.add_argument("--no-prove", action="store_true", help="Keep the tests unproved")
    arguments = parser.parse_args()
    names = arguments.names or list(APPLICATIONS)
    with tempfile.TemporaryDirectory() as temporary:
        results = [measure(name, (arguments.keep or Path(temporary)).resolve() / name,
                           not arguments.no_prove) for name in names]
    steady, caught = (sum(column) for column in zip(*results))
    bugs = sum(len(APPLICATIONS[name].bugs) for name in names)
    print(f"\nCaught {caught} of {bugs}. {steady} of {len(names)} suites passed twice running.")
    return 0 if steady == len(names) and caught >= GOAL * bugs else 1


if __name__ == "__main__":
    sys.exit(main())
