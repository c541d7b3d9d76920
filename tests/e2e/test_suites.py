import itertools
from xml.etree import ElementTree

from workspaces import Run, add_hook, add_suite, equals

COUNTER = """<button onclick="n.textContent++">Add</button><p>Count <b id=n>0</b></p>"""


def member(name, *steps, **keys):
    return {"name": name, **keys, "steps": list(steps)}


def test_a_suite_holds_one_session(project, site, either_mode):
    site.pages["/"] = COUNTER
    project.write(".env", "A=env\nB=env\n")
    setup = add_hook(project, "setup", "printf 'A=suite\\nB=suite' >/tmp/agent-qa.env")
    own = add_hook(project, "own", "echo A=own >/tmp/agent-qa.env")
    teardown = add_hook(project, "teardown", 'echo "$A $B $COUNT"')
    capture = {"variable": "COUNT", "method": "regex", "pattern": r"Count (\d+)"}
    add_suite(
        project, "flow",
        member("first", {"step": "Click Add", "capture": capture}, equals("A", "own"), setup=[own]),
        member("resting", "Click Add", skip="not today"),
        member("second", equals("A", "suite"), equals("B", "cli"), equals("COUNT", "1"),
               "Click Add", 'Verify "Count 2" appears'),
        member("third", {"step": 'Verify "Count 9" appears', "timeout": "500ms"}),
        member("fourth", "Click Add"),
        setup=[setup], teardown=[teardown], tags=["flow"])
    junit = project.root.parent / "junit.xml"

    run = Run(project, "--suite", "--var", "B=cli", "--junit-output", junit)

    assert run.outcomes["third"] in ("failed", "timeout")
    assert run.outcomes | {"third": ""} == {
        "first": "passed", "resting": "skipped", "second": "passed", "third": "",
        "fourth": "skipped"}, run.result.output
    assert (run.error("resting"), run.error("fourth")) == (
        "not today", "An earlier test of its suite failed.")
    assert site.requests.count("/") == 1
    assert run.hooks("third")[-1]["standardOutput"] == "suite cli 1\n"
    assert "Suite: flow" in run.result.stdout
    [suite] = ElementTree.parse(junit).getroot()
    assert [suite.get(key) for key in ("name", "tests", "failures", "skipped", "file")] == [
        "flow", "5", "1", "2", None]
    assert {case.get("classname") for case in suite} == {"flow"}


def test_retries(project, site, on_fleet):
    visits = itertools.count(1)
    site.pages["/"] = COUNTER
    site.pages["/visit"] = lambda _: f"<p>Visit {next(visits)}</p>"
    note = add_hook(project, "note", "true")
    fails = add_hook(project, "fails", "false")
    add_suite(project, "again", member(
        "member", "Click Add", 'Verify "Count 2" appears', meta={"retries": 1}, setup=[note]))
    add_suite(project, "broken", member("one", "Click Add"), member("two", "Click Add"),
              setup=[fails], teardown=[note])
    project.test("lone", "Go to /visit", 'Verify "Visit 2" appears', setup=[note])

    run = Run(project, "--all", "--retries", "2")

    assert run.outcomes == {"member": "flaky", "lone": "flaky", "one": "failed", "two": "skipped"}
    for name in "member", "lone":
        assert [len(each["hooks"]) for each in run.tests[name]["tries"]] == [1, 1]
    assert [hook["name"] for hook in run.hooks("one")] == ["fails", "note"]
    assert len(run.tests["one"]["tries"]) == 1
