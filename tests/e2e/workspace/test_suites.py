import itertools
import pytest

from xml.etree import ElementTree

from workspaces import Run, add_hook, add_suite, equals

pytestmark = pytest.mark.usefixtures("on_warm_fleet")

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
    site.pages["/visit"] = lambda _: f"<p>Visit {next(visits)}</p>"
    rounds = itertools.count(1)
    site.pages["/round"] = lambda _: f"<p>Round {next(rounds)}</p>"
    note = add_hook(project, "note", "true")
    fails = add_hook(project, "fails", "false")
    add_suite(project, "again", member(
        "member", "Go to /round", 'Verify "Round 2" appears', meta={"retries": 1}, setup=[note]))
    add_suite(project, "broken", member("one", "Click Add"), member("two", "Click Add"),
              setup=[fails], teardown=[note])
    project.test("lone", "Go to /visit", 'Verify "Visit 2" appears', setup=[note])

    run = Run(project, "--all", "--retries", "2")

    assert run.outcomes == {"member": "flaky", "lone": "flaky", "one": "failed", "two": "skipped"}
    for name in "member", "lone":
        assert [len(each["hooks"]) for each in run.tests[name]["tries"]] == [1, 1]
    assert [hook["name"] for hook in run.hooks("one")] == ["fails", "note"]
    assert len(run.tests["one"]["tries"]) == 1


def test_a_members_retry_starts_where_its_first_try_did(project, site):
    site.pages["/"] = """<button onclick="n.textContent = localStorage.n = +n.textContent + 1">Add
        </button><p>Count <b id=n></b></p><script>n.textContent = localStorage.n ?? 0</script>"""
    answers = iter(["Later", "Ready"])
    site.pages["/status"] = lambda _: next(answers)
    note = add_hook(project, "note", "true")
    retried = {"meta": {"retries": 1}}
    add_suite(project, "wrong", member("first", "Click Add"),
              member("one short", "Click Add", 'Verify "Count 3" appears', **retried))
    add_suite(project, "slow", member("adds", "Click Add"),
              member("waits", 'Verify "Count 1" appears', "Go to /status",
                     'Verify "Ready" appears', **retried),
              member("last", 'Verify "Ready" appears'), setup=[note], teardown=[note])
    names = iter(["Free", "Taken"])
    site.pages["/name"] = lambda _: next(names)
    add_suite(project, "once", member("signs up", "Go to /name", 'Verify "Free" appears'),
              member("fails", 'Verify "Away" appears', **retried), member("never", "Click Add"))

    run = Run(project, "--suite")

    assert run.outcomes == {
        "first": "passed", "one short": "failed", "adds": "passed", "waits": "flaky",
        "last": "passed", "signs up": "failed", "fails": "failed", "never": "skipped"}
    assert [[hook["phase"] for hook in each["hooks"]] for name in ("adds", "waits", "last")
            for each in run.tests[name]["tries"]] == [
        ["setup"], ["setup"], ["teardown"], [], ["teardown"]]
    assert 'started over, to try "fails" again' in run.result.stdout
