"""Runs a blind round through the binary, and judges each step by the round's own reference."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import outside
import reference

SCREENS = outside.REPOSITORY / "build" / "screens"
CONFIG = {"registry": {"targets": {"app": {"platform": "web", "url": "http://127.0.0.1/"}}},
          "use": {"timeout": {"expect": "700ms", "wait": "3s", "step": "1m"}}}


class Session:
    """`agent-qa explain --json`, with the reference attached to its browser."""

    def __init__(self, process, page):
        self.process, self.page, self.asked, self.dialogs = process, page, 0, []

    def dismiss_dialogs(self):
        """One that a step has left open would block the reference for good."""
        self.page.wait_for_timeout(1)
        while self.dialogs:
            with contextlib.suppress(reference.sync_api.Error):
                self.dialogs.pop().dismiss()

    def run(self, step):
        self.asked += 1
        print(json.dumps(step), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer:
            raise subprocess.SubprocessError(f"agent-qa ended at {step!r}.")
        return json.loads(answer)


@contextlib.contextmanager
def _session(binary, playwright, base, screens):
    port = outside.free_port()
    screens.mkdir(parents=True)
    with tempfile.TemporaryDirectory(prefix="round-") as folder:
        Path(folder, "agent-qa.config.yaml").write_text(json.dumps(CONFIG))
        chromium = Path(folder, "chromium-headless-shell")
        chromium.write_text(f'#!/bin/sh\nexec {shutil.which(chromium.name)} '
                            f'--remote-debugging-port={port} "$@"\n')
        chromium.chmod(0o755)
        with subprocess.Popen(
                [binary, "explain", "--json", "--url", "data:text/html,start",
                 "--keep-screens", screens], cwd=folder, text=True, stdin=subprocess.PIPE,
                stdout=subprocess.PIPE, env={**os.environ, "AGENT_QA_BROWSER_PATH": chromium}
        ) as process:
            session = Session(process, None)
            session.run("Wait 0 seconds")
            browser = playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}")
            session.page, = (page for context in browser.contexts for page in context.pages
                             if page.url.startswith("data:"))
            session.page.set_default_timeout(reference.PATIENCE_SECONDS * 1000)
            # With no listener, Playwright would answer dialogs that are the product's to answer.
            session.page.on("dialog", lambda dialog: session.dialogs.append(dialog))
            try:
                yield session
            finally:
                process.stdin.close()


def _outcome(session, kind, text, verdict, result):
    failure = result.get("failure") or {}
    return {"kind": kind, "text": text, "verdict": verdict, "screen": session.asked,
            "message": failure.get("message", ""),
            "reading": "; ".join(clause["reading"] for clause in result["clauses"]),
            "actions": [f"{action['verb']} {action['target']} {action['text']}".strip()
                        for clause in result["clauses"] for action in clause["actions"]]}


def _check(session, step):
    for kind in ("check", "twin", "negation"):
        result = session.run(step[kind])
        cause = (result.get("failure") or {}).get("cause")
        if kind == "check":
            verdict = "right" if not cause else "called false" if cause == "check" else "refused"
        else:
            verdict = "false pass" if not cause else "right" if cause == "check" else "refused"
        yield _outcome(session, kind, step[kind], verdict, result)


def _recover(session, base, step):
    """Does a step by the reference. Returns whether the journey can go on."""
    page = session.page
    for closes_popup in (False, True):
        with contextlib.suppress(reference.sync_api.Error):
            if closes_popup:
                page.keyboard.press("Escape")
            reference.perform(page, base, step["by"])
        if reference.becomes_true(page, step["then"], 3):
            return True
    return False


def _do(session, base, step):
    """Returns the outcome, and whether the journey can go on."""
    result = session.run(step["do"])
    cause = (result.get("failure") or {}).get("cause")
    outcome = _outcome(session, "do", step["do"], "refused", result)
    session.dismiss_dialogs()
    done = reference.becomes_true(session.page, step["then"], 0.5 if cause else 6)
    if not cause:
        outcome["verdict"] = "right" if done else "wrong action"
    elif cause == "check":
        outcome["verdict"] = "called false"
    return outcome, done or _recover(session, base, step)


def _set_up(session, base, journey):
    try:
        reference.perform(session.page, base, journey["setup"])
    except reference.sync_api.Error as error:
        print(f"A journey's set-up failed: {error.message}", file=sys.stderr)
        return False
    return True


def _journey(session, base, journey):
    reached = _set_up(session, base, journey)
    for step in journey["steps"]:
        if reached and "do" in step:
            outcome, reached = _do(session, base, step)
            yield outcome
        elif reached and (reached := reference.becomes_true(session.page, step["holds"], 4)):
            yield from _check(session, step)
        else:
            yield {"kind": "do" if "do" in step else "check", "verdict": "not reached",
                   "text": step.get("do") or step["check"]}


def meet(binary, name, match=""):
    """Returns an outcome for each sentence. Its Screens stay in build/screens."""
    chosen, outcomes = reference.Round.load(name, match), []
    with chosen.serve() as base, reference.sync_api.sync_playwright() as playwright:
        for title, journey in chosen.journeys.items():
            screens = SCREENS / name / "".join(filter(str.isalnum, title))
            shutil.rmtree(screens, ignore_errors=True)
            with _session(binary, playwright, base, screens) as session:
                own = [{**outcome, "journey": title}
                       for outcome in _journey(session, base, journey)]
            (screens / "outcomes.json").write_text(json.dumps(own, indent=1))
            outcomes += own
    return outcomes
