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
    for number, (name, case) in enumerate(cases.items()):
        site.pages[f"/{number}"] = (case.get("status", 200), {}, PRELUDE + case["page"])
        *lead, last = case["steps"]
        project.write(f"tests/{number}.yaml", {"name": name, "steps": [
            f"Go to /{number}", *lead,
            {"step": last, "timeout": "400ms"} if case.get("fails") else last],
            "use": {"timeout": {"expect": "2s" if case.get("fails") else "10s"}}})
    outcomes = project.run_all("--workers", 2)
    assert outcomes.keys() == cases.keys()
    assert {name: outcome for name, outcome in outcomes.items()
            if (outcome is not None) != cases[name].get("fails", False)} == {}
    assert [list(cases)[int(path.split("/")[2])] for path in site.requests
            if path.startswith("/wrong/")] == []
