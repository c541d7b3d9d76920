"""The outcomes of steps, and the table that sums them up."""

import enum
from collections import Counter
from dataclasses import dataclass


class Verdict(enum.Enum):
    RIGHT = "right"
    REFUSED = "refused"
    WRONG = "wrong"
    FAILED_AFTER_PENALTY = "failed after a negative reward"
    NOT_REACHED = "not reached"


@dataclass
class Outcome:
    group: str
    case: str
    step: str
    verdict: Verdict
    detail: str | None = None


def percent(outcomes, *verdicts):
    return 100 * sum(outcome.verdict in verdicts for outcome in outcomes) / len(outcomes)


def print_table(title, outcomes, verdicts):
    groups = {}
    for outcome in outcomes:
        groups.setdefault(outcome.group, []).append(outcome)
    groups["all"] = outcomes
    print(f"{title:<20}steps", *(verdict.value for verdict in verdicts), sep="  ")
    for name, members in groups.items():
        counts = Counter(outcome.verdict for outcome in members)
        print(f"  {name:<18}{len(members):>5}",
              *(f"{counts[verdict]:>{len(verdict.value)}}" for verdict in verdicts), sep="  ")


def print_misses(outcomes):
    for outcome in outcomes:
        if outcome.verdict is not Verdict.RIGHT and outcome.detail is not None:
            print(f"{outcome.verdict.value.upper()} {outcome.group}/{outcome.case}: "
                  f"{outcome.step}\n    {outcome.detail}")
