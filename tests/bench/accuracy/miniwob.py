"""Serves seeded MiniWoB++ episodes and scores each by the reward that its page reports."""

import contextlib
import html
import json
import re
import subprocess
from pathlib import Path

import outside
import web
from product import Test
from score import Outcome, Verdict

# MiniWoB++'s other tasks are held out: do not add them here or tune the resolver on them.
TASKS = [
    "click-button", "click-link", "click-checkboxes", "click-option", "click-dialog", "click-tab",
    "click-collapsible", "click-menu", "click-widget", "choose-list", "enter-text",
    "enter-password", "enter-date", "focus-text", "login-user", "multi-orderings",
    "form-sequence", "use-slider", "use-autocomplete",
]
SEEDS = range(10)
# This page gives its reward on Submit, which its instruction never asks for.
CLOSING_STEPS = {"use-autocomplete": ["Click Submit."]}
EPISODE_SCRIPT = Path(__file__).with_name("episode.js")


def episode_path(task, seed):
    return f"miniwob/{task}.html?seed={seed}"


@contextlib.contextmanager
def serve():
    """Yields the base URL and a dict that fills with {(task, seed): raw reward}."""
    folder = outside.miniwob()
    rewards = {}

    def answer(request):
        task = Path(request.path).stem
        if task not in TASKS:
            return None
        if request.path.startswith("/instructions/"):
            return web.Reply("".join(
                f'<p id="seed-{seed}"></p>'
                f'<iframe name="seed-{seed}" src="/{episode_path(task, seed)}"></iframe>'
                for seed in SEEDS))
        if request.method == "POST":
            rewards.setdefault((task, int(request.query["seed"][0])), float(request.body))
            return web.Reply()
        page = (folder / "miniwob" / f"{task}.html").read_text()
        script = f'<script type="module">{EPISODE_SCRIPT.read_text()}</script>'
        return web.Reply(page.replace("</head>", f"{script}</head>"))

    with web.serve(folder, answer) as url:
        yield url, rewards


def instructions(url, task):
    """Returns the task's instruction for each seed, as a browser renders it."""
    cache = outside.miniwob() / f"{task}.{len(SEEDS)}-instructions.json"
    if not cache.exists():
        page = subprocess.run(
            ["chromium-headless-shell", "--no-sandbox", "--dump-dom", f"{url}instructions/{task}"],
            check=True, capture_output=True, text=True, timeout=120).stdout
        found = [html.unescape(text) for text in re.findall(r'<p id="seed-\d+">([^<]+)', page)]
        if len(found) != len(SEEDS):
            raise RuntimeError(f"{task} did not give an instruction for every seed:\n{page}")
        cache.write_text(json.dumps(found))
    return json.loads(cache.read_text())


def measure(product, match):
    episodes = [(task, seed) for task in TASKS for seed in SEEDS
                if match.casefold() in f"{task}/seed {seed}"]
    if not episodes:
        return []
    with serve() as (url, rewards):
        tests = [Test(url + episode_path(task, seed),
                      [instructions(url, task)[seed], *CLOSING_STEPS.get(task, [])])
                 for task, seed in episodes]
        results = product.run(tests)
    outcomes = []
    for (task, seed), test, result in zip(episodes, tests, results):
        reward = rewards.get((task, seed))
        detail = f"{result.error or 'Passed.'} (reward: {'none' if reward is None else reward})"
        outcomes.append(
            Outcome(task, f"seed {seed}", test.steps[0], _verdict(result, reward), detail))
    return outcomes


def _verdict(result, reward):
    # Less than 1 is a mistake: click-checkboxes pays a part when only some boxes are right.
    if result.error is None:
        return Verdict.RIGHT if reward == 1 else Verdict.WRONG
    return Verdict.REFUSED if reward in (None, 1) else Verdict.FAILED_AFTER_PENALTY
