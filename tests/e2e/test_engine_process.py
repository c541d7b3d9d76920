"""The browser's life: crashes, hangs, and a runner that is killed."""

import contextlib
import os
import re
import signal

import pytest

from harness import BINARY, Process, wait_until
from processes import command_of, descendants


def strike(processes, victim, blow):
    """The browser itself, with any script that wraps it, is what has no --type."""
    kinds = {pid: re.search(r"--type=(\w+)|$", command_of(pid))[1] for pid in processes}
    for pid, kind in kinds.items():
        if (kind or "browser") == victim:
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


def test_a_killed_runner_leaves_nothing(project, held, tmp_path):
    project.env["TMPDIR"] = str(temporary := tmp_path / "tmp")
    temporary.mkdir()
    waiting = project.test("waits", "Go to /held")
    run = project.start("run")
    assert held.wait(60)
    processes = descendants(run.pid)
    assert any("--type=renderer" in command_of(pid) for pid in processes)
    run.finish(signal.SIGKILL)
    wait_until(lambda: not any(map(command_of, processes)), "the browser to end")

    assert list(temporary.glob("agent-qa-browser-*"))
    waiting.unlink()
    project.test("passes", 'Verify "Home" appears')
    assert project.run_all() == {"passes": None}
    assert not list(temporary.glob("agent-qa-browser-*"))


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
    strike(first_browser, "browser", signal.SIGKILL)

    assert held.wait(60), run.output
    wait_until(lambda: not set(first_browser) & set(descendants(runner)), "orphans to be reaped")
