#!/usr/bin/python3
"""Measures agent-qa against Playwright Test, and prints the tables of docs/performance.md."""

import argparse
import contextlib
import functools
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[3]
sys.path[1:1] = [str(ROOT / "tests"), str(ROOT / "tests/fixtures"),
                 str(ROOT / "tests/bench/accuracy")]
import apps  # noqa: E402
import measure  # noqa: E402
import sides  # noqa: E402

# Title, app, tests, workers, failures, and how many times faster than Playwright Test is the goal.
RACES = {
    "cold": ("One 12-step test, cold", apps.order, 1, 1, 0, 5),
    "parallel": ("40 such tests, 2 workers", apps.order, 40, 2, 0, 2.5),
    "failing": ("20 such tests, of which 2 fail", apps.order, 20, 2, 2, 2),
    "app": ("A single-page app (Swagger UI), 20 tests", apps.swagger, 20, 2, 0, 1.6),
    "components": ("A component library (MUI), 12 tests", apps.mui, 12, 2, 0, 1.5),
    "sign-in": ("Server-rendered, with sign-in (Flask-AppBuilder), 12 tests", apps.museum, 12, 2, 0,
                1.5),
    "large": ("A page of 5,000 nodes, 2 tests", lambda: apps.order(5000), 2, 1, 0, 3),
    "huge": ("A page of 50,000 nodes, 2 tests", lambda: apps.order(50000), 2, 1, 0, 2),
}
RACE_HEADINGS = ["Case", "agent-qa", "Playwright Test", "Bare script", "Faster by", "Goal", "Load"]
# A case gets rounds until it has had this long.
SECONDS_FOR_CASE = 35
FEWEST_ROUNDS, MOST_ROUNDS = 2, 7
# What agent-qa took in each race so far.
our_times = {}


@contextlib.contextmanager
def workload(options, make_app, *shape):
    with make_app().serve() as app, tempfile.TemporaryDirectory(prefix="speed-") as folder:
        yield sides.Workload(options.binary.resolve(), app, *shape), Path(folder)


def run_side(side, work, root, watch=None):
    """Returns its wall and CPU seconds."""
    folder = root / side.__name__
    folder.mkdir(exist_ok=True)
    with measure.cpu_seconds() as cpu, side(work, folder) as command:
        seconds = measure.run(command, folder, watch, work.failures)
    work.app.confirm(work.names)
    return seconds, cpu[0]


def turns(options):
    ends = time.monotonic() + SECONDS_FOR_CASE
    for turn in range(options.rounds or MOST_ROUNDS):
        if options.rounds or turn < FEWEST_ROUNDS or time.monotonic() < ends:
            yield turn


def alternate(options, contestants, work, root):
    """Returns each side's median wall and CPU seconds. They take turns to go first."""
    times = {side: [] for side in contestants}
    for turn in turns(options):
        first = turn % len(contestants)
        for side in contestants[first:] + contestants[:first]:
            times[side].append(run_side(side, work, root))
    return [[median(column) for column in zip(*rounds)] for rounds in times.values()]


def print_setting(options):
    processor = re.search(r"model name\s*: (.*)|$", Path("/proc/cpuinfo").read_text())[1]
    browser = subprocess.run([sides.BROWSER, "--version"], capture_output=True, text=True).stdout
    print(f"Cores: {len(os.sched_getaffinity(0))} ({processor or os.uname().machine}). "
          f"Browser: {browser.strip()}.")


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_headings(headings):
    print()
    print_row(*headings)
    print("|---" * len(headings) + "|")


def goal(text, met):
    return text if met else f"{text}, **missed**"


def load():
    return f"{os.getloadavg()[0]:.1f}"


def race(options, name):
    title, *shape, wanted = RACES[name]
    with workload(options, *shape) as (work, root):
        times = alternate(options, [sides.embedded, sides.playwright], work, root)
        has_bare = len(work.app.journey[0]) == 3 and not work.failures
        times.append(run_side(sides.bare, work, root) if has_bare else None)
    our_times[name] = times[0]
    wall, cpu = (theirs / ours for ours, theirs in zip(*times[:2]))
    print_row(title, *("{:.2f} ({:.2f})".format(*side) if side else "" for side in times),
              f"**{wall:.1f}×** ({cpu:.1f}×)", goal(f"{wanted}×", wall >= wanted), load())


def growth(options):
    """What the nodes add to the CPU time of the same tests on the page without them."""
    def cpu(name, *shape):
        with workload(options, *shape) as (work, root):
            return (our_times.get(name) or alternate(options, [sides.embedded], work, root)[0])[1]

    plain = cpu("plain", apps.order, *RACES["large"][2:4])
    large, huge = (cpu(name, *RACES[name][1:4]) - plain for name in ("large", "huge"))
    print_row("CPU time that 5,000 nodes add, and 50,000",
              f"{large:.2f} s and {huge:.2f} s: **{huge / large:.1f}×**",
              goal("At most 10×", huge <= large * 10), load())


def note_peak(peaks, pid):
    # The first of the family is only our timeout.
    members = measure.family(pid)[1:]
    peaks.append(sum(each.peak_megabytes for each in members if not each.is_browser))


def memory(options):
    """A run of its own, since sampling takes time."""
    ours, theirs = [], []
    with workload(options, apps.order, 40, 2) as (work, root):
        for side, peaks in [(sides.embedded, ours), (sides.playwright, theirs)]:
            run_side(side, work, root, functools.partial(note_peak, peaks))
    share = max(theirs) / max(ours)
    print_row("Peak memory without the browser, 2 workers",
              f"{max(ours):.0f} MB against {max(theirs):.0f} MB: **1/{share:.1f}**",
              goal("1/15", share >= 15), load())


def fleet(options):
    with workload(options, apps.order, 40, 2) as (work, root):
        apart, together = alternate(options, [sides.fleet, sides.embedded], work, root)
    extra = apart[0] / together[0] - 1
    print_row("A separate coordinator and agent, 40 tests",
              f"{apart[0]:.2f} s against {together[0]:.2f} s embedded: **{extra:+.0%}**",
              goal("Within 5%", extra <= 0.05), load())


def soak(options):
    """Compares the second tenth of the run, when all is warm, with the last."""
    tenths, browsers = [[] for _ in range(11)], set()

    def take_stock(_):
        if members := measure.family(agent):
            tenths[len(work.app.received) * 10 // options.soak_tests].append(
                (members[0].megabytes, members[0].descriptors, len(members)))
            browsers.update(member.pid for member in members if member.parent == agent)

    with workload(options, apps.visit, options.soak_tests, 2) as (work, root):
        with sides.fleet_with_agent(work, root) as (command, agent):
            measure.run(command, root, take_stock)
        work.app.confirm(work.names)
    early, late = ([median(column) for column in zip(*tenths[i])] for i in (1, 9))
    changes = [f"{before:.0f} → {after:.0f} {unit}"
               for before, after, unit in zip(early, late, ["MB", "descriptors", "processes"])]
    flat = all(after <= before * 1.1 for before, after in zip(early, late))
    print_row(f"{options.soak_tests:,} tests on one agent, 2 slots",
              f"{', '.join(changes)}; {len(browsers)} browsers",
              goal("Flat; browsers recycled", flat and len(browsers) > 2), load())


OTHERS = {"growth": growth, "memory": memory, "fleet": fleet, "soak": soak}


def main():
    cases = [*RACES, *OTHERS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*",
                        help=f"any of {', '.join(cases)}; all but the last two by default")
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--soak-tests", type=int, default=2000)
    parser.add_argument("--binary", type=Path, default=ROOT / "build/bin/agent-qa")
    options = parser.parse_args()
    chosen = options.cases or cases[:-2]
    if unknown := set(chosen) - set(cases):
        parser.error(f"there is no case {unknown.pop()}; choose from {', '.join(cases)}")
    os.environ["AGENT_QA_BROWSER_PATH"] = sides.BROWSER
    print_setting(options)
    measure.adopt_orphans()
    if races := [name for name in chosen if name in RACES]:
        print_headings(RACE_HEADINGS)
    for name in races:
        race(options, name)
    if others := [OTHERS[name] for name in chosen if name in OTHERS]:
        print_headings(["Case", "Measured", "Goal", "Load"])
    for case in others:
        case(options)


if __name__ == "__main__":
    main()
