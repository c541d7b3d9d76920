import base64
import json
import stat

from harness import Site
from workspaces import Run, add_hook, add_suite, files_holding

TOKEN = "session-0123456789abcdef"
SIGNED_IN = ['Verify "Welcome" appears', 'Verify "Theme dark" appears']


def serve_app(site):
    site.pages["/sign-in"] = (200, {"Set-Cookie": f"session={TOKEN}; HttpOnly"},
                              "<script>localStorage.theme = 'dark'</script><p>Done</p>")
    site.pages["/"] = lambda request: (
        f"<h1>{'Welcome' if TOKEN in request.headers.get('Cookie', '') else 'Guest'}</h1>"
        "<script>document.write('Theme ' + localStorage.theme)</script>")


def capturing(name):
    return {"authState": {"name": name, "load": False, "capture": True}}


def test_a_captured_state_reaches_later_jobs_and_the_workspace(project, site, either_mode):
    serve_app(site)
    hook = add_hook(project, "state", """
        echo "$AGENT_QA_AUTH_STATE_JSON"; cat "$AGENT_QA_AUTH_STATE_STORAGE_STATE_PATH" >&2""")
    project.test("a loads", *SIGNED_IN, use={"authState": "admin"}, setup=[hook])
    project.test("b is a guest", 'Verify "Guest" appears')
    project.test("c waits in vain", *SIGNED_IN, use={"authState": "never"})
    project.test("y fails", "Go to /sign-in", "Frobnicate {{env:UNSET}}", use=capturing("never"))
    project.test("z captures", "Go to /sign-in", use=capturing("admin"))

    run = Run(project)

    assert run.outcomes == {
        "a loads": "passed", "b is a guest": "passed", "c waits in vain": "skipped",
        "y fails": "failed", "z captures": "passed"}, run.result.output
    assert "captures its auth state" in run.error("c waits in vain")
    folder = project.root / ".agent-qa/auth-states/app"
    assert sorted(path.name for path in folder.iterdir()) == ["admin.json", "admin.meta.json"]
    assert stat.S_IMODE((folder / "admin.json").stat().st_mode) == 0o600
    assert files_holding(project.root.parent, TOKEN) == [folder / "admin.json"]
    metadata = json.loads((folder / "admin.meta.json").read_text())
    assert metadata | {"capturedAt": ""} == {
        "version": 1, "kind": "web", "target": "app", "name": "admin", "capturedAt": ""}
    [seen] = run.hooks("a loads")
    assert json.loads(seen["standardOutput"]) == metadata | {
        "storageStatePath": "/workspace/.agent-qa-auth-state/storage-state.json"}
    assert json.loads(seen["standardError"])["cookies"][0]["value"] == "[auth state]"

    Run(project, "tests/a-loads.yaml").assert_passed()
    missing = project.cli("run", "tests/c-waits-in-vain.yaml")
    assert missing.code == 2 and "auth-state capture --target app --name never" in missing.stderr


def test_a_state_captured_by_hand_works_on_a_preview(project, site, either_mode):
    serve_app(site)
    project.configure(registry={"targets": {"app": {"url": f"{site.url}/sign-in"}}})
    command = ["auth-state", "capture", "--target", "app", "--name", "admin"]
    headless = {"AGENT_QA_HEADLESS": "true"}
    if either_mode == "fleet":
        assert "Give --step" in project.cli(*command).stderr
        assert project.cli(*command, "--step", "Verify Done appears").code == 0
    else:
        assert "nothing was saved" in project.cli(*command, env=headless).stderr
        assert project.cli(*command, env=headless, input="\n").code == 0

    add_suite(project, "preview", {"name": "moved", "steps": [
        *SIGNED_IN, f"Go to {site.url}/?again", *SIGNED_IN]}, use={"authState": "admin"})
    site.requests.clear()
    with Site() as preview:
        serve_app(preview)
        url = preview.url.replace("127.0.0.1", "localhost")
        Run(project, "--suite", "--target-url", f"app={url}/").assert_passed()
        assert "/?again" in preview.requests
    assert site.requests == []


def test_a_failure_names_a_sign_in_that_may_have_expired(project, site):
    serve_app(site)
    site.pages["/account"] = "<label>Password <input type=password></label>"
    claims = base64.urlsafe_b64encode(b'{"exp": 1000000000}').decode().rstrip("=")

    def loading(name, *steps, cookies=(), storage=()):
        project.write(f".agent-qa/auth-states/app/{name}.json", json.dumps({"cookies": [
            {"name": cookie, "value": TOKEN, "domain": "127.0.0.1", "path": "/", "expires": end,
             "httpOnly": True, "secure": False, "sameSite": "Lax"} for cookie, end in cookies],
            "origins": [{"origin": site.url, "localStorage": list(storage)}]}))
        project.test(name, *steps, use={"authState": name})

    loading("cookie", SIGNED_IN[0], cookies=[("session", 1e9)])
    loading("token", SIGNED_IN[0], storage=[{"name": "user", "value": f"eyJhbGc.{claims}.sig"}])
    loading("revoked", "Go to /account", "Click Orders", cookies=[("session", -1)])
    loading("sound", "Click Orders", cookies=[("session", 4e9), ("_gat_session", 1e9)])
    loading("passing", SIGNED_IN[0], cookies=[("session", -1), ("csrf_token", 1e9)])

    run = Run(project)

    assert run.outcomes["passing"] == "passed"
    assert {name: run.error(name).partition(f'The auth state "{name}" may have expired: ')[2]
            for name in ("cookie", "token", "revoked", "sound")} == {
        "cookie": 'its cookie "session" ended on 2001-09-09 01:46 UTC.',
        "token": 'its token "user" ended on 2001-09-09 01:46 UTC.',
        "revoked": "the page asks for a password.", "sound": ""}
    assert "auth-state capture --target app --name revoked" in run.result.stdout


def test_a_cookie_that_a_browser_would_refuse_is_named(project):
    project.test("signed in", "Reload the page", use={"authState": "admin"})
    good = {"name": "sid", "value": "abc", "domain": "127.0.0.1", "path": "/"}
    for member, value in ("value", "a\nb"), ("expires", "-1"), ("name", None), ("secure", "no"):
        project.write(".agent-qa/auth-states/app/admin.json",
                      json.dumps({"cookies": [good, good | {member: value}]}))
        assert f'cookie 2 has no valid "{member}"' in project.cli("run").stderr
