"""What each CDP vendor's plugin sends, and makes of each answer. The test is the host."""

import json
import signal
import socket
import threading

import pytest

from harness import wait_until
from vendors.cdp_vendors import CDP_VENDORS, EVERY_SETTING, Hyperbrowser, Kernel, Steel
from vendors.projects import Plugin, failure_of, plugin_for

SIZE = {"width": 800, "height": 600}
BODIES = {
    "kernel": (
        {"headless": True, "timeout_seconds": 60},
        {"headless": False, "timeout_seconds": 90, "stealth": True, "region": "eu-west",
         "proxy": {"id": "p"}, "viewport": SIZE | {"refresh_rate": 25}, "proxy_id": "p",
         "profile": {"id": "ada", "save_changes": False}}),
    "steel": (
        {"timeout": 86400000, "inactivityTimeout": 300000, "solveCaptcha": False, "blockAds": False,
         "stealthConfig": {"skipFingerprintInjection": True}, "useProxy": False},
        {"timeout": 600000, "inactivityTimeout": 120000, "solveCaptcha": True, "blockAds": False,
         "stealthConfig": {"skipFingerprintInjection": False}, "proxyUrl": "http://a:b@proxy.test",
         "dimensions": SIZE, "region": "lax", "profileId": "ada", "extensionIds": ["one"]}),
    "hyperbrowser": (
        {"timeoutMinutes": 720} | dict.fromkeys(
            "useStealth useProxy solveCaptchas adblock trackers annoyances acceptCookies".split(),
            False),
        {"timeoutMinutes": 10, "proxyCountry": "US", "proxyState": "NY", "proxyCity": "albany",
         "enableWebRecording": False, "screen": SIZE, "region": "us-east", "extensionIds": ["one"],
         "profile": {"id": "ada", "persistChanges": False}} | dict.fromkeys(
            "useStealth useUltraStealth useProxy solveCaptchas adblock trackers annoyances "
            "acceptCookies".split(), True)),
}


@pytest.fixture(params=CDP_VENDORS)
def vendor(request):
    with request.param() as served:
        yield served


def test_settings_become_the_vendors_fields(vendor):
    with plugin_for(vendor) as plugin:
        plain = plugin.acquire()
        plugin.acquire(context="reuse", **EVERY_SETTING[vendor.id])
        bodies = [{name: value for name, value in request.body.items() if name != "sessionId"}
                  for request in vendor.sent(vendor.create)]
        assert tuple(bodies) == BODIES[vendor.id]
        first = vendor.live[0]
        assert plain["handle"] == {"sessionId": first.id} and plain["url"] in plain["mask"]
        assert sum(first.token in value for value in plain["mask"]) >= 2, "the live view too"
        assert [plugin.call("release", handle=plain["handle"]) for _ in "12"] == [{}, {}]
        assert failure_of(plugin.call("release", handle=7))[0] == "refused"
        assert len(vendor.live) == 1
    assert not vendor.live, "what is held at the end of input is released"


def test_each_refusal_has_its_kind_and_one_line(vendor):
    name, is_kernel = type(vendor).__name__, vendor.id == "kernel"
    advice = "; wait, lower use.workers or use a pool" if is_kernel else ""
    date = "Wed, 21 Oct 2026 07:28:00 GMT"
    cases = [
        ((401, {"message": f"bad {vendor.key}"}), "auth", ": bad ***"),
        ((403, {"error": "No.\nMore"}), "auth" if is_kernel else "refused", ": No"),
        ((429, {}, {"Retry-After": "7"}), "capacity", ", retry after 7 s" + advice),
        ((429, {}, {"Retry-After": date}), "capacity", f", retry after {date}{advice}"),
        ((529, b"<html>"), "capacity" if is_kernel else "refused", advice),
        ((500, {"message": "é" * 900}), "refused", ": " + "é" * 200)]
    with plugin_for(vendor) as plugin:
        for answer, kind, ending in cases:
            vendor.answers[vendor.create] = answer
            error = plugin.acquire()
            assert failure_of(error) == (
                kind, f"{name} answered {answer[0]} to {vendor.create}{ending}", None)
            assert ("handle" in error["data"]) == (vendor.id == "steel" and answer[0] >= 500)
        assert len(vendor.sent(vendor.create)) == len(cases), "nothing is retried"
        vendor.answers[vendor.create] = (None, None)
        kind, line, _ = failure_of(plugin.acquire())
        assert kind == "unreachable" and f"at http://{vendor.host}:" in line and "/base" not in line
        vendor.answers[vendor.create] = {"id": "half", "session_id": "half"}
        assert plugin.acquire()["data"] == {"kind": "refused", "handle": {"sessionId": "half"}}
        assert failure_of(plugin.acquire(engine="webkit"))[:2] == (
            "refused", f"{name} serves only Chromium")
        assert failure_of(plugin.acquire(profile="ada"))[2] == "settings.profile"


def test_an_address_that_would_leak_the_key_is_refused(vendor):
    for url in ["http://api.example.test", "https://me:pw@api.example.test", "ftp://127.0.0.1"]:
        with Plugin(vendor.id, {"apiKey": "key", "apiUrl": url}) as plugin:
            assert failure_of(plugin.greeting)[::2] == ("refused", "options.apiUrl")


def test_a_cancelled_create_is_answered_at_once_and_released_later(vendor):
    cancelled = threading.Event()
    vendor.answers[vendor.create] = lambda _, usual: cancelled.wait(60) and usual()
    with plugin_for(vendor) as plugin:
        number = plugin.ask_for_session()
        wait_until(lambda: vendor.sent(vendor.create), "the create")
        plugin.send("$/cancel", id=number)
        error = plugin.receive()
        assert (error["code"], error["data"]["kind"]) == (-32800, "timeout")
        cancelled.set()
        wait_until(lambda: vendor.sessions and not vendor.live, "the release")


def test_the_account_check(vendor):
    remotes = [{"name": "a", "settings": {"pool": pool}} for pool in ["ci pool", "ci pool", "gone"]]
    with plugin_for(vendor) as plugin:
        check = plugin.call("check", remotes=remotes)
        assert check["lines"] == ["the API key was accepted", *{
            "kernel": ["7 of 10 concurrent sessions free", "pool ci pool found",
                       "pool gone not found"],
            "steel": [], "hyperbrowser": ["4 active sessions"]}[vendor.id]]
        assert check["state"] == ("warn" if vendor.id == "kernel" else "ok")
        vendor.key = "another"
        assert plugin.call("check", remotes=[]) == {
            "state": "warn", "lines": ["the API key was refused"]}
    assert not vendor.sessions


def test_kernels_pools():
    with Kernel() as kernel, plugin_for(kernel) as plugin:
        for name, value in {"stealth": True, "region": "x", "proxy": {}, "viewport": SIZE}.items():
            assert failure_of(plugin.acquire(pool="p", **{name: value}))[::2] == (
                "refused", f"settings.{name}")
        handle = plugin.acquire(pool="ci/pool", headless=False)["handle"]
        assert plugin.call("release", handle=handle) == {}
        assert [(each.path, each.body) for each in kernel.requests] == [
            ("/base/browser_pools/ci%2Fpool/acquire", {}),
            ("/base/browser_pools/ci%2Fpool/release",
             {"session_id": handle["sessionId"], "reuse": True})]

        hung_up = threading.Event()

        def hold(request, _):
            assert request.connection.recv(1, socket.MSG_PEEK) == b""
            hung_up.set()
            return None, None
        kernel.answers["POST /browser_pools/{pool}/acquire"] = hold
        number = plugin.ask_for_session(pool="empty")
        wait_until(lambda: len(kernel.requests) == 3, "the poll")
        plugin.send("$/cancel", id=number)
        assert plugin.receive()["data"]["kind"] == "timeout" and hung_up.wait(60)

        kernel.answers["GET /org/limits"] = (500, {})
        assert plugin.call("check", remotes=[]) == {"state": "ok", "lines": [
            "the API key was accepted", "the concurrency limits could not be read"]}


def test_steels_own_rules():
    with Steel() as steel:
        with plugin_for(steel) as plugin:
            assert failure_of(plugin.acquire(proxy=True, proxyUrl="x"))[2] == "settings.proxyUrl"
            assert failure_of(plugin.acquire(extra={"sessionId": "x"}))[2] == (
                "settings.extra.sessionId")
            assert plugin.acquire()["link"].startswith("https://app.steel.test/sessions/")
            steel.answers[steel.release] = (500, {})
            handle = {"sessionId": steel.live[0].id}
            assert "answered 500" in plugin.call("release", handle=handle)["message"]
            del steel.answers[steel.release]
            for steel.plan_minutes in 60, 15:
                granted = plugin.acquire()["handle"]
                asked = steel.sessions[granted["sessionId"]].body["timeout"]
                assert asked == steel.plan_minutes * 60000
                plugin.call("release", handle=granted)
            steel.answers[steel.create] = (422, {"message": "unknown region"})
            assert "unknown region" in plugin.acquire()["message"]
        assert "granted a session of 15 minutes" in plugin.log and not steel.live
        with Plugin("steel", {"apiUrl": steel.url}) as plugin:
            assert "options.apiKey is needed" in plugin.call("check", remotes=[])["lines"][0]


def test_the_kit_keeps_the_protocol():
    with Hyperbrowser() as vendor, plugin_for(vendor) as plugin:
        for line, code in [("{", -32700), ("[]", -32600), ('"' + "x" * 2**20 + '"', -32600),
                           (json.dumps({"id": 9, "method": "check"}), -32600)]:
            plugin.write(line)
            assert plugin.receive()["code"] == code
        assert [plugin.call(method)["code"] for method in ["initialize", "uploadApp", "acquire"]
                ] == [-32600, -32601, -32602]
        plugin.acquire()
        plugin.process.send_signal(signal.SIGTERM)
        assert plugin.process.wait(60) == 0 and not vendor.live
