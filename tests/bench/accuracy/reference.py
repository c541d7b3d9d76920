#!/usr/bin/python3
"""A blind round's journeys, and the reference that does and judges them without agent-qa."""

import argparse
import contextlib
import importlib.util
import shutil
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import yaml

import outside

sys.path.insert(0, str(outside.python_packages("playwright==1.55.0")))
from playwright import sync_api  # noqa: E402

FOLDER = Path(__file__).with_name("rounds")
VIEWPORT = {"width": 1280, "height": 720}
PATIENCE_SECONDS = 10
KEYS = ({"do", "by", "then"}, {"check", "twin", "negation", "holds"})


@dataclass
class Round:
    name: str
    journeys: dict

    @classmethod
    def load(cls, name, match=""):
        journeys = yaml.safe_load((FOLDER / name / "steps.yaml").read_bytes())
        return cls(name, {title: journey for title, journey in journeys.items()
                          if match.casefold() in title.casefold()})

    def serve(self):
        """A context manager that yields the base URL of the application, with fresh data."""
        spec = importlib.util.spec_from_file_location("app", FOLDER / self.name / "app.py")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module.serve()


def perform(page, base, code):
    exec(code, {"page": page, "base": base})


def is_true(page, expression):
    try:
        return bool(page.evaluate(f"() => !!({expression})"))
    except sync_api.Error:
        return False


def becomes_true(page, expression, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not is_true(page, expression):
        if time.monotonic() > deadline:
            return False
        page.wait_for_timeout(100)
    return True


def _confirm_step(page, base, step):
    """Returns what is wrong with it, or None."""
    if set(step) not in KEYS:
        return f"its keys must be {sorted(KEYS[0])} or {sorted(KEYS[1])}"
    if "check" in step:
        return None if becomes_true(page, step["holds"]) else "`holds` is false"
    if is_true(page, step["then"]):
        return "`then` is true before the action"
    perform(page, base, step["by"])
    return None if becomes_true(page, step["then"]) else "`then` is false after `by`"


def _confirm_journey(page, base, journey, shots):
    perform(page, base, journey["setup"])
    for number, step in enumerate(journey["steps"], 1):
        try:
            fault = _confirm_step(page, base, step)
        except sync_api.Error as error:
            fault = error.message
        if shots and ("do" in step or number == 1):
            page.wait_for_timeout(300)
            page.screenshot(path=f"{shots}-{number}.png")
        if fault:
            return f"step {number} ({step.get('do') or step.get('check')}): {fault}"
    return None


@contextlib.contextmanager
def browser():
    """Yields a headless Chromium, for looking at an application."""
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))


def main():
    parser = argparse.ArgumentParser(description="Confirms a round's steps with Playwright.")
    parser.add_argument("round")
    parser.add_argument("--match", default="", help="only journeys with this in their title")
    parser.add_argument("--shots", type=Path, help="a folder for a picture after each action")
    arguments = parser.parse_args()
    chosen, faults = Round.load(arguments.round, arguments.match), 0
    with chosen.serve() as base, browser() as chromium:
        for index, (title, journey) in enumerate(chosen.journeys.items(), 1):
            with chromium.new_context(viewport=VIEWPORT) as context:
                context.set_default_timeout(PATIENCE_SECONDS * 1000)
                fault = _confirm_journey(context.new_page(), base, journey,
                                         arguments.shots and arguments.shots / str(index))
            faults += fault is not None
            print(f"{title}: {fault or 'confirmed'}", flush=True)
    steps = [step for journey in chosen.journeys.values() for step in journey["steps"]]
    print(f"{len(steps)} steps, {sum('check' in step for step in steps)} of them checks")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
