"""When only a thing is unknown, the model picks it from a list, and the resolver does the rest."""

import pytest

from workspaces import Run

pytestmark = pytest.mark.usefixtures("on_warm_fleet")

PAGE = """<h1>Files</h1><dl><dt>Owner<dd>Ann<dt>Reviewer<dd>Bob</dl>
<button onclick="fetch('/shredded')">Shred</button>
<button onclick="this.after('Sent')">Dispatch</button>"""
PRESS, CLAIM = "Click the go-ahead button", 'Verify the person in charge is "Ann"'


def test_a_choice_is_followed_and_replayed(project, site, model):
    site.pages["/"] = PAGE
    model.choices = {"the go-ahead button": 'button "Dispatch"',
                     "the person in charge": 'value of "Owner"'}
    project.test("chosen", PRESS, 'Verify "Sent" appears', CLAIM)
    Run(project).assert_passed()
    assert len(model.ballots) == 4 and not model.calls
    assert '"Ann"' not in model.ballots[-1].split("</page>")[1]

    replay = Run(project, "--no-model")
    replay.assert_passed()
    assert "2 cache, 0 model" in replay.result.output
    site.pages["/"] = PAGE.replace("<dd>Ann", "<dd>Cy")
    assert project.run_all("--no-model")["chosen"][0] == 3
    fresh = Run(project, "--disable-cache").tests["chosen"]["result"]["failure"]
    assert fresh["cause"] == "not_understood" and "A model took" in fresh["hint"]
    site.pages["/"] = PAGE.replace(">Dispatch<", " hidden>Dispatch<")
    model.choices["the go-ahead button"] = "1"
    assert project.run_all()["chosen"][0] == 1 and "/shredded" not in site.requests


def test_what_a_choice_could_get_wrong_is_refused(project, site, model):
    site.pages["/"] = PAGE + "<table>" + "".join(
        f"<tr><td>{name}<td><button onclick=\"fetch('/shredded')\">Pulp</button>"
        for name in ("Oak", "Elm")) + "</table>"
    project.configure(use={"timeout": {"expect": "100ms"}})
    model.choices = {"the go-ahead button": "1", "the way out": "none"}
    project.test("guessed", PRESS)
    project.test("none", "Click the way out")
    project.test("denied", 'Verify the person in charge is not "Cy"')
    project.test("there", "Verify the paper plane is shown")
    project.test("state", "Verify the go-ahead button is enabled")
    outcomes = project.run_all()
    assert all("could not tell which" in outcomes[name][1] for name in ("guessed", "none"))
    assert all(outcomes.values()) and len(model.ballots) == 3
    assert not any("Pulp" in ballot for ballot in model.ballots)
    assert "/shredded" not in site.requests
