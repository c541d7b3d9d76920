"""What a target and `use.browser` ask of the session."""

import re
import ssl
import subprocess

import pytest
from PIL import Image

from harness import Site


def set_target(project, **keys):
    project.configure(registry={"targets": {"app": keys}})


@pytest.mark.parametrize("feature, keys, shown", [
    ("Target headers", {"headers": {"X-Key": "k1"}}, "Has k1"),
    ("HTTP credentials", {"httpCredentials": {"username": "u", "password": "p"}}, "Has Basic dTpw"),
], ids=["headers", "credentials"])
def test_what_is_for_the_target_stays_with_its_origin(project, site, browser, feature, keys, shown):
    def guarded(request):
        given = request.headers["X-Key"] or request.headers["Authorization"]
        return f"Has {given}" if given else (401, {"WWW-Authenticate": "Basic"}, "Who are you?")

    with Site() as stranger:
        seen = []
        stranger.pages["/"] = lambda request: seen.append(request.headers) or guarded(request)
        site.pages |= {"/": guarded, "/away": (302, {"Location": stranger.url}, "")}
        set_target(project, **keys)
        project.test("own", "Open / in a new tab", f'Verify "{shown}" appears')
        project.test("redirected", "Go to /away", 'Verify "Who are you?" appears')
        assert browser.passes(feature) == bool(seen)
    assert not any("X-Key" in headers or "Authorization" in headers for headers in seen)


def test_sockets_and_workers_get_the_headers(project, site, browser):
    def noted(keys, answer):
        return lambda request: keys.update({request.path: request.headers["X-Key"]}) or answer

    own, others = {}, {}
    scripts = {"/service.js": "importScripts('/part.js');"
                              "oninstall = (e) => e.waitUntil(fetch('/kept'))",
               "/worker.js": "new WebSocket('/from-worker').onclose = () => postMessage(0)",
               "/part.js": ""}
    with Site() as stranger:
        stranger.pages |= {"/socket": noted(others, ""), "/data": noted(others, "")}
        site.pages |= {path: noted(own, "") for path in ("/socket", "/kept", "/from-worker")}
        site.pages |= {path: noted(own, (200, {"Content-Type": "text/javascript"}, script))
                       for path, script in scripts.items()}
        site.pages["/away"] = noted(own, (307, {"Location": f"{stranger.url}/data?sent-on"}, ""))
        site.pages["/"] = f"""<body><script>
          const tried = (url) => new Promise((resolve) => new WebSocket(url).onclose = resolve);
          Promise.allSettled([tried("{stranger.url}/socket?before"), tried("/socket"),
            tried("{stranger.url}/socket?after"), fetch("{stranger.url}/data"), fetch("/away"),
            navigator.serviceWorker.register("/service.js")
              .then(() => navigator.serviceWorker.ready),
            new Promise((resolve) => new Worker("/worker.js").onmessage = resolve),
          ]).then(() => document.body.append("Tried"))</script>"""
        set_target(project, headers={"X-Key": "k1"})
        project.test("connects", {"step": 'Verify "Tried" appears', "timeout": "30s"})
        if browser.passes("Target headers"):
            # Chromium could add them for a worker's socket only by adding them for strangers' too.
            for_worker = "k1" if browser.name in ("firefox", "webkit") else None
            assert own.pop("/from-worker") == for_worker
            assert own == dict.fromkeys([*scripts, "/socket", "/kept", "/away"], "k1")
            assert others == dict.fromkeys(
                ["/socket?before", "/socket?after", "/data", "/data?sent-on"])


def test_a_proxy_that_wants_a_password(project, site, browser):
    with Site() as proxy:
        proxy.pages["/"] = lambda request: (
            "Proxied" if request.headers["Proxy-Authorization"] == "Basic dTpw"
            else (407, {"Proxy-Authenticate": "Basic"}, ""))
        set_target(project, proxy=proxy.url.replace("//", "//u:p@"))
        project.test("proxied", 'Verify "Proxied" appears')
        browser.passes("Target proxy")
    assert site.requests == []


def test_an_untrusted_certificate(project, browser, tmp_path):
    pem = tmp_path / "site.pem"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=site",
                    "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    secure = Site()
    secure.server.socket = context.wrap_socket(secure.server.socket, server_side=True)
    project.test("opens", 'Verify "Home" appears')
    with secure:
        set_target(project, url=secure.url.replace("http", "https"))
        assert re.search("Cannot open .*(cert|issuer)", project.run_all()["opens"][1], re.I)
        set_target(project, ignoreHTTPSErrors=True)
        browser.passes("Ignoring certificate errors")


def test_locale_time_zone_and_user_agent(project, site, browser):
    site.pages["/"] = lambda request: f"""<body><script>document.write(
      "{request.headers['Accept-Language'][:5]} {request.headers['User-Agent']} " +
      (1.5).toLocaleString() + " at " + new Date(0).getHours())</script>"""
    project.configure(
        use={"browser": {"locale": "de-DE", "timezone": "Asia/Tokyo", "userAgent": "Robot"}})
    shown = 'Verify "de-DE Robot 1,5 at 9" appears'
    project.test("abroad", shown, "Open / in a new tab", shown)
    browser.passes("Locale, time zone and user agent")


@pytest.mark.parametrize("chosen", [None, "en-GB"])
def test_a_screen_has_the_locale(project, browser, chosen):
    if chosen:
        project.configure(use={"browser": {"locale": chosen}})
    screens = browser.screens()
    screens.add("page", "<html lang=fr><script>say(navigator.language)</script>")
    screen = screens.take()["page"]
    assert screen["locale"] == screen.text == (chosen or "en-US")


def test_viewport(project, site, browser):
    site.pages["/"] = "<body><script>document.write(`${innerWidth} by ${innerHeight}`)</script>"
    project.configure(use={"browser": {"viewport": {"width": 640, "height": 480}}})
    shown = 'Verify "640 by 480" appears'
    project.test("small", shown, "Open / in a new tab", "Reload the page", shown)
    browser.passes("Viewport")


def test_auth_state_goes_from_one_test_to_another(project, site, browser):
    site.pages["/in"] = (200, {"Set-Cookie": "id=7; HttpOnly; Max-Age=999"},
                         "<script>localStorage.name = 'Ada'</script>Signed in")
    site.pages["/me"] = lambda request: (
        f"<body>{request.headers['Cookie']} <script>document.write(localStorage.name)</script>")
    project.test("signs in", "Go to /in",
                 use={"authState": {"name": "ada", "load": False, "capture": True}})
    project.test("is known", "Go to /me", 'Verify "id=7 Ada" appears', use={"authState": "ada"})
    project.test("is a stranger", "Go to /me", 'Verify "None undefined" appears')
    browser.passes("Auth state")


def test_a_screenshot_says_nothing_of_a_secret(project, site, browser):
    def picture(shown, secret):
        style = "<style>* {font: 20px monospace}</style>"
        site.pages["/inner"] = f"{style}In a frame: {shown}"
        site.pages["/"] = f"""{style}<p>Split: {shown[:3]}<b>{shown[3:]}</b></p>
          <input value="{shown}"><iframe src="/inner"></iframe>
          <div><template shadowrootmode=open>{shown}</template></div>
          <dialog id=box inert>{shown}</dialog><script>box.showModal()</script>"""
        result = project.cli("run", env={"AGENT_QA_SECRET_WORD": secret})
        assert result.code == 0, result.output
        return project.report(result.run_id)["tests"][0]["tries"][0]["steps"][0]["screenshot"]

    project.test("shown", {"step": 'Verify the URL does not contain "{{secret:WORD}}"',
                           "screenshot": True})
    assert browser.supports("Screenshots, with secrets covered")
    covered = picture("sesame-1", "sesame-1")
    assert covered and covered == picture("walnut-2", "walnut-2")
    assert covered != picture("sesame-1", "walnut-2")


def test_a_page_that_is_slow_to_draw_shows_no_secret(project, site, browser):
    blur = ("<div style='position: fixed; inset: 200px 0 0; filter: blur(60px); background: #fff;"
            " will-change: transform'></div>")
    site.pages["/quick"] = "<body style='margin: 0; font: 50px monospace'>sesame-1"
    site.pages["/"] = site.pages["/quick"] + blur * 4
    # A busy machine may keep no picture of the slow page.
    steps = [*["Reload the page"] * 3, "Go to /quick", 'Verify "{{secret:WORD}}" appears']
    project.test("slow", *({"step": step, "screenshot": True} for step in steps))
    result = project.cli("run", env={"AGENT_QA_SECRET_WORD": "sesame-1"})
    assert result.code == 0, result.output
    results = project.report(result.run_id)["tests"][0]["tries"][0]["steps"]
    pictures = {step["screenshot"] for step in results if step.get("screenshot")}
    assert pictures
    for digest in pictures:
        project.cli("runs", "evidence", result.run_id, "--screenshot", digest, "--out", digest)
        where_the_secret_is = Image.open(project.root / digest).crop((10, 15, 210, 45))
        assert len(where_the_secret_is.getcolors()) == 1
