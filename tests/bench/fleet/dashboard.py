"""Times what each page of the dashboard asks of a coordinator.

    dashboard.py [tests] [runs]

tests: with 100,000 stored tests. runs: with 100,000 stored runs, against 10,000.
"""

import contextlib
import json
import os
import random
import sqlite3
import statistics
import sys
import time
import urllib.request

from run import coordinator, report, verdicts

TESTS = 100_000
GOAL_MS = 100
REAL_RUNS = 60
FIRST_REAL_KEY = 1_000_000
OLD_RUN = f"r_{77 * 2654435761:020x}"
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def get(fleet, path):
    with OPENER.open(f"{fleet.url}/api/{path}", timeout=60) as response:
        return response.read()


def fill(fleet, run_count, test_count):
    """One test in twenty fails, for one of forty causes."""
    chance = random.Random(1)
    agents = fleet.connect(20, slots=8)
    for _ in range(run_count):
        fleet.run([f"0 Cause {chance.randrange(40)}" if index % 20 == 0 else 0
                   for index in range(test_count)], agents=0)
    while json.loads(get(fleet, "runs?status=unfinished"))["runs"]:
        time.sleep(0.5)
    assert sum(period["passed"] + period["failed"]
               for period in json.loads(get(fleet, "insights"))["periods"]
               ) == run_count * test_count
    return agents


def requests_by_page(fleet):
    latest = json.loads(get(fleet, "runs"))["runs"][0]
    run, last_page = f"runs/{latest['id']}", max(latest["testCount"] - 50, 0)
    cause = json.loads(get(fleet, run))["causes"][0]["fingerprint"]
    history = json.loads(get(fleet, f"{run}/tests/0"))["history"]
    return {
        "Runs": ["info", "runs", "runs?status=passed", "runs?test=absent", "runs?target=absent",
                 "runs?label=absent", f"runs?label={OLD_RUN}", "runs?test=order+7",
                 "runs?project=absent"],
        "A run": [run, f"{run}/timeline", f"{run}/tests", f"{run}/tests?offset={last_page}",
                  f"{run}/tests?search=order+7", f"{run}/tests?status=running",
                  f"{run}/tests?cause={cause}"],
        "A test": [f"{run}/tests/{last_page}", f"{run}/tests/{last_page}/har",
                   f"{run}/tests/0/last-pass"],
        "Tests": ["tests", f"tests?offset={last_page}", "tests?search=order+7", "tests?state=flaky",
                  "tests?order=slowest"],
        "A history": [f"tests/{history}"],
        "Insights": ["insights", f"insights?since={(int(time.time()) // 3600 - 2150) * 3600000}"],
        "Fleet": ["fleet"],
    }


def time_ms(fleet, path):
    started = time.perf_counter()
    get(fleet, path)
    return (time.perf_counter() - started) * 1000


def median_ms(fleet, path):
    return statistics.median(time_ms(fleet, path) for _ in range(9))


def quickest_ms(*requests):
    """By turns, since other work can only add to a time, and adds more than most of these take."""
    rounds = [[time_ms(*request) for request in requests] for _ in range(25)]
    return [min(times) for times in zip(*rounds)]


def many_tests():
    for run_count in [1000, 1]:
        print(f"{run_count:,} run(s) of {TESTS // run_count:,} tests; each page's slowest request")
        with coordinator() as fleet:
            agents = fill(fleet, run_count, TESTS // run_count)
            for page, paths in requests_by_page(fleet).items():
                took_ms, path = max((median_ms(fleet, path), path) for path in paths)
                report(f"  {page}: {path.rsplit('/', 1)[-1]}", f"{took_ms:.1f} ms",
                       f"< {GOAL_MS} ms", took_ms < GOAL_MS)
            agents.communicate("")


def copy_rows(database, table, source, count, **changes):
    """Each change is SQL, in which n counts the copies."""
    columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
    database.execute(
        f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?) "
        f"INSERT INTO {table} SELECT {', '.join(changes.get(name, name) for name in columns)} "
        f"FROM copies, {table} WHERE {source}", [count])


def add_older_runs(database, count):
    """To run so many would take hours, so the first real run is copied over the last 90 days."""
    database.create_function("swap", 3, lambda data, old, new: data.replace(old.encode(),
                                                                            new.encode()))
    first = FIRST_REAL_KEY + 1
    run_id, age = "printf('r_%020x', n * 2654435761)", f"({count} - n) * {90 * 86400000 // count}"
    copy_rows(database, "runs", f"key = {first}", count, key="n", id=run_id, build="'build-' || n",
              labels=f"{run_id} || char(10) || 'build-' || n", created_ms=f"created_ms - {age}",
              finished_ms=f"finished_ms - {age}", summary=f"swap(summary, id, {run_id})")
    copy_rows(database, "tests", f"run = {first}", count, run="n")
    database.execute("UPDATE test_names SET first_run = 1")
    for table, source, span in [("run_tallies", "TRUE", 1), ("test_tallies", "hours = 1", 1),
                                ("test_tallies", "hours = 24", 24)]:
        copy_rows(database, table,
                  f"{source} AND hour = (SELECT min(hour) FROM {table} WHERE {source})",
                  90 * 24 // span, hour=f"hour - n * {span}")
    database.commit()


@contextlib.contextmanager
def store_of(run_count):
    with coordinator() as fleet:
        with contextlib.closing(sqlite3.connect(fleet.folder / "data/store.db", 60)) as database:
            database.execute("INSERT INTO sqlite_sequence VALUES ('runs', ?)", [FIRST_REAL_KEY])
            database.commit()
            fill(fleet, REAL_RUNS, 20).communicate("")
            add_older_runs(database, run_count - REAL_RUNS)
        yield fleet


def many_runs():
    print("100,000 runs of 20 tests against 10,000; each page's request that grew most")
    with store_of(10_000) as small, store_of(100_000) as large:
        assert json.loads(get(large, f"runs?label={OLD_RUN}"))["further"]
        larger = requests_by_page(large)
        for page, paths in requests_by_page(small).items():
            times = [(*quickest_ms((large, other), (small, path)), path)
                     for path, other in zip(paths, larger[page])]
            after_ms, before_ms, path = max(times, key=lambda both: both[0] / both[1])
            request = path.rsplit("/", 1)[-1][:24]
            report(f"  {page}: {request}, {before_ms:.1f} to {after_ms:.1f} ms",
                   f"{after_ms / before_ms:.2f}x", "< 2x", after_ms < 2 * before_ms)


def main():
    os.environ["GRPC_VERBOSITY"] = "NONE"
    for name in sys.argv[1:] or ["tests", "runs"]:
        {"tests": many_tests, "runs": many_runs}[name]()
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
