"""The browser's life: crashes, hangs, and a runner that is killed."""

import contextlib
import json
import os
import re
import signal

import pytest

from harness import BINARY, Process, wait_until
from processes import command_of, descendants
from workspaces import add_hook, inline

pytestmark = pytest.mark.own_browser


def is_warden(pid):
    return command_of(pid).endswith("\0warden\0")


def strike(processes, victim, blow):
    """The browser itself, with any script that wraps it, is what has no --type."""
    kinds = {pid: re.search(r"--type=(\w+)|$", command_of(pid))[1] for pid in processes}
    for pid, kind in kinds.items():
        if (kind or "browser") == victim and not is_warden(pid):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, blow)


@pytest.mark.parametrize("victim, blow, message", [
    ("browser", signal.SIGKILL, "browser crashed"),
    ("renderer", signal.SIGKILL, "page crashed"),
    ("browser", signal.SIGSTOP, "did not answer"),
], ids=["crashed browser", "crashed page", "hung browser"])
def test_the_next_test_gets_a_fresh_browser(project, site, held, victim, blow, message):
    site.pages["/wait"] = "<button onclick=\"fetch('/held')\">Start</button>"
    # From the second test on, the next one's tab is waiting too.
    project.test("a first", 'Verify "Home" appears')
    project.test("a victim", "Go to /wait", 'Click "Start"',
                 {"step": 'Verify "Never" appears', "timeout": "3s"})
    project.test("b survivor", 'Verify "Home" appears')
    run = project.start("run", "--workers=1")
    assert held.wait(60)
    strike(descendants(run.pid), victim, blow)
    result = run.finish()

    _, victim, survivor = (test["result"] for test in project.report(result.run_id)["tests"])
    assert (victim["outcome"], victim["failure"]["cause"]) == ("error", "environment")
    assert message in victim["failure"]["message"]
    assert survivor["outcome"] == "passed"


def start_hook_with_sign_in(project, site, held, temporary):
    """Returns a run whose browser is open, and whose hook has been given the cookies."""
    temporary.mkdir()
    project.env["TMPDIR"] = str(temporary)
    project.write(".agent-qa/auth-states/app/admin.json", '{"cookies": [], "origins": []}')
    project.write(".agent-qa/auth-states/app/admin.meta.json", json.dumps({
        "version": 1, "kind": "web", "target": "app", "name": "admin",
        "capturedAt": "2026-01-01T00:00:00.000Z"}))
    hook = add_hook(project, "waits", f"""import urllib.request
urllib.request.urlopen("{site.url}/held")""", runtime="python")
    project.test("waits", inline(hook), use={"authState": "admin"})
    run = project.start("run")
    assert held.wait(60), run.output
    assert list(temporary.rglob("storage-state.json"))
    return run


def test_a_killed_runner_leaves_nothing(project, site, held, tmp_path):
    run = start_hook_with_sign_in(project, site, held, temporary := tmp_path / "it's\n$(t)")
    processes = descendants(run.pid)
    assert any("--type=renderer" in command_of(pid) for pid in processes)
    for kind in "browser", "zygote", "renderer":
        strike(processes, kind, signal.SIGSTOP)
    run.finish(signal.SIGKILL)
    wait_until(lambda: not any(map(command_of, processes)), "the browser to end")
    assert list(temporary.iterdir()) == []


def test_what_is_left_when_everything_is_killed_goes_with_the_next_run(project, site, held,
                                                                       tmp_path):
    run = start_hook_with_sign_in(project, site, held, temporary := tmp_path / "tmp")
    processes = descendants(run.pid)
    os.kill(next(filter(is_warden, processes)), signal.SIGKILL)
    run.finish(signal.SIGKILL)
    wait_until(lambda: not any(map(command_of, processes)), "the browser to end")
    assert len(list(temporary.glob("agent-qa-*"))) == 2
    assert project.run_all(project.test("passes", 'Verify "Home" appears')) == {"passes": None}
    assert not list(temporary.glob("agent-qa-*"))


def test_in_a_container(project, held, tmp_path):
    """The runner is PID 1, so orphans become its children, and shared memory is tiny."""
    project.test("a victim", "Go to /held")
    project.test("b survivor", {"step": 'Verify "Home" appears', "screenshot": True}, "Go to /held")
    container = ["bwrap", "--dev-bind", "/", "/", "--unshare-pid", "--as-pid-1", "--proc", "/proc",
                 "--size", "4096", "--tmpfs", "/dev/shm", "--die-with-parent"]
    run = Process([*container, BINARY, "run", "--workers=1"], tmp_path / "log",
                  cwd=project.root, env=project.env)
    project.processes.append(run)
    assert held.wait(60)
    held.clear()
    runner, *first_browser = descendants(run.pid)
    first_browser = [pid for pid in first_browser if not is_warden(pid)]
    strike(first_browser, "browser", signal.SIGKILL)

    assert held.wait(60), run.output
    wait_until(lambda: not set(first_browser) & set(descendants(runner)), "orphans to be reaped")


WITHOUT_NAMESPACES = ["bwrap", "--dev-bind", "/", "/", "--unshare-user", "--disable-userns"]


@pytest.mark.parametrize("confined, seen", [("", "0"), ("false", "3")])
def test_a_confined_browser_has_nothing_of_the_agents(project, site, confined, seen):
    """The script that starts the browser has the browser's rights, and tells what they are."""
    private = project.write("private.txt", "kept")
    program = project.write("browser", f"""#!/bin/bash
        seen=0
        cat {private} && ((seen++))
        grep -q made-up /proc/$PPID/environ && ((seen++))
        test -n "$OTHER_KEY" && ((seen++))
        exec 9<>/dev/tcp/127.0.0.1/{site.server.server_port}
        printf "GET /seen/$seen HTTP/1.0\\r\\n\\r\\n" >&9; cat <&9
        exec chromium-headless-shell --no-sandbox "$@"
    """)
    program.chmod(0o755)
    project.test("a", {"step": 'Verify "Home" appears', "screenshot": True})
    result = project.cli("run", env={"AGENT_QA_BROWSER_PATH": str(program), "OTHER_KEY": "made-up",
                                     "AGENT_QA_CONFINE_BROWSERS": confined},
                         under=WITHOUT_NAMESPACES)
    assert result.code == 0 and f"/seen/{seen}" in site.requests, result.output
