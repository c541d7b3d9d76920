"""Drives the real binary against pages served on loopback."""

import dataclasses
import http.server
import json
import os
import re
import socket
import subprocess
import threading
import time
import urllib.parse
from pathlib import Path
from xml.etree import ElementTree

import yaml

ROOT = Path(__file__).resolve().parents[1]
BINARY = os.environ.get("AGENT_QA_BINARY", str(ROOT / "build/sanitized/bin/agent-qa"))
WITHOUT_LANDLOCK = ["/usr/bin/python3", ROOT / "tests/fixtures/without_landlock.py"]
SANITIZER_REPORT = re.compile(r"Sanitizer|runtime error:|GLib.*(CRITICAL|WARNING)")


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [held.getsockname()[1] for held in sockets]
    for held in sockets:
        held.close()
    return ports


def merge(base, changes):
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            merge(base[key], value)
        else:
            base[key] = value


class Site:
    """`pages` maps a path to HTML, or to a function of the request that gives the body or
    (status, headers, body). `?delay=SECONDS` delays any answer. `requests` lists what came."""

    def __init__(self, host="127.0.0.1", port=0):
        self.pages = {"/": "<h1>Home</h1>"}
        self.requests = []
        site = self

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                site.answer(self)

            do_POST = do_PATCH = do_PUT = do_DELETE = do_GET

            def log_message(self, *_):
                pass

        self.server = http.server.ThreadingHTTPServer((host, port), Handler)
        self.server.handle_error = lambda *_: None
        self.url = f"http://{host}:{self.server.server_port}"

    def answer(self, request):
        request.body = request.rfile.read(int(request.headers.get("Content-Length", 0)))
        self.requests.append(request.path)
        url = urllib.parse.urlsplit(request.path)
        time.sleep(float(dict(urllib.parse.parse_qsl(url.query)).get("delay", 0)))
        page = self.pages.get(url.path, (404, {}, "Not found"))
        page = page(request) if callable(page) else page
        status, headers, body = page if isinstance(page, tuple) else (200, {}, page)
        body = body.encode() if isinstance(body, str) else body
        request.send_response(status)
        defaults = {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body)}
        for name, value in (defaults | headers).items():
            request.send_header(name, value)
        request.end_headers()
        request.wfile.write(body)

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()


@dataclasses.dataclass
class Result:
    code: int
    stdout: str
    stderr: str

    @property
    def output(self):
        return self.stdout + self.stderr

    @property
    def run_id(self):
        return re.search(r"Run ID: (\S+)", self.stdout)[1]


class Process:
    """A command in the background, with its output in a file."""

    def __init__(self, command, log, **options):
        self.log = log
        with log.open("wb") as output:
            self.popen = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options)
        self.pid = self.popen.pid

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def wait_for(self, pattern):
        def found():
            ended = self.popen.poll() is not None
            match = re.search(pattern, self.output)
            assert match or not ended, self.output
            return match
        return wait_until(found, pattern)

    def finish(self, signal=None):
        if signal:
            self.popen.send_signal(signal)
        code = self.popen.wait(120)
        assert not SANITIZER_REPORT.search(self.output), self.output
        return Result(code, self.output, "")


class Project:
    """A workspace whose one target, `app`, is at `url`."""

    def __init__(self, root, url):
        self.root = root
        self.processes = []
        self.env = {
            name: value for name, value in os.environ.items()
            if not name.startswith(("AGENT_QA_", "GITHUB_"))
        } | {"XDG_CACHE_HOME": str(root.parent / "cache"),
             "XDG_DATA_HOME": str(root.parent / "data"), "G_SLICE": "always-malloc"}
        self.config = {"registry": {"targets": {"app": {"platform": "web", "url": url}}}}
        self.configure(use={"timeout": {"expect": "1s"}})

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, (str, bytes)):
            content = yaml.safe_dump(content, sort_keys=False, allow_unicode=True, width=10**6)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def configure(self, **changes):
        merge(self.config, changes)
        self.write("agent-qa.config.yaml", self.config)

    def test(self, name, *steps, **keys):
        file = re.sub(r"\W+", "-", name)
        return self.write(f"tests/{file}.yaml", {
            "test-id": f"t_{re.sub('[^a-z]+', '-', name.lower()).strip('-')}-test",
            "name": name, "target": "app", **keys, "steps": list(steps)})

    def cli(self, *arguments, env=None, cwd=None, input="", under=()):
        """`under` is the words of a command that starts the binary."""
        done = subprocess.run(
            [*map(str, under), BINARY, *map(str, arguments)], cwd=cwd or self.root,
            env=self.env | (env or {}), input=input, capture_output=True, text=True,
            errors="replace", timeout=300)
        assert not SANITIZER_REPORT.search(done.stderr), done.stderr
        return Result(done.returncode, done.stdout, done.stderr)

    def start(self, *arguments, env=None, cwd=None):
        log = self.root.parent / f"process-{len(self.processes)}.log"
        self.processes.append(Process(
            [BINARY, *map(str, arguments)], log, cwd=cwd or self.root, env=self.env | (env or {})))
        return self.processes[-1]

    def stop_processes(self):
        for process in self.processes:
            process.popen.kill()
            process.popen.wait()

    def report(self, run_id, *arguments):
        """The RunReport, as JSON."""
        return json.loads(self.cli("runs", "overview", run_id, "--json", *arguments).stdout)

    def explain(self, steps):
        """Runs steps on one page, going on past a failure, which costs far less than a test for
        each. Gives None for a pass, else the error."""
        result = self.cli("explain", "--json", "--target", "app",
                          input="".join(json.dumps(step) + "\n" for step in steps))
        failures = [json.loads(line).get("failure") for line in result.stdout.splitlines()]
        assert len(failures) == len(steps), result.stderr
        return [failure and failure["message"] for failure in failures]

    def run_all(self, *arguments):
        """Runs every test. Maps each name to None for a pass, else to (step number, error)."""
        junit = self.root.parent / "junit.xml"
        result = self.cli("run", "--junit-output", junit, *arguments)
        assert junit.exists(), result.output
        outcomes = {}
        for case in ElementTree.parse(junit).iter("testcase"):
            failure = case.find("failure")
            assert case.find("skipped") is None, result.output
            step = failure is not None and re.search(r"Failed step (\d+)", failure.text)
            outcomes[case.get("name")] = None if failure is None else (
                int(step[1]) if step else 0, failure.get("message"))
        return outcomes


class Fleet:
    """A coordinator and agents as processes of their own, in a folder with no workspace."""

    def __init__(self, project, store=None):
        self.project = project
        self.home = project.root.parent / "fleet"
        self.home.mkdir()
        self.coordinator = project.start(
            "coordinator", "--listen", "127.0.0.1:0", "--data-dir", "data",
            *(store.options() if store else []), cwd=self.home)
        self.address = self.coordinator.wait_for(r"Listening on (\S+:\d+)")[1]
        self.option = f"--coordinator={self.address}"

    def add_agent(self, name, *arguments, slots=1):
        agent = self.project.start(
            "agent", self.option, "--name", name, "--slots", slots, *arguments, cwd=self.home)
        agent.wait_for("Connected")
        return agent
