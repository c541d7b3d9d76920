#!/usr/bin/python3
"""Checks the resolver's laws on each Screen that a blind round has left in build/screens."""

import json
import sys
from collections import defaultdict

import outside

sys.path.append(str(outside.REPOSITORY / "tests" / "fixtures"))
import replays  # noqa: E402


def claims_by_screen(journey):
    """Each check with its negation, which was asked two steps later."""
    outcomes = [each for each in json.loads(journey.read_text()) if "screen" in each]
    claims = defaultdict(list)
    for check, negation in zip(outcomes, outcomes[2:]):
        if check["kind"] == "check":
            claims[journey.with_name(f"{check['screen']}.screen")].append(
                (check["text"], negation["text"]))
    return claims


def main():
    screens = broken = 0
    with replays.Replay(outside.REPOSITORY / "build/bin/agent-qa") as replay:
        for journey in sorted(outside.REPOSITORY.glob("build/screens/*/*/outcomes.json")):
            for screen, claims in claims_by_screen(journey).items():
                screens += 1
                for fault in replay.broken_laws(screen, claims):
                    broken += 1
                    print(f"{screen.relative_to(outside.REPOSITORY)}: {fault}")
    print(f"{screens} Screens. Laws broken: {broken}.")
    return broken > 0 or screens == 0


if __name__ == "__main__":
    sys.exit(main())
