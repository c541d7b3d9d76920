"""Runs kinds/*.yaml: small pages for each kind of step that a blind or an aimed round exposed.

On the page's recorded Screen, each claim in `holds` passes and none in `fails` does. Each step in
`does` begins with the reading given, and each in `refused` does nothing. Each in `offers` is
refused, with that suggestion among others, or with none if none is given.
"""

from pathlib import Path

import pytest
import yaml

from fixtures import replays
from harness import BINARY


def faults(replay, screen, case):
    for claim in case.get("holds", []):
        if (verdict := replay.verdict(screen, claim)) != "true":
            yield f"{claim}: {verdict}"
    for step in case.get("fails", []) + case.get("refused", []):
        if (verdict := replay.verdict(screen, step)) in ("true", "acts"):
            yield f"{step}: {verdict}"
    for step, reading in case.get("does", {}).items():
        result = replay.ask(screen, step=step)
        if not result["acts"] or not result["clauses"][0].get("reading", "").startswith(reading):
            yield f"{step}: {result.get('failure') or result['clauses'][0].get('reading')}"
    for step, wanted in case.get("offers", {}).items():
        failure = replay.ask(screen, step=step).get("failure")
        if not failure or wanted not in (failure["suggestions"] or [None]):
            yield f"{step}: {failure}"


@pytest.mark.parametrize("file", sorted(Path(__file__).with_name("kinds").glob("*.yaml")),
                         ids=lambda file: file.stem)
def test_kinds(site, tmp_path, file):
    cases = yaml.safe_load(file.read_text())
    for number, case in enumerate(cases.values()):
        site.pages[f"/{number}"] = "<!doctype html><meta charset=utf-8>" + case["page"]
    screens = replays.record(BINARY, [f"{site.url}/{number}" for number in range(len(cases))],
                             tmp_path / "screens")
    with replays.Replay(BINARY) as replay:
        found = [f"{name}: {fault}" for (name, case), screen in zip(cases.items(), screens)
                 for fault in faults(replay, screen, case)]
    assert not found, "\n".join(found)
