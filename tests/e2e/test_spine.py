"""One test from YAML to verdict, embedded and on a fleet, and what goes wrong on the way."""

import json
import os
import pty
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import urllib.request
from pathlib import Path
from xml.etree import ElementTree

import pytest

import dokuwiki
from harness import BINARY, ROOT, wait_until

pytestmark = pytest.mark.own_browser

LIFECYCLE = ROOT / "cli/demo/files/project/tests/task-lifecycle.yaml"


@pytest.fixture
def tracker(project):
    """The demo app as the target, with its lifecycle test and a twin that leaves out one change."""
    url = project.start("demo", "--serve").wait_for(r"http://\S+")[0]
    project.configure(registry={"targets": {"tracker": {"platform": "web", "url": url}}})
    project.write(".env", "TITLE=Paint the shed, then rest\nNOTES=Two coats\n")
    project.write("tests/whole.yaml", LIFECYCLE.read_text())
    twin = LIFECYCLE.read_text().replace(', then change its status to "Done"', "")
    project.write("tests/twin.yaml", re.sub(r"name: .*", "name: twin", twin).replace("t_", "t_a-"))
    return url


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def assert_lifecycle(outcomes):
    step, message = outcomes.pop("twin")
    assert step == 9
    assert message.startswith('Expected "Paint the shed, then rest" not to be shown')
    assert list(outcomes.values()) == [None]


def test_the_lifecycle_passes_and_its_twin_fails(project, tracker):
    assert_lifecycle(project.run_all())
    with urllib.request.urlopen(f"{tracker}/api/tasks") as response:
        made = [task for task in json.load(response) if task["description"] == "Two coats"]
    assert sorted((task["status"], task["priority"]) for task in made) == [
        ("Done", "Urgent"), ("In Progress", "Urgent")]


def test_two_agents_run_the_same_tests_and_stream_their_evidence(project, tracker, fleet):
    fleet.add_agent("one")
    fleet.add_agent("two")
    assert_lifecycle(project.run_all(fleet.option))
    run = json.loads(project.cli("runs", "list", "--json", fleet.option).stdout)["runs"][0]
    tries = [test["tries"][0] for test in project.report(run["id"], fleet.option)["tests"]]
    assert sorted(each["node"] for each in tries) == ["one", "two"]
    requests = [entry for logs in tries[0]["logs"] for entry in logs["network"]]
    assert any(entry["method"] == "POST" and entry["status"] == 201 for entry in requests)
    assert not (project.root / ".agent-qa/store.db").exists()
    assert len(list((project.root / ".agent-qa/artifacts").glob("*/*.png"))) == 1


def test_the_demo_passes_anywhere_and_its_bug_fails_the_right_step(project, tmp_path):
    assert project.cli("demo", cwd=tmp_path).code == 0
    result = project.cli("demo", "--bug", cwd=tmp_path)
    assert result.code == 1
    assert re.search(r"Step 9: +Check that the task is no longer shown", result.stdout)
    assert 'the button "Sign in" moved 40 px left' in result.stdout


def test_a_journey_on_an_app_by_others_and_its_twin(project):
    journey = [
        "Click Log In",
        f"Sign in with username {dokuwiki.USER} and password {dokuwiki.PASSWORD}.",
        "Go to /doku.php?id=harvest",
        "Create this page.",
        'Type "Twelve marrows" into the text area and save.',
    ]
    with dokuwiki.serve() as url:
        project.configure(registry={"targets": {"app": {"url": url}}})
        project.test("right", *journey, "Verify Twelve marrows is shown.")
        project.test("wrong", "Go to /doku.php?id=harvest", "Verify Eleven marrows is shown.")
        assert project.run_all("tests/right.yaml") == {"right": None}
        step, message = project.run_all("tests/wrong.yaml")["wrong"]
    assert step == 2 and "Twelve marrows" in message


def test_a_failure_says_where_what_and_shows_a_screenshot(project, site):
    site.pages["/"] = "<h1>Basket</h1><p>Total: $5</p><script>console.warn('low stock')</script>"
    project.write("tests/a.yaml", "name: a\nsteps:\n  - Verify Basket appears\n"
                                  "  - Verify the total is $6\n  - Verify never reached\n")
    result = project.cli("run", "--junit-output", "out/junit.xml")
    assert result.code == 1
    for wanted in ("tests/a.yaml:4", "Verify the total is $6", 'to be "$6"', '"$5"'):
        assert wanted in result.stdout
    assert "\x1b" not in result.stdout
    screenshot = Path(re.search(r"Screenshot: +(.*)", result.stdout)[1])
    assert screenshot.read_bytes().startswith(b"\x89PNG")
    assert ElementTree.parse(project.root / "out/junit.xml").getroot().get("failures") == "1"

    assert re.search(rf"{result.run_id} +failed", project.cli("runs", "list").stdout)
    assert "tests/a.yaml:4" in project.cli("runs", "overview", result.run_id).stdout
    logs = project.report(result.run_id)["tests"][0]["tries"][0]["logs"]
    assert [entry["text"] for each in logs for entry in each["console"]] == ["low stock"]


def test_ambiguity_is_refused_with_the_candidates(project, site):
    site.pages["/"] = "<p>Milk <button>Edit</button><p>Eggs <button>Edit</button>"
    project.test("a", "Click Edit")
    result = project.cli("run")
    assert result.code == 1
    assert 'button "Edit" in "Milk Edit"; button "Edit" in "Eggs Edit"' in result.stdout


@pytest.mark.parametrize("colour", [True, False])
def test_a_terminal_gets_a_progress_line(project, colour):
    project.test("a", "Wait 0.5 seconds")
    ours, theirs = pty.openpty()
    env = project.env | {"TERM": "xterm", "NO_COLOR": "" if colour else "1"}
    with subprocess.Popen([BINARY, "run"], cwd=project.root, env=env, stdout=theirs) as process:
        os.close(theirs)
        output = b""
        with open(ours, "rb", buffering=0) as terminal, pytest.raises(OSError):
            while True:
                output += terminal.read(4096)
    assert process.returncode == 0
    assert b"0/1 done" in output and b"\r\x1b[K" in output
    assert bool(re.search(rb"\x1b\[\d+m", output)) == colour


def test_two_local_runs_share_a_workspace(project):
    project.test("a", "Wait 0.5 seconds", "Verify Home appears")
    runs = [project.start("run"), project.start("run")]
    results = [run.finish() for run in runs]
    assert [result.code for result in results] == [0, 0]
    listed = json.loads(project.cli("runs", "list", "--json").stdout)["runs"]
    assert {run["id"] for run in listed} == {result.run_id for result in results}


def test_an_interrupt_exits_130_with_a_report_and_a_kill_is_recorded(project, site):
    project.test("a", "Wait 100 seconds")
    run = project.start("run", "--junit-output", "junit.xml")
    wait_until(lambda: site.requests, "the test to start")
    assert run.finish(signal.SIGINT).code == 130
    assert ElementTree.parse(project.root / "junit.xml").getroot().get("failures") == "1"

    site.requests.clear()
    run = project.start("run")
    wait_until(lambda: site.requests, "the test to start")
    run.finish(signal.SIGKILL)
    listed = json.loads(project.cli("runs", "list", "--json").stdout)["runs"]
    assert [each["outcome"] for each in listed] == ["error", "cancelled"]


def test_a_store_from_a_newer_version_is_left_alone(project):
    project.cli("runs", "list")
    store = project.root / ".agent-qa/store.db"
    with sqlite3.connect(store) as database:
        database.execute("PRAGMA user_version = 999")
    result = project.cli("runs", "list")
    assert result.code != 0 and "newer agent-qa" in result.stderr
    assert database.execute("PRAGMA user_version").fetchone() == (999,)


def assert_one_message(result, *wanted):
    assert result.code == 2, result.output
    for text in wanted:
        assert result.output.count(text) == 1, result.output


@pytest.mark.parametrize("text, wanted", [
    ("steps:\n  - Click Save\n - Click Next\n", ["tests/a.yaml:3", "broken YAML"]),
    ("stpes: [Click Save]\n", ["tests/a.yaml:1:1", 'Did you mean "steps"']),
    ("target: ap\nsteps: [Click Save]\n", ["tests/a.yaml:1:9", 'unknown target "ap"']),
])
def test_a_bad_file(project, text, wanted):
    project.write("tests/a.yaml", text)
    assert_one_message(project.cli("run"), *wanted)


def test_a_bad_environment(project, site, closed_port, tmp_path):
    assert_one_message(project.cli("run"), "testMatch")
    project.test("a", "Verify Home appears")
    project.test("b", "Verify Home appears")
    assert_one_message(project.cli("run", "tests/z*"), "tests/z*")
    assert_one_message(project.cli("run", env={"PATH": str(tmp_path)}), "apt install chromium")
    assert_one_message(project.cli("run", env={"AGENT_QA_BROWSER_PATH": shutil.which("false")}),
                       "did not start")
    assert_one_message(project.cli("run", f"--coordinator=127.0.0.1:{closed_port}"),
                       "cannot reach the coordinator")
    taken = site.server.server_port
    assert_one_message(project.cli("demo", "--serve", "--port", taken), "is in use")
    assert_one_message(project.cli("coordinator", "--listen", f"127.0.0.1:{taken}"), "is in use")
    project.configure(registry={"targets": {"app": {"url": f"http://127.0.0.1:{closed_port}"}}})
    assert_one_message(project.cli("run"), "Check that the app is running")


def test_an_interrupt_waits_for_teardown_no_longer_than_it_is_told(project, site):
    project.write("slow.sh", "sleep 30\nprintf 'GET /late HTTP/1.0\\r\\n\\r\\n' "
                             f">/dev/tcp/127.0.0.1/{site.server.server_port}\nsleep 1\n")
    project.write("hooks.yaml", {"hooks": [
        {"id": "h_slow", "name": "slow", "runtime": "bash", "file": "slow.sh", "timeout": "10m"}]})
    project.test("a", "Wait 100 seconds", teardown=["h_slow"])
    run = project.start("run", env={"AGENT_QA_CANCEL_GRACE_MS": "100"})
    wait_until(lambda: site.requests, "the test to start")
    result = run.finish(signal.SIGINT)
    assert result.code == 130
    assert "1 unfinished" in result.stdout and "/late" not in site.requests
