#!/usr/bin/python3
"""Runs steps that have shaped the resolver, to catch regressions. Its figures are no accuracy."""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import journeys
import miniwob
import outside
import score
from product import Product, RunError
from score import Verdict

GOAL_PERCENT = 90


@dataclass
class Part:
    measure: Callable
    extra_column: Verdict
    goal_name: str = "right"
    goal_verdicts: tuple = (Verdict.RIGHT,)


PARTS = {
    "miniwob": Part(miniwob.measure, Verdict.FAILED_AFTER_PENALTY),
    "apps": Part(journeys.measure_steps, Verdict.NOT_REACHED),
    # A refused twin has failed too, as it must. One that was never reached proves nothing.
    "twins": Part(journeys.measure_twins, Verdict.NOT_REACHED,
                  "reached and failed", (Verdict.RIGHT, Verdict.REFUSED)),
}


def _parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=outside.REPOSITORY / "build/bin/agent-qa",
                        metavar="PATH", help="default: build/bin/agent-qa")
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--match", default="", metavar="TEXT",
                        help="run what has TEXT in its 'app/journey' or 'task/seed N'")
    parser.add_argument("--workers", type=int, default=2 * len(os.sched_getaffinity(0)),
                        metavar="N", help="tests at a time (default: two for each core)")
    parser.add_argument("--verbose", action="store_true", help="list each miss with its error")
    arguments = parser.parse_args()
    if not arguments.binary.is_file():
        parser.error(f"{arguments.binary} does not exist. Build it, or pass --binary.")
    return arguments


def _report(name, outcomes, verbose):
    """Prints a part's results and returns whether it met its goal."""
    part = PARTS[name]
    if verbose:
        score.print_misses(outcomes)
    score.print_table(name, outcomes,
                      [Verdict.RIGHT, Verdict.REFUSED, Verdict.WRONG, part.extra_column])
    share = score.percent(outcomes, *part.goal_verdicts)
    wrong = sum(outcome.verdict is Verdict.WRONG for outcome in outcomes)
    met = share >= GOAL_PERCENT and wrong == 0
    print(f"Goal {'met' if met else 'MISSED'}: {share:.1f}% {part.goal_name} "
          f"(at least {GOAL_PERCENT}%), {wrong} wrong (none allowed).\n", flush=True)
    return met


def main():
    arguments = _parse_arguments()
    product = Product(arguments.binary.resolve(), arguments.workers)
    goals = []
    for name in [arguments.only] if arguments.only else PARTS:
        if outcomes := PARTS[name].measure(product, arguments.match):
            goals.append(_report(name, outcomes, arguments.verbose))
    if not goals:
        raise RunError(f"No task or journey matches {arguments.match!r}.")
    return 0 if all(goals) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (RunError, subprocess.SubprocessError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
