"""Whole runs on the stand-ins for Kernel, Steel and Hyperbrowser, with a real Chromium."""

import signal
import subprocess
import threading

import pytest

from harness import wait_until
from vendors.cdp_vendors import CDP_VENDORS, Kernel, Steel
from vendors.projects import (
    add_demo, assert_nothing_leaked, hint_of, on, refusal_of, use_remotes, use_vendor)
from workspaces import Run


@pytest.fixture(params=CDP_VENDORS)
def vendor(request):
    with request.param() as served:
        yield served


@pytest.fixture
def kernel(project):
    with Kernel() as served:
        use_vendor(project, served)
        yield served


def plugins_of(process):
    found = subprocess.run(["pgrep", "-P", str(process.pid), "agent-qa-plugin"], text=True,
                           capture_output=True)
    return [int(pid) for pid in found.stdout.split()]


def test_the_demo_passes(project, either_mode, vendor):
    add_demo(project)
    use_vendor(project, vendor)
    run = Run(project, "--all", "--verbose")
    run.assert_passed()
    # Three lone tests, and one session for the suite of two.
    assert (len(run.tests), len(vendor.sessions), vendor.live) == (5, 4, [])
    links = {test["tries"][0].get("sessionLink", "") for test in run.tests.values()} - {""}
    assert len(links) == (0 if vendor.id == "kernel" else 4)
    assert all(f"Remote cloud: {link}\n" in run.result.stdout for link in links)
    assert_nothing_leaked(project, vendor.private_values, run.result.output)


def test_a_failure_and_a_timeout_release_their_sessions(project, site, vendor):
    use_vendor(project, vendor)
    site.pages["/"] = lambda _: "".join(
        f"<p>{vendor.socket_url(session)}</p><script>console.log('{vendor.socket_url(session)}')"
        "</script>" for session in vendor.sessions.values())
    project.test("fails", {"step": 'Verify "Paid" appears', "timeout": "300ms"})
    project.test("slow", 'Wait for "Paid"', meta={"timeout": "2s"})
    run = Run(project, "--workers", 1, "--verbose")
    assert (run.outcomes, run.result.code) == ({"fails": "failed", "slow": "timeout"}, 1)
    assert (len(vendor.sessions), vendor.live) == (2, [])
    assert f"[secret:PLUGIN_{vendor.id.upper()}]" in str(run.report)
    assert_nothing_leaked(project, vendor.private_values, run.result.output)


def test_a_run_that_is_stopped_releases_its_sessions(project, gates, vendor):
    use_vendor(project, vendor)
    gates.test("held")
    for times, number in enumerate([signal.SIGINT, signal.SIGKILL], 1):
        process = project.start("run")
        gates.wait_for("held", times)
        assert len(vendor.live) == 1
        assert process.finish(number).code == (130 if number == signal.SIGINT else -number)
        assert number == signal.SIGKILL or not vendor.live
        wait_until(lambda: not vendor.live, "the plugin to release the session by itself")


def test_a_fresh_plugin_releases_for_one_that_crashed(project, gates, vendor):
    use_vendor(project, vendor)
    gates.test("held")
    project.test("later", 'Verify "Home" appears')
    process = project.start("run", "--workers", 1, "tests/held.yaml", "tests/later.yaml")
    gates.wait_for("held")
    subprocess.run(["kill", "-9", str(*plugins_of(process))], check=True)
    result = process.finish()
    assert (result.code, len(vendor.sessions), vendor.live) == (2, 1, []), result.output
    assert "Remote cloud: the plugin exited with code 137." in result.output
    assert "Kind: lost" in result.output


def test_a_fleet_releases_after_a_cancel_and_after_its_agent_is_killed(
        project, cluster, gates, kernel):
    cluster.start()
    agent = cluster.add_agent("one")
    gates.test("held")
    run_id = cluster.submit()
    gates.wait_for("held")
    assert cluster.cli("runs", "cancel", run_id).code == 0
    assert cluster.outcomes(run_id) == {"held": "cancelled"} and not kernel.live

    cluster.submit()
    gates.wait_for("held", 2)
    assert len(kernel.live) == 1
    agent.finish(signal.SIGKILL)
    wait_until(lambda: not kernel.live, "the release")
    assert_nothing_leaked(project, kernel.private_values)


def test_a_session_that_is_created_after_the_deadline_is_released(project, kernel):
    cancelled = threading.Event()
    kernel.answers[kernel.create] = lambda _, usual: cancelled.wait(60) and usual()
    use_vendor(project, kernel, connectTimeout="300ms")
    project.test("waits", "Reload the page")
    process = project.start("run")
    process.wait_for("Remote cloud: no session came within connectTimeout.")
    cancelled.set()
    assert "Kind: timeout" in process.finish().output
    assert (len(kernel.sessions), kernel.live) == (1, [])


def test_a_refusal_fails_only_its_remotes_tests(project, kernel):
    def answer(request, usual):
        return {"full": (429, {"message": "Too many"}, {"Retry-After": "7"}),
                "barred": (403, {"message": f"not for {kernel.key}"}),
                "odd": {"session_id": "never-opened"}}.get(request.body.get("region")) or usual()
    kernel.answers[kernel.create] = answer
    regions = ["full", "barred", "odd"]
    use_remotes(
        project, [kernel.entry(), kernel.entry("keyless", "UNSET")],
        {"name": "fine", "plugin": "kernel"}, {"name": "keyless", "plugin": "keyless"},
        {"name": "wrong", "plugin": "kernel", "settings": {"viewport": {"width": "9", "height": 9}}},
        {"name": "profile", "plugin": "kernel", "settings": {"profile": "admin"}},
        *({"name": name, "plugin": "kernel", "settings": {"region": name}} for name in regions))
    for name in ["fine", "local", "keyless", "wrong", "profile", *regions]:
        project.test(name, 'Verify "Home" appears', **on(name))
    project.test("full again", "Reload the page", **on("full"))
    project.test("firefox", "Reload the page", use={"browser": {"name": "firefox"}})

    run = Run(project, "--workers", 1)
    assert (run.outcomes["fine"], run.outcomes["local"], run.result.code) == ("passed", "passed", 2)
    full = ("capacity", "Remote full: Kernel answered 429 to POST /browsers: Too many, retry after "
            "7 s; wait, lower use.workers or use a pool.")
    assert {name: refusal_of(run, name) for name in run.tests if name not in ("fine", "local")} == {
        "full": full, "full again": full,
        "barred": ("auth", "Remote barred: Kernel answered 403 to POST /browsers: not for ***."),
        "odd": ("refused", "Remote odd: Kernel's answer has no cdp_ws_url."),
        "keyless": ("auth", "Remote keyless: the secret UNSET is not set."),
        "wrong": ("refused", "Remote wrong: settings.viewport.width must be of type integer."),
        "profile": ("refused", "Remote profile: a profile needs context: reuse on the remote, "
                    "since a new context is signed out."),
        "firefox": ("refused", "Remote fine: it serves cdp, and firefox needs playwright.")}
    assert hint_of(run, "profile") == (
        "Check settings.profile. Kind: refused, from profile (plugin kernel).")
    assert len(kernel.sent(kernel.create)) == 4, "a refusal is reused, and nothing is retried"
    assert "/base/browsers/never-opened" in [each.path for each in kernel.sent(kernel.release)]
    assert not kernel.live


def test_a_pool_with_a_profile_signs_in_or_refuses(project, site, kernel):
    signed_in = threading.Event()
    site.pages["/sign-in"] = lambda _: (200, {"Set-Cookie": "user=Ada"}, "<img src=/done>")
    site.pages["/done"] = lambda _: signed_in.set() or ""
    site.pages["/"] = lambda request: f"<h1>Hello {request.headers['Cookie']}</h1>"
    kernel.profiles, kernel.empty_polls = {"ada": f"{site.url}/sign-in"}, 1

    def load(request, usual):
        reply = usual()
        if isinstance(reply, dict):
            kernel.sessions[reply["session_id"]].browser_url()
            signed_in.wait(60)
        return reply
    kernel.answers["PATCH /browsers/{id}"] = load
    use_remotes(project, [kernel.entry()], *(
        {"name": name, "plugin": "kernel", "context": "reuse",
         "settings": {"pool": "ci pool", "profile": name}} for name in ["ada", "nobody"]))
    project.test("ada", 'Verify "Hello user=Ada" appears')
    project.test("nobody", 'Verify "Hello" appears', **on("nobody"))

    run = Run(project, "--workers", 1)
    assert run.outcomes["ada"] == "passed", run.result.output
    assert refusal_of(run, "nobody") == (
        "refused", "Remote nobody: Kernel answered 404 to PATCH /browsers/{id}: no such profile.")
    assert "Remote ada: waiting for pool ci pool\n" in run.result.stdout
    releases = kernel.sent("POST /browser_pools/{pool}/release")
    assert [each.body["reuse"] for each in releases] == [False, False] and not kernel.live


def test_a_self_hosted_steel_needs_no_key_and_no_setup(project):
    with Steel() as steel:
        steel.key = None
        use_remotes(project, [steel.entry() | {"options": {"apiUrl": steel.url}}],
                    {"name": "own", "plugin": "steel"})
        project.test("home", 'Verify "Home" appears')
        run = Run(project, "--verbose")
        run.assert_passed()
        assert steel.sent(steel.create)[0].body["skipFingerprintInjection"] is True
        assert "granted" not in run.result.output and not steel.live


def test_session_limits_hold_across_a_fleet(project, site, fleet, kernel):
    for name in ["one", "two"]:
        fleet.add_agent(name, slots=2)
    use_vendor(project, kernel, maxSessions=2)
    project.configure(registry={"targets": {
        "narrow": {"platform": "web", "url": site.url, "maxSessions": 1}}})
    for name in "abcde":
        project.test(name, "Go to /?delay=0.5", target="narrow" if name < "c" else "app")
    Run(project, fleet.option).assert_passed()
    assert (kernel.most_at_once, len(kernel.sessions), kernel.live) == (2, 5, [])
