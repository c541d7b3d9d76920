"""Puts the steps that blind rounds still refuse to a real model, as choices among elements.

    rounds.py [SCREENS] [--most N] [--apps NAME...] [--url URL --model NAME]

It reads the Screens that `make bench-accuracy` leaves in build/screens. A claim is known to be
true, so it is scored. An action is printed with its reading, for a person to judge.
"""

import argparse
import collections
import contextlib
import json
import random
import sys
import tempfile
import urllib.request
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parent), str(HERE.parent / "fixtures")]
from harness import BINARY, ROOT  # noqa: E402
from replays import Replay  # noqa: E402
from server import MODEL, llama_server  # noqa: E402

Refused = collections.namedtuple("Refused", "text is_claim ballot")
Server = collections.namedtuple("Server", "url model")


def still_refused(replay, screens, apps):
    for file in sorted(file for app in apps for file in screens.glob(f"{app}/*/outcomes.json")):
        for step in json.loads(file.read_text()):
            if step["verdict"] != "refused" or step["kind"] not in ("do", "check"):
                continue
            screen = file.with_name(f"{step['screen']}.screen")
            if replay.verdict(screen, step["text"]) == "refused":
                yield Refused(step["text"], step["kind"] == "check",
                              replay.ask(screen, step=step["text"], ballot=True)["ballot"])


def vote(server, ballot, prompt):
    request = urllib.request.Request(f"{server.url}/chat/completions", json.dumps({
        "model": server.model,
        "messages": [{"role": "system", "content": ballot["instructions"]},
                     {"role": "user", "content": prompt}],
        "response_format": {"type": "json_schema", "json_schema": {"schema": ballot["schema"]}},
    }).encode(), {"Content-Type": "application/json"})
    with urllib.request.urlopen(request, timeout=300) as reply:
        return json.loads(json.load(reply)["choices"][0]["message"]["content"])["choice"]


def elect(server, ballot):
    """As the runner does. Returns the result of the step with the element chosen, or None."""
    count = len(ballot["results"])
    first = vote(server, ballot, ballot["prompts"][0])
    if not first.isdigit() or (count > 1 and vote(server, ballot, ballot["prompts"][1])
                               != str(count + 1 - int(first))):
        return None
    return ballot["results"][int(first) - 1]


def score(step, result):
    if result is None:
        return "refused"
    if not step.is_claim:
        return "acted" if result["acts"] else "refused"
    return "true claim passed" if not result.get("failure") else "true claim failed"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("screens", type=Path, nargs="?", default=ROOT / "build/screens")
    parser.add_argument("--most", type=int, default=40, help="a seeded sample of this many")
    parser.add_argument("--apps", nargs="+", default=["*"])
    parser.add_argument("--url", help="of a server that is running, in place of llama.cpp's")
    parser.add_argument("--model", default=MODEL)
    arguments = parser.parse_args()
    with Replay(BINARY) as replay:
        refused = list(still_refused(replay, arguments.screens, arguments.apps))
    choices = [step for step in refused if step.ballot]
    print(f"{len(refused)} steps are refused, and {len(choices)} of them are a choice.")
    random.Random(1).shuffle(choices)
    counts = collections.Counter()
    with tempfile.TemporaryDirectory() as folder, (
            contextlib.nullcontext(arguments.url) if arguments.url
            else llama_server(Path(folder, "log"))) as url:
        for step in choices[:arguments.most]:
            result = elect(Server(url, arguments.model), step.ballot)
            counts[score(step, result)] += 1
            reading = result and "; ".join(clause["reading"] for clause in result["clauses"])
            print(f"{score(step, result):18} {step.text}\n{'':18}   {reading or ''}", flush=True)
    print(arguments.model, dict(counts))


if __name__ == "__main__":
    main()
