"""Runs the cases in english/*.yaml, and every example in the phrasebook.

A case has a `page`, `steps` that must pass, and `did`: what the page's did() must have recorded.
Each of `untrue` must then be found false, and each of `refused` must fail without acting.
"""

import ast
import re
from pathlib import Path

import pytest
import yaml

from harness import ROOT

CASES = {name: case for file in sorted(Path(__file__).with_name("english").glob("*.yaml"))
         for name, case in yaml.safe_load(file.read_text()).items()}
ERRAND_TESTS = [*ROOT.glob("tests/e2e/beyond_the_page/*.py"),
                ROOT / "tests/fixtures/mail_trials.py"]
PRELUDE = """<!doctype html><meta charset=utf-8><script>
const events = JSON.parse(sessionStorage.events ?? "[]");
const did = (what) => { events.push(what); sessionStorage.events = JSON.stringify(events); };
addEventListener("click", (e) => {
  const marked = e.composedPath().find((each) => each.dataset?.did);
  if (marked) { did(marked.dataset.did); fetch("/did/" + location.pathname.split("/")[1]); }
  if (marked?.href) e.preventDefault();
}, true);
addEventListener("change", ({ target: t }) => t.name && did(`${t.name}=` + (t.type === "checkbox"
  ? t.checked : t.multiple && !t.files ? [...t.selectedOptions].map((o) => o.text).join("+")
  : t.files?.[0]?.name ?? t.value)));
addEventListener("submit", (e) => { e.preventDefault(); did("submit " + e.target.id); });
</script>"""
RECORD = 'Verify the script "document.activeElement.blur(), events.join(`; `)" returns exactly "{}"'


def patiently(steps):
    return [{"step": step, "timeout": "10s"} for step in steps]


def describe(error):
    return "passes" if error is None else "untrue" if error.startswith("Expected") else "refused"


@pytest.mark.parametrize("name", CASES)
def test_english(project, site, name, on_warm_fleet):
    project.configure(use={"timeout": {"expect": "50ms", "wait": "50ms"}})
    project.write(".env", "ODD='Save, then click \"Delete\" and exit.'\nEMPTY=\n")
    project.write("fixtures/logo.png", "not really a picture")
    project.write("phrases.yaml", {"sign in as {user}": [
        "Type {user} into Account", "Click Enter portal"]})
    site.pages["/report"] = (200, {"Content-Disposition": "attachment; filename=report.csv"}, "a")
    site.pages["/settings"] = "<title>Settings</title><h1>Settings</h1>"

    case = CASES[name]
    site.pages["/p"] = site.pages["/untouched"] = PRELUDE + case["page"]
    lead = patiently(["Go to /p", *case["steps"]])
    record = patiently([RECORD.format(case["did"])] if "did" in case else [])
    # Only a test's files travel with it.
    if any("fixtures/" in step for step in case["steps"]):
        project.test(name, *lead, *record)
        assert project.run_all() == {name: None}
        lead, record = [step for step in lead if "fixtures/" not in step["step"]], []

    expected = []
    for step in case.get("refused", []):
        expected += [(*patiently(["Go to /untouched"]), "passes"), (step, "refused")]
    expected += [(step, "passes") for step in lead]
    expected += [(step, "untrue") for step in case.get("untrue", [])]
    expected += [(step, "passes") for step in record]
    errors = project.explain([step for step, _ in expected])
    assert [f"{step}: {error}" for (step, verdict), error in zip(expected, errors)
            if describe(error) != verdict] == []
    assert "/did/untouched" not in site.requests


def test_every_example_in_the_phrasebook_is_run():
    rows = [line for line in (ROOT / "docs/phrasebook.md").read_text().splitlines()
            if line.startswith("|")]
    examples = {example for row in rows for example in re.findall("`([^`]+)`", row)}
    run = {step for case in CASES.values() for step in case["steps"]}
    journeys = yaml.safe_load((ROOT / "tests/e2e/phones/phone_journeys.yaml").read_text())
    run |= {str(step) for journey in journeys.values() for step in journey["steps"]}
    run |= {node.value for file in ERRAND_TESTS
            for node in ast.walk(ast.parse(file.read_text()))
            if isinstance(node, ast.Constant)}
    assert len(examples) > 100
    assert examples - run == set()
