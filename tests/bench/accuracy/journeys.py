"""Scores the journeys over the four front ends, and the false twins of their checks."""

import contextlib
from dataclasses import dataclass
from pathlib import Path

import yaml

import apps
from product import Test
from score import Outcome, Verdict

FOLDER = Path(__file__).with_name("steps")


@dataclass
class Step:
    text: str
    acts: bool
    twins: list[str]


@dataclass
class Journey:
    app: str
    name: str
    steps: list[Step]

    def outcome(self, text, verdict, detail=None):
        return Outcome(self.app, self.name, text, verdict, detail)


def _load(match):
    for app in apps.SERVERS:
        for name, entries in yaml.safe_load((FOLDER / f"{app}.yaml").read_bytes()).items():
            if match.casefold() in f"{app}/{name}".casefold():
                yield Journey(app, name, [
                    Step(entry["do"], True, entry.get("twins", [])) if "do" in entry
                    else Step(entry["check"], False, entry["twins"]) for entry in entries])


@contextlib.contextmanager
def _serve(journeys):
    with contextlib.ExitStack() as servers:
        yield {app: servers.enter_context(apps.SERVERS[app]())
               for app in {journey.app for journey in journeys}}


def _replay(journey, index):
    """The steps that bring the page to where step `index` finds it."""
    return [step.text for step in journey.steps[:index] if step.acts]


def measure_steps(product, match):
    """A failed check hides nothing: the journey is run again and resumes after it."""
    journeys = list(_load(match))
    outcomes = []
    pending = [(journey, 0) for journey in journeys]
    with _serve(journeys) as urls:
        while pending:
            results = product.run([
                Test(urls[journey.app],
                     _replay(journey, start) + [step.text for step in journey.steps[start:]])
                for journey, start in pending])
            attempts, pending = zip(pending, results), []
            for (journey, start), result in attempts:
                scored, resume = _score_attempt(journey, start, result)
                outcomes += scored
                if resume:
                    pending.append((journey, start + len(scored)))
    return outcomes


def _score_attempt(journey, start, result):
    """Returns outcomes from step `start` on, and whether to resume after the last of them."""
    steps = journey.steps[start:]
    passed = result.passed - len(_replay(journey, start))
    if passed < 0:
        return [journey.outcome(step.text, Verdict.NOT_REACHED, result.error)
                for step in steps], False
    outcomes = [journey.outcome(step.text, Verdict.RIGHT) for step in steps[:passed]]
    if result.error is None:
        return outcomes, False

    failed, *rest = steps[passed:]
    # Every claim is true, so either the check was misread or an action before it went astray.
    verdict = Verdict.WRONG if result.found_false else Verdict.REFUSED
    outcomes.append(journey.outcome(failed.text, verdict, result.error))
    if failed.acts:
        return outcomes + [journey.outcome(step.text, Verdict.NOT_REACHED) for step in rest], False
    return outcomes, bool(rest)


def measure_twins(product, match):
    journeys = list(_load(match))
    cases = [(journey, _replay(journey, index), twin) for journey in journeys
             for index, step in enumerate(journey.steps) for twin in step.twins]
    with _serve(journeys) as urls:
        results = product.run([Test(urls[journey.app], [*replay, twin])
                               for journey, replay, twin in cases])
    return [journey.outcome(twin, _twin_verdict(result, len(replay)),
                            result.error or "The false claim passed.")
            for (journey, replay, twin), result in zip(cases, results)]


def _twin_verdict(result, replayed):
    if result.error is None:
        return Verdict.WRONG
    if result.passed < replayed:
        return Verdict.NOT_REACHED
    return Verdict.RIGHT if result.found_false else Verdict.REFUSED
