#!/usr/bin/python3
"""Prints how the built-in resolver did on each blind round when it first met it.

A round that has not been met is run first, once, and its figures are recorded.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import meeting
import outside
import reference

RECORD = reference.FOLDER / "first-meetings.json"
GOAL_PERCENT = 85


def figures_of(outcomes):
    counts = Counter((outcome["kind"], outcome["verdict"]) for outcome in outcomes)
    kinds = Counter(outcome["kind"] for outcome in outcomes)
    return {"actions": kinds["do"], "actions right": counts["do", "right"],
            "claims": kinds["check"], "claims right": counts["check", "right"],
            "called false": counts["check", "called false"] + counts["do", "called false"],
            "false claims": kinds["twin"] + kinds["negation"],
            "false passes": counts["twin", "false pass"] + counts["negation", "false pass"],
            "wrong actions": counts["do", "wrong action"]}


def percent_right(figures):
    return (100 * (figures["actions right"] + figures["claims right"])
            / (figures["actions"] + figures["claims"]))


def meets_goal(figures):
    return (percent_right(figures) >= GOAL_PERCENT
            and figures["called false"] * 100 <= figures["claims"]
            and figures["false passes"] == figures["wrong actions"] == 0)


def print_table(rounds):
    print("| Round | Steps right | Actions right | True claims passed | Called false "
          "| False claims passed | Wrong actions |\n|" + "---|" * 7)
    for name, each in rounds.items():
        print(f"| {name} | {percent_right(each):.0f}% "
              f"| {each['actions right']} of {each['actions']} "
              f"| {each['claims right']} of {each['claims']} | {each['called false']} "
              f"| {each['false passes']} of {each['false claims']} | {each['wrong actions']} |")


def main():
    names = sorted(path.parent.name for path in reference.FOLDER.glob("*/steps.yaml"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", nargs="*", metavar="ROUND", help="meet only these")
    parser.add_argument("--binary", type=Path, default=outside.REPOSITORY / "build/bin/agent-qa")
    arguments = parser.parse_args()
    if unknown := set(arguments.rounds) - set(names):
        parser.error(f"There is no round {unknown.pop()}. There are: {', '.join(names)}.")
    met = json.loads(RECORD.read_text())
    for name in arguments.rounds or names:
        if name not in met:
            figures = figures_of(meeting.meet(arguments.binary.resolve(), name))
            met = json.loads(RECORD.read_text()) | {name: figures}  # Another may have been met.
            RECORD.write_text(json.dumps(met, indent=1) + "\n")
    print_table(met)
    reached = all(map(meets_goal, list(met.values())[-2:]))
    print(f"\nThe last two rounds {'meet' if reached else 'MISS'} the goal.")
    return 0 if reached else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.SubprocessError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
