"""Whole runs on stand-ins for Kernel and Steel. tests/peers has every ending on every vendor."""

import threading

import pytest

from vendors.cdp_vendors import Kernel, Steel
from vendors.projects import hint_of, on, refusal_of, use_remotes, use_vendor
from workspaces import Run


@pytest.fixture
def kernel(project):
    with Kernel() as served:
        use_vendor(project, served)
        yield served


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
        {"name": "wrong", "plugin": "kernel",
         "settings": {"viewport": {"width": "9", "height": 9}}},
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
