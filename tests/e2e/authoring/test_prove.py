"""agent-qa prove, on a small application whose server really keeps its data."""

import json
import urllib.parse
from xml.etree import ElementTree

import pytest

from dashboards import open_dashboard
from mcp_client import McpClient

SCRIPTED = """<h1>Notes</h1><label>Title <input id=title></label>
<button onclick="add()">Add</button><ul id=list>%s</ul><script>
async function add() {
  fetch('/seen', {method: 'POST'});
  const answer = await fetch('/notes', {method: 'POST', body: JSON.stringify(title.value)});
  if (answer.ok) list.appendChild(document.createElement('li')).append(title.value);
}</script>"""
FORM = """<h1>Tasks</h1><form method=post action=/tasks><label>Title <input name=title></label>
<button>Save</button></form>%s<ul>%s</ul>"""
NEW_NAME = 'Remember "{{runJS:"`Note ${Date.now()}`"}}" as TITLE'
TYPE = 'Type "{{env:TITLE}}" into Title'
LISTED = 'Verify "{{env:TITLE}}" is listed'


@pytest.fixture
def stored(site):
    kept = {"notes": ["Old", "Older"], "tasks": ["Old", "Older"]}

    def items(kind):
        return "".join(f"<li>{title}" for title in kept[kind])

    def add_note(request):
        kept["notes"].append(json.loads(request.body))
        return 201, {}, "{}"

    def tasks(request):
        if request.command == "GET":
            return FORM % ("<p role=status>Saved</p>" * ("saved" in request.path), items("tasks"))
        kept["tasks"] += urllib.parse.parse_qs(request.body.decode()).get("title", [])
        return 302, {"Location": "/tasks?saved"}, ""

    site.pages |= {"/": lambda _: SCRIPTED % items("notes"), "/notes": add_note, "/seen": "",
                   "/tasks": tasks}
    return kept


def prove(project, *arguments):
    project.configure(use={"timeout": {"expect": "300ms"}})
    result = project.cli("prove", "--json-output", "proof.json", *arguments)
    assert (project.root / "proof.json").exists(), result.output
    tests = json.loads((project.root / "proof.json").read_text())["tests"]
    return result, {test["info"]["name"]: test for test in tests}


def findings(test, outcome):
    return {each["text"]: each for each in test["findings"] if each["outcome"] == outcome}


def test_a_lost_write_is_reported_with_steps_that_then_prove_the_test(project, stored):
    project.test("note", NEW_NAME, TYPE, "Click Add", LISTED)
    result, tests = prove(project, "--junit-output", "proof.xml")
    assert result.code == 1 and "acts on the application" in result.output, result.output
    [(text, lost)] = findings(tests["note"], "unnoticed").items()
    assert (text, lost["suggestedAfter"], lost["suggestion"]) == (
        "still passes when POST /notes is lost", 4, ["Reload the page", LISTED]), result.output
    assert {"fails when POST /notes answers 500", "fails when “Click Add” is skipped"} < set(
        findings(tests["note"], "noticed"))
    assert len(findings(tests["note"], "harmless")) == 2 and "/seen" not in result.output
    assert text in ElementTree.parse(project.root / "proof.xml").find(".//failure").text
    assert "r_" not in project.cli("runs", "list").output
    assert open_dashboard(project).json("proofs")["tests"][0]["outcome"] == "weak"

    project.test("note", NEW_NAME, TYPE, "Click Add", *lost["suggestion"])
    mcp = McpClient(project)
    assert "Proved 1 of 1" in mcp.text("prove")
    mcp.close()


def test_a_form_whose_message_alone_is_checked_is_weak_on_a_fleet(project, site, stored, on_fleet):
    project.configure(registry={"targets": {"app": {"url": site.url + "/tasks"}}})
    project.test("task", NEW_NAME, TYPE + " and click Save", 'Verify "Saved" is shown')
    result, tests = prove(project)
    lost = findings(tests["task"], "unnoticed")["still passes when POST /tasks is lost"]
    assert result.code == 1 and "{{env:TITLE}}" in lost["suggestion"][-1], result.output
    assert 'fails when the text "Saved" is changed' in findings(tests["task"], "noticed")


def test_checks_that_prove_nothing_and_tests_that_do_not_pass(project, site):
    site.pages["/"] = """<h1>Home</h1><button onclick="this.after('Opened')">Open</button>"""
    site.pages["/once"] = lambda _: f"<h1>Visit {site.requests.count('/once')}</h1>"
    project.test("sound", "Click Open", 'Verify "Opened" is shown')
    project.test("idle", "Click Open", 'Verify "Home" is shown')
    project.test("blind", "Click Open")
    project.test("once", "Go to /once", 'Verify "Visit 1" is shown')
    project.test("left out", "Click Open", skip="not yet")
    result, tests = prove(project)
    assert result.code == 1 and {name: test["outcome"] for name, test in tests.items()} == {
        "sound": "proved", "idle": "weak", "blind": "weak", "once": "failing",
        "left out": "skipped"}, result.output
    assert '“Verify "Home" is shown” was already true before “Click Open”' in result.output
    unnoticed = findings(tests["blind"], "unnoticed")
    assert "ends with no check" in unnoticed
    assert "Opened" in unnoticed["still passes when “Click Open” is skipped"]["suggestion"][0]


def test_data_that_a_fault_leaves_is_not_taken_for_noticing(project, site):
    state = {"open": False}

    def turn(request):
        state["open"] = request.command == "PUT"
        return ""

    site.pages["/door"] = turn
    site.pages["/"] = lambda _: f"""<p id=said>{"Jammed" if state["open"] else "Ready"}</p>
        <button onclick="fetch('/door', {{method: 'PUT'}})">Open</button>
        <button onclick="fetch('/door', {{method: 'DELETE'}})">Shut</button>"""
    project.test("door", "Click Open", "Click Shut", 'Verify "Ready" is shown')
    result, tests = prove(project)
    assert result.code == 1 and "still passes when PUT /door answers 500" in result.output
    assert "still passes when DELETE /door is lost" in result.output
