"""The host, with the manual's plugin and with one that misbehaves to order."""

import base64
import shutil
import signal
import urllib.parse

import pytest

from harness import wait_until
from vendors.packages import Farm, Journals, add_manuals_plugin, add_package
from vendors.projects import (
    assert_nothing_leaked, hint_of, on, refusal_of, remotes_for, use_remotes)
from workspaces import Run, add_suite


@pytest.fixture
def farm():
    with Farm() as served:
        yield served


@pytest.fixture
def journals(project, tmp_path_factory):
    add_package(project, "scripted")
    return Journals(tmp_path_factory.mktemp("journals"))


def session(url, **changes):
    return {"result": {"handle": {"id": 7}, "protocol": "cdp", "url": url} | changes}


def socket_of(farm):
    return f"ws://{farm.host}/{farm.open_session().token}"


def run_each(project, entries, **remote):
    """Gives each entry a remote and a test of its name."""
    use_remotes(project, entries, *remotes_for(entries, **remote))
    for each in entries:
        project.test(each["name"], 'Verify "Home" appears', **on(each["name"]))
    return Run(project, "--workers", len(entries), "--verbose")


def test_the_manuals_plugin_keeps_every_rule_and_runs_a_test(project, farm):
    add_manuals_plugin(project, farm)
    checked = project.cli("plugins", "check", "farm")
    assert (checked.code, checked.stdout.count("✓")) == (0, 12), checked.output
    project.test("home", 'Verify "Home" appears')
    run = Run(project, "--verbose")
    run.assert_passed()
    assert [each.body for each in farm.sessions.values()] == 4 * [{"region": "eu"}]
    assert not farm.live
    assert_nothing_leaked(project, farm.private_values, run.result.output, checked.output)


def test_the_manuals_plugin_releases_for_a_host_that_was_killed(project, gates, farm):
    add_manuals_plugin(project, farm)
    gates.test("held")
    process = project.start("run")
    gates.wait_for("held")
    assert len(farm.live) == 1
    process.finish(signal.SIGKILL)
    wait_until(lambda: not farm.live, "the release")


def test_a_suite_holds_one_session(project, farm, journals):
    entry = journals.entry("farm", acquire=[session(socket_of(farm), link="https://farm.test/1")])
    use_remotes(project, [entry], {"name": "farm", "plugin": "farm"})
    members = [{"name": name, "steps": ['Verify "Home" appears'], **on(name)}
               for name in ["farm", "local"]]
    add_suite(project, "both", *members, target="app")
    refused = project.cli("run", "--suite")
    assert refused.code == 2 and "its tests name different remotes" in refused.stderr
    add_suite(project, "both", *members, target="app", **on("farm"))
    run = Run(project, "--suite")
    run.assert_passed()
    assert journals.methods("farm") == ["initialize", "acquire", "release", "shutdown"]
    assert [test["tries"][0]["sessionLink"] for test in run.tests.values()] == 2 * [
        "https://farm.test/1"]


def test_a_fleet_runs_only_the_plugins_that_its_operator_allowed(project, cluster, farm, tmp_path):
    add_manuals_plugin(project, farm)
    installed = shutil.copytree(project.root / "farm-plugin", tmp_path / "installed")
    project.write("farm-plugin/main.mjs", "throw Error('the job chose the code')")
    project.test("home", 'Verify "Home" appears')
    cluster.start().add_agent("plain")
    run_id = cluster.submit()
    wait_until(lambda: "plugin:farm-plugin" in cluster.cli("queue", "list").stdout, "the reason")
    assert not farm.requests
    cluster.add_agent("allowed", "--plugin", installed)
    assert cluster.outcomes(run_id) == {"home": "passed"} and not farm.live
    assert cluster.nodes_tried(run_id) == {"home": ["allowed"]}
    refused = cluster.cli("agent", "--plugin", tmp_path)
    assert refused.code == 2 and "its folder has no package.json" in refused.stderr


def test_a_jobs_paths_mean_nothing_on_a_fleet(project, cluster, journals, tmp_path):
    add_package(project, "nameless", name="")
    tunnel = {"name": "tunnel", "package": "@vostride/agent-qa-plugin-browserstack", "options": {
        "username": "{{secret:KEY}}", "accessKey": "{{secret:KEY}}", "local": True,
        "localBinary": str(project.root / "scripted/main"), "playwrightUrl": "ws://127.0.0.1:1"}}
    cluster.start().add_agent("one")
    project.env |= {"AGENT_QA_SECRET_KEY": "made-up", "AGENT_QA_COORDINATOR": cluster.address}
    run = run_each(project, [journals.entry("path", str(project.root / "nameless")), tunnel])
    assert "this agent was not started with it" in refusal_of(run, "path")[1]
    assert refusal_of(run, "tunnel") == (
        "refused", "Remote tunnel: options.localBinary names a file, which a job may not do on a "
        "fleet's agent.")
    assert not journals.of("path")


def test_what_a_plugin_is_told_and_what_is_shown_of_it(project, farm, journals):
    add_package(project, "curious", methods=["started", "end"],
                runFacts=["runId", "testName", "failure"])
    project.env |= {"AGENT_QA_SECRET_KEY": "made-up-key", "CI_TOKEN": "x", "no_proxy": "x"}
    token = "tk/+ made=up"
    forms = [token, urllib.parse.quote(token, safe=""), base64.b64encode(token.encode()).decode()]
    talk = [{"print": '\r\n{"jsonrpc": "2.0", "method": "$/new"}\r'}, {"log": " ".join(forms)},
            {"progress": {"message": "\x1b[31min line\x07 {{secret:KEY}}\nmore", "queued": 4}},
            {"progress": {"message": "é" * 900, "percent": 400}}]
    entries = [
        journals.entry("plain", key="{{secret:KEY}}", acquire=[
            *talk, session(socket_of(farm), mask=[token], link="https://farm.test/1")]),
        journals.entry("curious", "curious", acquire=[session(socket_of(farm))],
                       started=[{"error": {"code": -32000, "message": "only logged"}}])]
    use_remotes(project, entries, *remotes_for(entries))
    project.test("plain", 'Verify "Home" appears')
    project.test("fails", 'Verify "Paid" appears',
                 use={"browser": {"remote": "curious"}, "timeout": {"expect": "200ms"}})
    run = Run(project, "--verbose")
    assert run.outcomes == {"plain": "passed", "fails": "failed"}, run.result.output

    assert journals.methods("plain") == ["initialize", "acquire", "release", "shutdown"]
    start, acquire, release, _ = journals.of("plain")
    assert start["params"]["options"]["key"] == "made-up-key" and "runFacts" not in start["params"]
    assert start["folder"] == str(project.root) and "no_proxy" in start["environment"]
    assert not {"CI_TOKEN", "AGENT_QA_SECRET_KEY", "XDG_CACHE_HOME"} & set(start["environment"])
    assert acquire["params"] == {"remote": "plain", "settings": {}, "session": {
        "platform": "web", "engine": "chromium", "context": "new"}}
    assert release["params"] == {"handle": {"id": 7}}

    start, acquire, _, end, *_ = journals.of("curious")
    assert start["params"]["runFacts"] == {"runId": run.result.run_id}
    assert acquire["params"]["run"] == {"testName": "fails"}
    assert end["params"] == {"handle": {"id": 7}, "outcome": "failed",
                             "reason": run.error("fails").splitlines()[0]}

    for line in ["in line [secret:KEY] (4 ahead)", "é" * 200, "https://farm.test/1"]:
        assert f"Remote plain: {line}\n" in run.result.stdout
    assert run.result.output.count("[secret:PLUGIN_PLAIN]") == len(forms)
    assert not any(form in f"{run.result.output}{run.report}" for form in forms)
    assert_nothing_leaked(project, ["made-up-key"], run.result.output)


def test_a_plugin_that_misbehaves_fails_only_its_own_tests(project, journals):
    stray = "the plugin wrote something other than JSON-RPC to standard output"
    crash = [{"log": "(node:1) Warning"}, {"log": "out of memory"}, {"exit": 3}]
    ws = "ws://127.0.0.1:1"
    cases = {
        "crashes": ({"acquire": crash}, "lost", "the plugin exited with code 3: out of memory"),
        "stillborn": ({"initialize": crash}, "refused", "exited with code 3: out of memory"),
        "banner": ({"initialize": [{"print": "Welcome"}]}, "refused", stray),
        "chatty": ({"acquire": [{"log": "its log"}, {"print": '{"id": 2}'}]},
                   "lost", stray + "."),
        "floods": ({"acquire": [{"print": 2**21}]}, "lost", "a line of more than 1 MiB"),
        "hangs": ({"acquire": []}, "timeout", "the plugin stopped answering in acquire"),
        "late": ({"acquire": [{"await": "$/cancel"}, session(ws)]}, "timeout", "connectTimeout"),
        "full": ({"acquire": [{"error": {"code": -32000, "message": "zone is full\nstack", "data": {
            "kind": "capacity", "path": "region", "handle": 1}}}]}, "capacity", ": zone is full."),
        "vague": ({"acquire": [{"log": "the cause"}, {"error": {"code": -32000, "message": ""}}]},
                  "refused", ": the cause."),
        "future": ({"initialize": [{"result": {
            "protocolVersion": 2, "plugin": {"name": "a", "version": "1"}, "serves": [],
            "methods": []}}]}, "version", "the plugin chose protocol 2"),
        "null": ({"acquire": [session(ws, link=None)]}, "refused", "the right type"),
        "other": ({"acquire": [session(ws, protocol="playwright")]}, "refused", "does not serve"),
        "scheme": ({"acquire": [session("file:///")]}, "refused", "no scheme that fits cdp"),
        "login": ({"acquire": [session("ws://a:b@127.0.0.1:1")]}, "refused", "has a user name"),
        "clear": ({"acquire": [session("ws://farm.invalid")]}, "refused", "unencrypted"),
        "closed": ({"acquire": [session(ws)]}, "unreachable", "the connection failed")}
    project.test("here", 'Verify "Home" appears', **on("local"))
    run = run_each(project, [journals.entry(name, **case[0]) for name, case in cases.items()],
                   connectTimeout="4s")
    assert (run.outcomes["here"], run.result.code) == ("passed", 2)
    for name, (_, kind, words) in cases.items():
        found, sentence = refusal_of(run, name)
        assert found == kind and words in sentence and "\n" not in sentence, (name, found, sentence)
        assert not journals.processes_left(name)
    assert {name for name in cases if journals.of(name, "release")} == {
        "late", "full", "null", "other", "scheme", "login", "clear", "closed"}
    assert hint_of(run, "full").startswith("Check settings.region.")


def test_a_fresh_process_releases_for_one_that_faulted(project, farm, journals):
    add_package(project, "scripted", methods=["started"])
    run = run_each(project, [journals.entry(
        "farm", acquire=[session(socket_of(farm))], started=[{"print": "debug"}])])
    assert refusal_of(run, "farm")[0] == "lost"
    first, *_, fresh = dict.fromkeys(request["pid"] for request in journals.of("farm"))
    assert [request["method"] for request in journals.of("farm") if request["pid"] == fresh] == [
        "initialize", "release", "shutdown"]
    assert not journals.processes_left("farm")


def test_ctrl_c_does_not_wait_for_a_plugin_that_ignores_everything(project, farm, gates, journals):
    add_package(project, "scripted", methods=["end"])
    entry = journals.entry("farm", acquire=[session(socket_of(farm))], end=[], release=[],
                           shutdown=[], stubborn=True)
    use_remotes(project, [entry], {"name": "farm", "plugin": "farm"})
    gates.test("held")
    process = project.start("run")
    gates.wait_for("held")
    process.popen.send_signal(signal.SIGINT)
    assert process.popen.wait(25) == 130, "each call would otherwise have 30 s"
    assert journals.of("farm", "end")[0]["params"]["outcome"] == "cancelled"
    assert journals.of("farm", "release") and not journals.processes_left("farm")
