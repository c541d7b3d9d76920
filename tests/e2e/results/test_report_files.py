"""A report tells of this run and no other, reaches where it was sent, and is red if the run is."""

import concurrent.futures
import json
import os
import signal
from xml.etree import ElementTree

import pytest

from workspaces import add_hook, add_suite

OUTPUTS = {"--junit-output": "<testsuites", "--json-output": '"tests"', "--html-output": "<html"}


def totals(path):
    root = ElementTree.parse(path).getroot()
    counted = [len(root.findall(f".//{tag}")) for tag in ("testcase", "failure", "error")]
    assert [int(root.get(key)) for key in ("tests", "failures", "errors")] == counted
    return counted


@pytest.mark.parametrize("option", OUTPUTS)
def test_a_link_or_a_pipe_is_written_through(project, tmp_path, option):
    project.test("resting", "Click Nothing", skip="later")
    link, pipe, target = (tmp_path / name for name in ("link", "pipe", "target"))
    link.symlink_to(target)
    for _ in "dangling", "leading to the first report":
        assert project.cli("run", option, link).code == 0
        assert link.is_symlink() and OUTPUTS[option] in target.read_text()

    os.mkfifo(pipe)
    # Our own writing end keeps the reader from waiting for ever, or ending early.
    with concurrent.futures.ThreadPoolExecutor() as pool:
        read = pool.submit(pipe.read_text)
        with pipe.open("w"):
            assert project.cli("run", option, pipe).code == 0
        assert OUTPUTS[option] in read.result() and pipe.is_fifo()


def test_a_report_that_cannot_be_printed_fails_the_run(project, tmp_path):
    project.test("resting", "Click Nothing", skip="later")
    for redirection in ">&-", "1<agent-qa.config.yaml":
        result = project.cli("run", "--reporter", "json",
                             under=["sh", "-c", f'exec "$@" {redirection}', "sh"])
        assert result.code == 2 and "standard output could not be written" in result.stderr


def test_a_refused_run_leaves_no_earlier_report(project):
    project.test("resting", "Click Nothing", skip="later")
    reports = [project.root / name for name in ("r.xml", "r.json", "agent-qa-report.html")]
    asked = ["run", "--junit-output", "r.xml", "--json-output=r.json", "--reporter", "junit",
             "json,html"]
    for mistake in ["--tag", "absent"], ["--no-such-option"], ["--config", "absent.yaml"]:
        assert project.cli(*asked).code == project.cli(*asked, "--dry-run").code == 0
        assert all(report.exists() for report in reports)
        assert project.cli(*asked, *mistake).code != 0
        assert not any(report.exists() for report in reports)


def test_a_cancelled_run_is_red_in_junit(project, gates):
    gates.test("a")
    gates.test("b")
    run = project.start("run", "--workers", "1", "--junit-output", "r.xml")
    gates.wait_for("a")
    assert run.finish(signal.SIGINT).code == 130
    assert totals(project.root / "r.xml") == [2, 2, 0]


def test_a_run_that_fails_with_no_test_to_blame_is_red_in_junit(project):
    project.test("a", "Click Go", setup=[add_hook(project, "fails", "false")],
                 use={"authState": {"name": "admin", "load": False, "capture": True}})
    project.test("b", "Click Go", use={"authState": "admin"})
    project.cli("quarantine", "add", "a")
    assert project.cli("run", "--junit-output", "r.xml").code == 1
    assert totals(project.root / "r.xml") == [3, 1, 0]


def test_a_suites_failed_teardown_is_an_error_in_junit(project):
    add_suite(project, "flow", {"name": "m", "steps": ['Verify "Home" appears']},
              {"name": "n", "skip": "later", "steps": ["Click Go"]},
              teardown=[add_hook(project, "clean", "echo rows remain; false")])
    assert project.cli("run", "--suite", "--junit-output", "r.xml").code == 0
    assert totals(project.root / "r.xml") == [3, 0, 1]
    junit = ElementTree.parse(project.root / "r.xml")
    assert junit.find(".//*[@name='m (teardown: clean)']/error").text == "rows remain\n"


def test_an_interrupt_during_an_outage_cancels_or_says_that_it_did_not(cluster, gates, project):
    cluster.start()
    cluster.add_agent("one", slots=2)
    project.env["AGENT_QA_CANCEL_GRACE_MS"] = "500"
    hasty = cluster.run(gates.test("a"), "--json-output", "r.json")
    del project.env["AGENT_QA_CANCEL_GRACE_MS"]
    patient = cluster.run(gates.test("b"))
    gates.wait_for("a")
    gates.wait_for("b")
    cluster.kill()

    result = hasty.finish(signal.SIGINT)
    assert result.code == 130 and "the run was not cancelled" in result.output
    assert f"agent-qa runs cancel {hasty.run_id}" in result.output
    assert json.loads((project.root / "r.json").read_text())["run"]["passed"] == 0
    patient.popen.send_signal(signal.SIGINT)
    patient.wait_for("not cancelled yet")
    cluster.start()
    assert patient.finish().code == 130
    assert cluster.outcomes(patient.run_id) == {"b": "cancelled"}
