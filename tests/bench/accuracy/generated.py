#!/usr/bin/python3
"""Judges 10,000 generated claims, each with a false twin and its negation."""

import argparse
import sys
from pathlib import Path

import outside

sys.path.append(str(outside.REPOSITORY / "tests"))
import generated_claims  # noqa: E402
from harness import Site  # noqa: E402

CLAIMS_EACH = 50
GOAL_PERCENT = 95


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=outside.REPOSITORY / "build/bin/agent-qa")
    parser.add_argument("--pages", type=int, default=200, help=f"each has {CLAIMS_EACH} claims")
    parser.add_argument("--seed", type=int, default=0, help="of the first page")
    arguments = parser.parse_args()
    with Site() as site:
        tally = generated_claims.judge(
            arguments.binary.resolve(), site, outside.REPOSITORY / "build/generated",
            range(arguments.seed, arguments.seed + arguments.pages), CLAIMS_EACH, 10)
    for title, lines in (("FALSE PASS", tally.false_passes), ("LAW", tally.broken_laws),
                         ("missed", tally.true_misses)):
        print(*(f"{title} {line}\n" for line in lines[:20]), sep="", end="")
    print(f"{tally.count} true claims: {tally.percent_passed:.1f}% passed. "
          f"{2 * tally.count} false claims: {len(tally.false_passes)} passed. "
          f"Laws broken: {len(tally.broken_laws)}.")
    return bool(tally.false_passes or tally.broken_laws or tally.percent_passed < GOAL_PERCENT)


if __name__ == "__main__":
    sys.exit(main())
