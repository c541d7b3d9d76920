"""Runs readings/*.yaml: small pages on which a step is easily misread.

A case's `steps` pass, unless it `fails`. Its page calls wrong() where no step may reach.
"""

from pathlib import Path

import pytest
import yaml

PRELUDE = """<!doctype html><meta charset=utf-8><script>
const T = () => {}, $ = (selector) => document.querySelector(selector);
const say = (text) => document.body.append(
  Object.assign(document.createElement("p"), { textContent: text }));
function wrong() {
  const request = new XMLHttpRequest();
  request.open("POST", "/wrong" + location.pathname, false);
  request.send();
}
</script>"""


@pytest.mark.parametrize("file", sorted(Path(__file__).with_name("readings").glob("*.yaml")),
                         ids=lambda file: file.stem)
def test_readings(project, site, file):
    cases = yaml.safe_load(file.read_text())
    steps, members = [], []
    for number, (name, case) in enumerate(cases.items()):
        site.pages[f"/{number}"] = (case.get("status", 200), {}, PRELUDE + case["page"])
        *lead, last = f"Go to /{number}", *case["steps"]
        if case.get("fails"):
            steps += [(name, step) for step in lead] + [(name, {"step": last, "timeout": "400ms"})]
        else:
            members.append({"test": f"tests/{number}.yaml"})
            project.write(members[-1]["test"], {"name": name, "steps": [*lead, last]})

    project.configure(use={"timeout": {"expect": "10s"}})
    project.write("suites/all.suite.yaml", {"name": "all", "tests": members})
    passed = project.cli("run", "--suite")
    assert passed.code == 0 and f"{len(members)} passed" in passed.stdout, passed.output
    project.configure(use={"timeout": {"expect": "2s"}})
    errors = project.explain([step for _, step in steps])
    assert ({name for (name, _), error in zip(steps, errors) if error}
            == {name for name, case in cases.items() if case.get("fails")})
    assert [list(cases)[int(path.split("/")[2])] for path in site.requests
            if path.startswith("/wrong/")] == []
