"""Times what each page of the dashboard asks of a coordinator that has stored 100,000 tests."""

import json
import os
import random
import statistics
import sys
import time
import urllib.request

from run import coordinator, report, verdicts

TESTS = 100_000
GOAL_MS = 100
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def get(fleet, path):
    with OPENER.open(f"{fleet.url}/api/{path}", timeout=60) as response:
        return response.read()


def fill(fleet, run_count):
    """One test in twenty fails, for one of forty causes."""
    chance = random.Random(1)
    agents = fleet.connect(20, slots=8)
    for _ in range(run_count):
        fleet.run([f"0 Cause {chance.randrange(40)}" if index % 20 == 0 else 0
                   for index in range(TESTS // run_count)], agents=0)
    while json.loads(get(fleet, "runs?status=unfinished"))["runs"]:
        time.sleep(0.5)
    assert sum(period["passed"] + period["failed"]
               for period in json.loads(get(fleet, "insights"))["periods"]) == TESTS
    return agents


def requests_by_page(fleet):
    latest = json.loads(get(fleet, "runs"))["runs"][0]
    run, last_page = f"runs/{latest['id']}", latest["testCount"] - 50
    cause = json.loads(get(fleet, run))["causes"][0]["fingerprint"]
    history = json.loads(get(fleet, f"{run}/tests/0"))["history"]
    return {
        "Runs": ["info", "runs", "runs?status=passed", "runs?test=absent", "runs?target=absent",
                 "runs?label=absent"],
        "A run": [run, f"{run}/timeline", f"{run}/tests", f"{run}/tests?offset={last_page}",
                  f"{run}/tests?search=order+7", f"{run}/tests?status=running",
                  f"{run}/tests?cause={cause}"],
        "A test": [f"{run}/tests/{last_page}", f"{run}/tests/{last_page}/har"],
        "Tests": ["tests", f"tests?offset={last_page}", "tests?search=order+7", "tests?state=flaky",
                  "tests?order=slowest"],
        "A history": [f"tests/{history}"],
        "Insights": ["insights"],
        "Fleet": ["fleet"],
    }


def median_ms(fleet, path):
    def once():
        started = time.perf_counter()
        get(fleet, path)
        return (time.perf_counter() - started) * 1000
    return statistics.median(once() for _ in range(9))


def main():
    os.environ["GRPC_VERBOSITY"] = "NONE"
    for run_count in [1000, 1]:
        print(f"{run_count:,} run(s) of {TESTS // run_count:,} tests; each page's slowest request")
        with coordinator() as fleet:
            agents = fill(fleet, run_count)
            for page, paths in requests_by_page(fleet).items():
                took_ms, path = max((median_ms(fleet, path), path) for path in paths)
                report(f"  {page}: {path.rsplit('/', 1)[-1]}", f"{took_ms:.1f} ms",
                       f"< {GOAL_MS} ms", took_ms < GOAL_MS)
            agents.communicate("")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
