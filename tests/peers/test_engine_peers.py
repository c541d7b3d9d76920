"""Firefox and WebKit beside Chromium: the demo, the matrix, a fleet, and a browser's life."""

import contextlib
import json
import os
import re
import signal
import subprocess

import pytest

from harness import wait_until
from processes import command_of, descendants
from workspaces import Run, add_hook, inline

ENGINES = ["chromium", "firefox", "webkit"]
MATRIX = f"--browser={','.join(ENGINES)}"
# Only what an engine really is decides what this page says.
WHICH_ENGINE = """<body><script>document.write("This is " + (
  CSS.supports("-moz-appearance: none") ? "firefox" :
  navigator.vendor.startsWith("Apple") ? "webkit" : "chromium"))</script>"""


def test_the_demo_passes_on_each_engine_and_its_bug_fails_on_each(project):
    def outcomes(*arguments):
        result = project.cli("demo", MATRIX, *arguments)
        demo = project.root.parent / "cache/agent-qa/demo"
        report = project.cli("runs", "overview", result.run_id, "--json", cwd=demo)
        by_engine = {engine: {} for engine in ENGINES}
        for test in json.loads(report.stdout)["tests"]:
            name, engine = re.fullmatch(r"(.*) \[(\w+)\]", test["result"]["info"]["name"]).groups()
            by_engine[engine][name] = test["result"]["outcome"]
        assert by_engine["chromium"] == by_engine["firefox"] == by_engine["webkit"], result.output
        return result, set(by_engine["webkit"].values())

    result, seen = outcomes()
    assert (result.code, seen) == (0, {"passed"}), result.output
    result, seen = outcomes("--bug")
    assert (result.code, seen) == (1, {"passed", "failed"}), result.output
    assert len(re.findall(r"Step 9: +Check that the task is no longer shown", result.stdout)) == 3


def test_each_cell_goes_to_an_agent_that_has_its_engine(project, site, fleet):
    site.pages["/"] = WHICH_ENGINE
    project.test("which", 'Verify "This is firefox" does not appear')
    project.env["AGENT_QA_FIREFOX_PATH"] = "/nowhere"
    fleet.add_agent("without")
    [node] = json.loads(project.cli("nodes", "list", "--json", fleet.option).stdout)["nodes"]
    assert re.findall(r"browser:(\w+)", str(node)) == ["chromium", "webkit"]
    waited = Run(project, fleet.option, "--browser=firefox", "--queue-timeout=1s")
    assert "browser:firefox came within" in waited.error("which")

    del project.env["AGENT_QA_FIREFOX_PATH"]
    fleet.add_agent("with")
    run = Run(project, fleet.option, MATRIX)
    assert run.outcomes == {
        "which [chromium]": "passed", "which [firefox]": "failed", "which [webkit]": "passed"}
    assert all(name in run.result.stdout for name in run.outcomes)


@pytest.mark.parametrize("engine, victim", [
    ("firefox", "--remote-debugging-port"), ("firefox", " tab\0"),
    ("webkit", "^/proc/"), ("webkit", "WebKitWebProcess"), ("webkit", "^Xvfb"),
], ids=["firefox", "firefox page", "webkit", "webkit page", "webkit display"])
def test_the_test_after_a_crash_gets_a_fresh_browser(project, site, held, engine, victim):
    site.pages["/wait"] = "<button onclick=\"fetch('/held')\">Start</button>"
    project.test("a victim", "Go to /wait", 'Click "Start"',
                 {"step": 'Verify "Never" appears', "timeout": "5s"})
    project.test("b survivor", 'Verify "Home" appears')
    run = project.start("run", "--workers=1", "--browser", engine)
    assert held.wait(60)
    for pid in descendants(run.pid):
        if re.search(victim, command_of(pid)):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
    result = run.finish()

    victim, survivor = (test["result"] for test in project.report(result.run_id)["tests"])
    assert (victim["outcome"], victim["failure"]["cause"]) == ("error", "environment"), victim
    assert survivor["outcome"] == "passed", survivor


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_killed_runner_leaves_no_process(project, held, engine):
    project.test("waits", "Go to /held")
    run = project.start("run", "--browser", engine)
    assert held.wait(60)
    processes = descendants(run.pid)
    assert len(processes) > 3
    run.finish(signal.SIGKILL)
    wait_until(lambda: not any(map(command_of, processes)), "the browser to end")


def listeners_of(processes):
    """The TCP ports, and the abstract Unix sockets, on which those processes listen."""
    listing = subprocess.check_output(["ss", "-Hlnptx"], text=True).splitlines()
    own = [line.split()[4] for line in listing
           if any(int(pid) in processes for pid in re.findall(r"pid=(\d+)", line))]
    return ([int(address.rpartition(":")[2]) for address in own if address.startswith("127.")],
            [address for address in own if address.startswith("@")])


@pytest.mark.parametrize("engine, sandbox", [("firefox", "Landlock"), ("webkit", "bubblewrap")])
def test_a_hook_reaches_the_application_and_no_browser(project, site, engine, sandbox):
    found = []
    site.pages["/listeners"] = lambda _: (
        found.extend(listeners_of(descendants(run.pid))) or json.dumps(found))
    hook = add_hook(project, "calls", f"""
import json, socket, urllib.request
ports, names = json.load(urllib.request.urlopen("{site.url}/listeners"))
for family, address in [*((socket.AF_INET, ("127.0.0.1", port)) for port in ports),
                        *((socket.AF_UNIX, "\\0" + name[1:]) for name in names)]:
    try:
        socket.socket(family).connect(address)
    except PermissionError:
        continue
    raise SystemExit(f"reached {{address}}")
""", "python", timeout="2m")
    if sandbox == "Landlock":
        project.write("bin/bwrap", "#!/bin/sh\nexit 1").chmod(0o755)
        project.env["PATH"] = f"{project.root}/bin:{os.environ['PATH']}"
    project.test("calls", 'Verify "Home" appears', f'{inline(hook)} Verify "Home" appears')
    run = project.start("run", "--browser", engine)
    result = run.finish()
    assert result.code == 0, result.stdout
    assert len(found[0]) == 1 and bool(found[1]) == (engine == "webkit")
