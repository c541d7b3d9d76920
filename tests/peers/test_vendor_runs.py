"""The demo and every ending of a run, on each vendor's stand-in with a real browser behind it."""

import json
import os
import signal
import subprocess

import pytest

from drivers import remote_browser
from harness import wait_until
from vendors.browserstack import BrowserStack
from vendors.cdp_vendors import CDP_VENDORS, Kernel
from vendors.packages import Journals, add_package
from vendors.projects import (
    add_demo, assert_nothing_leaked, on, refusal_of, use_remotes, use_vendor)
from workspaces import Run

LISTED_BY_BROWSERSTACK = "1.63.0"


@pytest.fixture(scope="module")
def playwright(tmp_path_factory):
    with remote_browser(
            "playwright", tmp_path_factory.mktemp("server"), LISTED_BY_BROWSERSTACK) as url:
        yield url


@pytest.fixture(params=[*CDP_VENDORS, BrowserStack])
def vendor(request, project):
    is_cdp = request.param in CDP_VENDORS
    with request.param(*[] if is_cdp else [request.getfixturevalue("playwright")]) as served:
        use_vendor(project, served)
        yield served


def assert_all_released(vendor, count):
    # A socket that the host has closed may take a moment to be seen so.
    if vendor.id == "browserstack":
        wait_until(lambda: not vendor.live, "the sockets to close")
    assert (len(vendor.sessions), vendor.live) == (count, [])


def test_the_demo_passes(project, either_mode, vendor):
    add_demo(project)
    use_vendor(project, vendor)
    run = Run(project, "--all", "--verbose")
    run.assert_passed()
    assert len(run.tests) == 5
    assert_all_released(vendor, 4)  # The suite of two holds one.
    links = {test["tries"][0]["sessionLink"] for test in run.tests.values()}
    if vendor.id == "kernel":
        assert links == {""}
    else:
        assert len(links) == 4
        assert all(f"Remote cloud: {link}\n" in run.result.stdout for link in links)
    if vendor.id == "browserstack":
        assert list(vendor.marks.values()) == 4 * [{"status": "passed", "reason": ""}]
        assert not vendor.sent("GET /automate/builds.json"), "each session named itself"
    assert_nothing_leaked(project, vendor.private_values, run.result.output)


def test_a_failure_and_a_timeout_release_their_sessions(project, site, vendor):
    def echo(_):
        said = vendor.key if vendor.id == "browserstack" else vendor.socket_url(vendor.live[-1])
        return f"<p>{said}</p><script>console.error('{said}')</script>"
    site.pages["/"] = echo
    project.test("fails", 'Verify "Paid" appears', use={"timeout": {"expect": "300ms"}})
    project.test("slow", 'Wait for "Paid"', meta={"timeout": "3s"})
    run = Run(project, "--workers", 1, "--verbose")
    assert (run.outcomes, run.result.code) == ({"fails": "failed", "slow": "timeout"}, 1)
    assert_all_released(vendor, 2)
    if vendor.id == "browserstack":
        assert [mark["status"] for mark in vendor.marks.values()] == ["failed", "failed"]
    else:
        assert f"[secret:PLUGIN_{vendor.id.upper()}]" in str(run.report)
    assert_nothing_leaked(project, vendor.private_values, run.result.output)


def test_a_run_that_is_stopped_releases_its_sessions(project, gates, vendor):
    gates.test("held")
    for times, number in enumerate([signal.SIGINT, signal.SIGKILL], 1):
        process = project.start("run")
        gates.wait_for("held", times)
        assert len(vendor.live) == 1
        assert process.finish(number).code == (130 if number == signal.SIGINT else -number)
        if number == signal.SIGKILL:
            wait_until(lambda: not vendor.live, "the plugin to release the session by itself")
        assert_all_released(vendor, times)


def test_a_fresh_plugin_releases_for_one_that_crashed(project, gates, vendor):
    gates.test("held")
    project.test("later", 'Verify "Home" appears')
    process = project.start("run", "--workers", 1, "tests/held.yaml", "tests/later.yaml")
    gates.wait_for("held")
    plugin = subprocess.check_output(["pgrep", "-P", str(process.pid), "agent-qa-plugin"])
    os.kill(int(plugin), signal.SIGKILL)
    wait_until(lambda: not os.path.exists(f"/proc/{int(plugin)}"), "the host to notice")
    gates.open()
    result = process.finish()
    assert result.code == 2, result.output
    assert_all_released(vendor, 1)
    assert result.output.count("Remote cloud: the plugin exited with code 137.") == 2
    assert "Kind: lost" in result.output


def test_a_fleet_releases_after_a_cancel_and_after_its_agent_is_killed(
        project, cluster, gates, vendor):
    cluster.start()
    agent = cluster.add_agent("one")
    gates.test("held")
    run_id = cluster.submit()
    gates.wait_for("held")
    assert cluster.cli("runs", "cancel", run_id).code == 0
    assert cluster.outcomes(run_id) == {"held": "cancelled"}
    wait_until(lambda: not vendor.live, "the release")

    cluster.submit()
    gates.wait_for("held", 2)
    assert len(vendor.live) == 1
    agent.finish(signal.SIGKILL)
    wait_until(lambda: not vendor.live, "the release")
    assert_nothing_leaked(project, vendor.private_values)


def test_an_agent_stops_a_plugin_once_its_run_is_over(project, fleet, tmp_path_factory):
    journals = Journals(tmp_path_factory.mktemp("journals"))
    add_package(project, "scripted")
    use_remotes(project, [journals.entry("farm")], {"name": "farm", "plugin": "farm"})
    fleet.add_agent("one", "--plugin", project.root / "scripted")
    project.test("refused", "Reload the page")
    assert Run(project, fleet.option).result.code == 2 and journals.processes_left("farm")
    wait_until(lambda: not journals.processes_left("farm"), "the plugin to stop")
    assert journals.methods("farm") == ["initialize", "acquire", "shutdown"]


def test_a_session_that_falls_silent_is_given_up(project, site):
    with Kernel() as kernel:
        use_vendor(project, kernel)
        site.pages["/freeze"] = lambda _: kernel.live[0].browser.send(signal.SIGSTOP) or ""
        project.test("frozen", "Go to /freeze", use={"timeout": {"navigation": "2m"}})
        assert refusal_of(Run(project), "frozen")[0] == "ended"
        assert_all_released(kernel, 1)


def test_browserstack_refuses_at_its_socket(project, playwright):
    statuses = {"auth": 401, "capacity": 429, "version": 428, "unreachable": 502}
    with BrowserStack(playwright) as vendor:
        vendor.names_sessions = False

        def answer(request, usual):
            status = statuses.get(json.loads(request.query["caps"])["name"])
            return (status, {}) if status else usual()
        vendor.answers["GET socket"] = answer
        use_vendor(project, vendor)
        use_remotes(project, [vendor.entry()], *(
            {"name": name, "plugin": "browserstack"} for name in ["fine", *statuses]))
        for name in ["fine", *statuses]:
            project.test(name, 'Verify "Home" appears', **on(name))
        run = Run(project)
        assert [refusal_of(run, kind)[0] for kind in statuses] == list(statuses)
        assert (run.outcomes["fine"], run.result.code) == ("passed", 2)
        assert list(vendor.marks) == list(vendor.sessions), "found by its name"
        assert_nothing_leaked(project, vendor.private_values, run.result.output)
