"""BrowserStack's devices, uploads, records and tunnel. Its browsers are in tests/peers."""

import hashlib
import json
import signal
import stat
import threading
import urllib.parse
from pathlib import Path

import pytest

from harness import wait_until
from phone.machine import aim_at_phone
from phone.session import Refusal
from vendors.browserstack import BrowserStack, LocalProgram
from vendors.projects import (
    Plugin, assert_nothing_leaked, failure_of, refusal_of, use_vendor)
from workspaces import Run

BUILD = b"PK\r\n\0 a build"
DIGEST = hashlib.sha256(BUILD).hexdigest()
CUSTOM_ID = f"agent-qa-{DIGEST[:32]}"


@pytest.fixture
def vendor(appium):
    with BrowserStack(appium=appium) as served:
        yield served


@pytest.fixture
def phone(project, vendor):
    use_vendor(project, vendor, capabilities={"bstack:options": {"debug": True}})
    project.write("build/my app.apk", BUILD)
    aim_at_phone(project, "android", app={"path": "build/my app.apk"}, device="pixel")
    project.configure(registry={"devices": {"pixel": {
        "platform": "android", "model": "Google Pixel 8", "os": "14", "remote": "cloud",
        "capabilities": {"bstack:options": {"appiumVersion": "2.19.0"}}}}})


def caps_of(session):
    return json.loads(urllib.parse.parse_qs(urllib.parse.urlsplit(session["url"]).query)["caps"][0])


def test_a_device_gets_its_app_its_link_and_its_mark(project, either_mode, vendor, appium, phone):
    project.test("passes", "Verify the title is Sign in")
    project.test("fails", 'Verify "Paid" appears', use={"timeout": {"expect": "300ms"}})
    run = Run(project, "--workers", 1, "--verbose")
    assert run.outcomes == {"passes": "passed", "fails": "failed"}, run.result.output
    assert vendor.uploads == {CUSTOM_ID: ("my app.apk", BUILD)} and not appium.live
    assert len(vendor.sent("POST /app-automate/upload")) == 1
    for number, session in enumerate(appium.sessions, 1):
        asked = session.capabilities
        name = asked["bstack:options"].pop("sessionName")
        assert (asked["appium:app"], asked["appium:deviceName"]) == (
            f"bs://{CUSTOM_ID}", "Google Pixel 8")
        assert asked["bstack:options"] == {
            "projectName": "agent-qa", "buildName": run.result.run_id, "appiumVersion": "2.19.0",
            "userName": vendor.user, "accessKey": vendor.key, "debug": True}
        assert run.tests[name]["tries"][0]["sessionLink"] == f"https://automate.test/s{number}"
        assert vendor.marks[f"s{number}"] == (
            {"status": "passed"} if name == "passes" else
            {"status": "failed", "reason": run.error(name).splitlines()[0]})
    assert "Remote cloud: uploading app (0.0 MB)\n" in run.result.stdout
    assert_nothing_leaked(project, vendor.private_values, run.result.output)


def test_a_failed_upload_is_not_tried_again(project, vendor, appium, phone):
    vendor.answers["POST /app-automate/upload"] = (422, {"error": "Not an APK"})
    for name in "ab":
        project.test(name, "Verify the title is Sign in")
    run = Run(project, "--workers", 2)
    assert refusal_of(run, "a") == refusal_of(run, "b") == (
        "refused",
        "Remote cloud: BrowserStack answered 422 to POST /app-automate/upload: Not an APK.")
    assert len(vendor.sent("POST /app-automate/upload")) == 1 and not appium.sessions


def test_a_slow_upload_is_a_timeout(project, vendor, appium, phone):
    over = threading.Event()
    vendor.answers["POST /app-automate/upload"] = lambda _, usual: over.wait(60) and (None, {})
    use_vendor(project, vendor, uploadTimeout="1s")
    project.test("waits", "Verify the title is Sign in")
    run = Run(project)
    over.set()
    assert refusal_of(run, "waits") == (
        "timeout", "Remote cloud: the app was not sent within uploadTimeout.")
    assert not appium.sessions


@pytest.mark.parametrize("kind, at, fault", [
    ("refused", "session", Refusal(500, "session not created", "No such device")),
    ("ended", "back", Refusal(404, "invalid session id")),
    ("lost", "back", ConnectionError())], ids=["refused", "ended", "lost"])
def test_what_goes_wrong_at_a_device_has_its_kind(project, appium, phone, kind, at, fault):
    def before(_, path):
        if path[-1] == at:
            raise fault
    appium.before = before
    project.test("one", "Go back")
    refusal, message = refusal_of(Run(project), "one")
    assert refusal == kind and kind in message, message


def test_a_device_and_the_tunnel_are_given_up_however_the_run_ends(
        project, tmp_path_factory, vendor, appium, phone):
    program = LocalProgram(tmp_path_factory.mktemp("home") / ".browserstack")
    project.configure(plugins=[vendor.entry(local=True)])
    project.test("waits", 'Wait for "Paid"')
    for count, number in enumerate([signal.SIGINT, signal.SIGKILL], 1):
        process = project.start("run", env={"HOME": str(program.folder.parent)})
        process.wait_for(f"Remote cloud: https://automate.test/s{count}")
        options = appium.sessions[-1].capabilities["bstack:options"]
        assert program.is_running and options["local"] is True
        assert options["localIdentifier"] == program.calls[-1][-1]
        process.finish(number)
        wait_until(lambda: not appium.live and not program.is_running, "both to end")
    assert not vendor.marks


def test_what_a_browser_asks_for(vendor):
    with Plugin("browserstack", vendor.options(), playwright="1.64.0") as plugin:
        session = plugin.acquire(engine="webkit", browserVersion="18", extra={"os": "Windows"})
        assert session["mask"] == [session["url"]] and caps_of(session) == {
            "os": "Windows", "os_version": "Sequoia", "browser": "playwright-webkit",
            "browser_version": "18", "project": "agent-qa", "build": "r_one", "name": "Pay",
            "browserstack.username": vendor.user, "browserstack.accessKey": vendor.key,
            "client.playwrightVersion": "1.63.0"}
        assert failure_of(plugin.acquire(engine="firefox", browser="edge"))[::2] == (
            "refused", "settings.browser")
        long = plugin.acquire(name="支払い" * 300)
        assert len(long["url"]) < 2000 and caps_of(long)["name"] == ("支払い" * 29)[:85]
    assert not vendor.requests


def test_a_session_that_does_not_name_itself_is_found_only_if_alone(vendor):
    with Plugin("browserstack", vendor.options()) as plugin:
        def start():
            session = plugin.acquire()
            opened = vendor.open_session(body=caps_of(session))
            link = plugin.call("started", handle=session["handle"]).get("link")
            plugin.call("end", handle=session["handle"], outcome="error", reason="x" * 300)
            return opened, link
        first, link = start()
        assert link == f"https://automate.test/{first.id}" and start()[1] is None
        assert vendor.marks == {first.id: {"status": "failed", "reason": "x" * 255}}
    assert "2 running sessions have its name" in plugin.log


def test_an_upload_is_verified_and_reused(vendor, tmp_path):
    path = tmp_path / "app.ipa"
    path.write_bytes(BUILD + b"changed")
    params = {"remote": "cloud", "settings": {}, "platform": "ios", "path": str(path),
              "sha256": DIGEST, "size": len(BUILD)}
    with Plugin("browserstack", vendor.options()) as plugin:
        assert failure_of(plugin.call("uploadApp", **params))[::2] == ("refused", "path")
        path.write_bytes(BUILD)
        assert [plugin.call("uploadApp", **params) for _ in "12"] == 2 * [
            {"ref": f"bs://{CUSTOM_ID}"}]
        assert plugin.progress == ["uploading app (0.0 MB)", "app uploaded"]
        vendor.uploads.clear()
        vendor.answers["POST /app-automate/upload"] = {}
        assert "has no app_url" in plugin.call("uploadApp", **params)["message"]


def test_the_account_check(vendor):
    with Plugin("browserstack", vendor.options()) as plugin:
        vendor.answers["GET /app-automate/plan.json"] = (404, {})
        assert plugin.call("check", remotes=[]) == {"state": "warn", "lines": [
            "Automate: 1 of 5 parallel sessions running, 2 queued",
            "App Automate: the account does not have this product"]}
        vendor.answers["GET /app-automate/plan.json"] = (401, {})
        assert plugin.call("check", remotes=[])["lines"] == [
            "the credentials were refused: check the username and access key"]


def test_the_tunnel(vendor, tmp_path):
    program = LocalProgram(tmp_path / "bin")
    options = vendor.options() | {"localBinary": str(program.path)}
    with Plugin("browserstack", options) as plugin:
        assert failure_of(plugin.greeting)[::2] == ("refused", "options.localBinary")
    with Plugin("browserstack", vendor.options() | {"localIdentifier": "ours"}) as plugin:
        assert caps_of(plugin.acquire())["browserstack.localIdentifier"] == "ours"

    (program.folder / "refuse").touch()
    with Plugin("browserstack", options | {"local": True}, {"TMPDIR": str(tmp_path)}) as plugin:
        kind, line, path = failure_of(plugin.acquire())
        assert (kind, path) == ("unreachable", "options.localBinary") and "Bad key ***;" in line
        assert stat.S_IMODE(Path(line.split("its log is ")[1]).stat().st_mode) == 0o600
        (program.folder / "refuse").unlink()
        plugin.ask_for_session()
        sessions = [plugin.acquire(), plugin.receive()]
        assert sum("start" in call for call in program.calls) == 2, "once more, for both"
        assert (program.folder / "key").read_text() == vendor.key not in str(program.calls)
        assert {caps_of(each)["browserstack.localIdentifier"] for each in sessions} == {
            program.calls[-1][-1]}
        with Plugin("browserstack", options | {"local": True}) as fresh:
            assert fresh.call("release", handle=sessions[0]["handle"]) == {} and program.is_running
        wait_until(lambda: not program.is_running, "a fresh process to stop the tunnel")
