"""Remotes that are given by URL. tests/conformance holds their drivers to every feature."""

import base64
import json
import socket
import ssl
import subprocess
import threading
import time

import pytest

from harness import Site
from vendors.projects import assert_nothing_leaked, on, refusal_of, use_remotes
from vendors.stand_in import StandIn, relay, route
from workspaces import Run

SECRET = "made up&/+=é"


class Grid(StandIn):
    """Has one browser for each path. A path that is a number is answered with that status."""

    connected = 0

    def is_authorized(self, request):
        return True

    def session_of_socket(self, request):
        return self.sessions.get(request.path) or self.open_session(request.path)

    def connect(self, request, connection):
        status = request.path[1:]
        return (int(status), {}) if status.isdigit() else super().connect(request, connection)

    def carry(self, session, client, browser):
        self.connected += 1
        super().carry(session, client, browser)
        self.connected -= 1

    @route("GET", "/json/version", query="team=qa")
    def version(self, request):
        return {"webSocketDebuggerUrl": "ws://localhost:1/found"}


def remote(name, url, **keys):
    return {"name": name, "protocol": "cdp", "url": url, **keys}


def add_tests(project, *remotes):
    use_remotes(project, [], *remotes)
    for each in remotes:
        project.test(each["name"], 'Verify "Home" appears', **on(each["name"]))


@pytest.fixture
def grid():
    with Grid() as served:
        yield served


@pytest.fixture
def certificate(tmp_path_factory):
    pem = tmp_path_factory.mktemp("tls") / "grid.pem"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=grid", "-addext",
                    "subjectAltName=DNS:grid.invalid,IP:127.0.0.1", "-keyout", pem, "-out", pem],
                   check=True, capture_output=True)
    return pem


@pytest.fixture
def secure_grid(certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    with Grid(context) as served:
        yield served


@pytest.fixture
def proxy(secure_grid):
    """Leads every CONNECT to the secure grid, whatever it names."""
    def tunnel(request):
        login = request.headers["Proxy-Authorization"].split()[1]
        served.requests.append((request.path, base64.b64decode(login)))
        request.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        with socket.create_connection(secure_grid.server.server_address) as far:
            threading.Thread(target=relay, args=(far, request.connection), daemon=True).start()
            relay(request.connection, far)
    with Site() as served:
        served.server.RequestHandlerClass.do_CONNECT = tunnel
        yield served


def basic(login):
    return "Basic " + base64.b64encode(login.encode()).decode()


def test_credentials_reach_a_remote_by_tls_and_proxy(project, secure_grid, certificate, proxy):
    project.env |= {"AGENT_QA_SECRET_KEY": SECRET, "SSL_CERT_FILE": str(certificate),
                    "no_proxy": "", "https_proxy": proxy.url.replace("//", "//me:p%40ss@")}
    add_tests(
        project,
        remote("socket", "wss://grid.invalid/a?key={{secret:KEY}}",
               query={"launch": {"token": "{{secret:KEY}}"}, "n": 1, "on": True},
               headers={"X-Version": "v{{playwright:version}}"},
               basicAuth={"user": "ci", "password": "{{secret:KEY}}"}),
        remote("http", "https://grid.invalid/base", query={"team": "qa"}, headers={"X-Team": "qa"}),
        remote("misnamed", "wss://another.invalid/b"))
    run = Run(project, "--verbose")
    assert run.outcomes == {"socket": "passed", "http": "passed", "misnamed": "error"}, (
        run.result.output)
    assert refusal_of(run, "misnamed")[0] == "unreachable"
    sockets = {request.path: request for request in secure_grid.sent("GET socket")}
    assert set(sockets) == {"/a", "/found"} and sockets["/found"].headers["X-Team"] == "qa"
    query, headers = sockets["/a"].query, sockets["/a"].headers
    assert json.loads(query.pop("launch")) == {"token": SECRET}
    assert query == {"key": SECRET, "n": "1", "on": "true"}
    assert (headers["Authorization"], headers["X-Version"]) == (basic(f"ci:{SECRET}"), "v1.63.0")
    assert set(proxy.requests) == {
        (f"{host}.invalid:443", b"me:p@ss") for host in ["grid", "another"]}
    assert_nothing_leaked(project, [SECRET, basic(f"ci:{SECRET}")], run.result.output)


def test_secure_handshakes_may_overlap(project, secure_grid, certificate):
    secure_grid.server.socket.context.sni_callback = lambda *_: time.sleep(0.2)
    add_tests(project, *(remote(name, f"wss://{secure_grid.host}/429") for name in "abcd"))
    run = Run(project, "--workers", 4, env={"SSL_CERT_FILE": str(certificate)})
    assert [refusal_of(run, name)[0] for name in "abcd"] == 4 * ["capacity"], run.result.output


def test_each_way_of_not_connecting_has_its_kind(project, grid, secure_grid):
    statuses = {401: "auth", 403: "auth", 429: "capacity", 503: "capacity", 404: "unreachable"}
    with socket.create_server(("127.0.0.1", 0)) as silent:
        add_tests(
            project, *(remote(f"s{status}", f"ws://{grid.host}/{status}") for status in statuses),
            remote("old", f"ws://{grid.host}/428", protocol="playwright"),
            remote("untrusted", f"wss://{secure_grid.host}/a"),
            remote("closed", "http://127.0.0.1:1/private?path"),
            remote("silent", f"ws://127.0.0.1:{silent.getsockname()[1]}", connectTimeout="1s"))
        run = Run(project)
    assert run.result.code == 2 and not secure_grid.requests
    assert {name: refusal_of(run, name)[0] for name in run.tests} == {
        f"s{status}": kind for status, kind in statuses.items()} | {
        "old": "version", "untrusted": "unreachable", "closed": "unreachable", "silent": "timeout"}
    assert run.error("closed").startswith("Remote closed (cdp http://127.0.0.1:1): ")
    assert "certificate" in run.error("untrusted")
    assert "private" not in run.result.output


def test_a_long_url_goes_out_whole_or_not_at_all(project, grid):
    fits = "x" * (2000 - len("/404?q="))
    add_tests(project, remote("fits", f"ws://{grid.host}/404", query={"q": fits},
                              headers={"X-Long": "y" * 29000}),
              remote("long", f"ws://{grid.host}/404", query={"q": fits + "x"}))
    run = Run(project)
    assert [(each.query, each.headers["X-Long"]) for each in grid.requests] == [
        ({"q": fits}, "y" * 29000)]
    kind, sentence = refusal_of(run, "long")
    assert kind == "refused" and "2001 bytes, and only 2000 can be sent" in sentence


def test_only_a_reused_context_keeps_what_the_browser_had(project, site, grid):
    site.pages["/"] = lambda request: (
        200, {"Set-Cookie": "user=Ada"}, f"<h1>Hello {request.headers['Cookie']}</h1>")
    url = f"ws://{grid.host}/one"
    use_remotes(project, [], remote("reuse", url, context="reuse"), remote("new", url))
    project.test("a", 'Verify "Hello None" appears')
    project.test("b", 'Verify "Hello None" appears', **on("new"))
    project.test("c", 'Verify "Hello user=Ada" appears')
    Run(project, "--workers", 1).assert_passed()


def test_tests_take_turns_in_a_reused_context(project, site, grid):
    site.pages["/"] = lambda _: f"<h1>{grid.connected} connected</h1>"
    use_remotes(project, [], remote("reuse", f"ws://{grid.host}/one", context="reuse"))
    for name in "ab":
        project.test(name, 'Verify "1 connected" appears')
    Run(project, "--workers", 2).assert_passed()


def test_a_download_is_not_seen_by_another_test_in_the_same_browser(project, site, grid):
    both = threading.Barrier(2)

    def meet(_):
        both.wait(60)
        return "<a download=r.csv href='data:,a'>Export</a>"
    site.pages["/meet"] = meet
    use_remotes(project, [], remote("lab", f"ws://{grid.host}/one"))
    grid.open_session("/one").browser_url()
    downloaded = 'Verify "r.csv" was downloaded'
    project.test("does", "Go to /meet", 'Click "Export"', downloaded, "Go to /meet")
    project.test("does not", "Go to /meet", "Go to /meet", downloaded,
                 use={"timeout": {"expect": "200ms"}})
    assert Run(project, "--workers", 2).outcomes == {"does": "passed", "does not": "failed"}


@pytest.mark.parametrize("kind", ["ended", "lost"])
def test_a_session_that_goes_away(project, site, grid, kind):
    def take_away(_):
        if kind == "lost":
            grid.stop_listening()
        grid.live[0].end()
        return ""
    site.pages["/away"] = take_away
    use_remotes(project, [], remote("lab", f"ws://{grid.host}/one"))
    project.test("home", "Go to /away", 'Verify "Paid" is not shown')
    run = Run(project)
    assert (refusal_of(run, "home")[0], run.result.code) == (kind, 2)
