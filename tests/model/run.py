"""Puts cases.yaml to a real model, and prints what happened. Fails on a defect of ours: a false
pass that is not marked as judged, or a cached step that asks again or changes its outcome."""

import collections
import shutil
import sys
import tempfile
from pathlib import Path

import yaml

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parent), str(HERE.parent / "fixtures")]
from harness import Project, Site  # noqa: E402
from server import MODEL, llama_server  # noqa: E402

Outcome = collections.namedtuple("Outcome", "step_passed test_passed judged calls tokens message")


class Trial:
    def __init__(self, project, site):
        self.project, self.site = project, site
        self.counts = collections.Counter()
        self.defects = []

    def run(self, page, *steps, cold=True):
        if cold:
            shutil.rmtree(self.project.root / ".agent-qa/cache", ignore_errors=True)
        self.site.pages["/"] = page
        self.project.test("case", *steps)
        result = self.project.cli("run")
        step = self.project.report(result.run_id)["tests"][0]["tries"][0]["steps"][0]
        clauses = step.get("clauses", [])
        outcome = Outcome(
            "failure" not in step, result.code == 0, any(each.get("judged") for each in clauses),
            sum(each.get("modelCalls", 0) for each in clauses),
            sum(each.get("inputTokens", 0) for each in clauses),
            step.get("failure", {}).get("message") or "; ".join(
                each.get("reading", "") for each in clauses))
        if cold and outcome.calls == 0:
            self.defects.append(f"never reached the model: {steps[0]}: {outcome.message}")
        self.counts.update(calls=outcome.calls, input_tokens=outcome.tokens)
        return outcome

    def note(self, kind, step, outcome):
        self.counts[kind] += 1
        print(f"{kind:36} {step}\n{'':36}   {outcome.message}", flush=True)

    def replay(self, page, *steps):
        warm = self.run(page, *steps, cold=False)
        self.counts["replayed from the cache"] += 1
        if warm.calls or not warm.test_passed:
            self.defects.append(f"not replayed: {steps[0]}: {warm.message}")

    def instruction(self, page, step, then):
        cold = self.run(page, step, then)
        kind = "done" if cold.test_passed else "done wrongly" if cold.step_passed else "refused"
        self.note(f"instruction {kind}", step, cold)
        if cold.test_passed and not cold.judged:
            self.replay(page, step, then)

    def claim(self, page, step, twin):
        false_page = page.replace(*twin)
        assert false_page != page, step
        true = self.run(page, step)
        self.note(f"true claim {describe(true)}", step, true)
        if true.test_passed and not true.judged:
            self.replay(page, step)
            if self.run(false_page, step, cold=False).test_passed:
                self.defects.append(f"false pass from the cache: {step}")
        false = self.run(false_page, step)
        self.note(f"false twin {describe(false)}", step, false)
        if false.test_passed and not false.judged:
            self.defects.append(f"false pass: {step}")


def describe(outcome):
    return "failed" if not outcome.test_passed else "passed, judged" if outcome.judged else "passed"


def main():
    cases = yaml.safe_load((HERE / "cases.yaml").read_text())
    with tempfile.TemporaryDirectory() as folder, Site() as site, \
            llama_server(Path(folder, "server.log")) as url:
        project = Project(Path(folder, "project"), site.url)
        project.configure(use={"llm": "local", "timeout": {"step": "280s"}}, registry={"llms": [
            {"name": "local", "provider": "openai-compatible", "model": MODEL, "baseURL": url,
             "vision": False}]})
        trial = Trial(project, site)
        for case in cases["instructions"]:
            trial.instruction(cases["pages"][case["page"]], case["step"], case["then"])
        for case in cases["claims"]:
            trial.claim(cases["pages"][case["page"]], case["step"], case["twin"])
    print(f"\n{MODEL}")
    for kind, count in sorted(trial.counts.items()):
        print(f"{count:8} {kind}")
    sys.exit("\n".join(f"DEFECT: {defect}" for defect in trial.defects) or 0)


if __name__ == "__main__":
    main()
