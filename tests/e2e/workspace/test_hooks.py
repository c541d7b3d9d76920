import os
import signal
import socket
import subprocess
import uuid

import pytest

from harness import BINARY, WITHOUT_LANDLOCK, Process, wait_until
from workspaces import Run, add_hook, equals, inline

HOME = 'Verify "Home" appears'


def calls(site, path):
    return f"exec 3<>/dev/tcp/127.0.0.1/{site.server.server_port}\n" \
           f'printf "GET {path} HTTP/1.0\\r\\n\\r\\n" >&3; cat <&3 >/dev/null\n'


def is_running(marker):
    return subprocess.run(["pgrep", "-f", marker], capture_output=True).returncode == 0


def test_hooks_pass_variables_along(project, site, either_mode):
    project.write(".env", "A=env\nB=env\nC=env\n")
    project.write("lib/helper.mjs", "export const suffix = '-node';")
    bash = add_hook(project, "bash", 'echo "B=$A-$B-bash" >/tmp/agent-qa.env; echo hello')
    node = add_hook(project, "node", """
        import { writeFileSync } from "node:fs";
        import { suffix } from "./helper.mjs";
        writeFileSync("/tmp/agent-qa.env", `B=${process.env.B}${suffix}`);
    """, "node", deps=["lib/helper.mjs"])
    python = add_hook(project, "python", "import os\nopen('/tmp/agent-qa.env', 'w')"
                      ".write('C=\"' + os.environ['B'] + '-python\"')", "python")
    clean = add_hook(project, "clean", calls(site, "/clean/$C/$SEEN"))
    fails = add_hook(project, "fails", "echo no such order >&2; exit 3")
    project.test(
        "chain",
        f'Run the python hook {inline(python)}, then verify "Home" appears.',
        equals("C", "env-cli-bash-node-python"),
        {"step": HOME, "capture": {"variable": "SEEN", "method": "selector", "selector": "h1"}},
        setup=[bash, node], teardown=[fails, clean])
    project.test("bad setup", HOME, setup=[fails, bash], teardown=[bash])
    project.test("bad inline", inline(fails), HOME)

    run = Run(project, "--var", "B=cli")

    assert run.outcomes == {"chain": "passed", "bad setup": "failed", "bad inline": "failed"}, \
        run.result.output
    assert "/clean/env-cli-bash-node-python/Home" in site.requests
    assert run.hooks("chain")[0]["standardOutput"] == "hello\n"
    assert "Teardown failed after chain" in run.result.stdout
    assert "no such order" in run.result.stdout
    assert run.error("bad setup") == 'The hook "fails" failed: it exited with code 3.'
    assert [(hook["phase"], hook["name"]) for hook in run.hooks("bad setup")] == [
        ("setup", "fails"), ("teardown", "bash")]
    assert run.tests["bad setup"]["tries"][0]["steps"] == []
    assert len(run.tests["bad inline"]["tries"][0]["steps"]) == 1
    assert run.result.code == 1


def test_a_hook_is_confined(project, site, request):
    marker = f"9{uuid.uuid4().int % 10**8}"
    private = project.write("private.txt", "STOLEN=yes")
    look = add_hook(project, "look", f"""
        pwd; ls -A /workspace /tmp; echo "host=$ONLY_ON_THE_HOST"
        test -e {private} && echo sees the checkout
        touch /usr/lib/x 2>/dev/null || touch /x 2>/dev/null && echo writes elsewhere
        touch /tmp/left-behind; setsid sleep {marker} &
    """)
    scripts = {
        "offline": (calls(site, "/escaped"), {"network": False}),
        "slow": (f"sleep {marker} & setsid sleep {marker}", {"timeout": "300ms"}),
        "loud": ("yes", {}),
        "greedy": ("x = b'x' * (600 << 20)\nimport time\ntime.sleep(30)", {"runtime": "python"}),
        "crowd": (f"for i in $(seq 300); do sleep {marker} & done; wait", {}),
        "link": (f"ln -s {private} /tmp/agent-qa.env", {}),
    }
    for name, (script, keys) in scripts.items():
        project.test(name, HOME, setup=[look] * 2 * (name == "link") + [
            add_hook(project, name, script, **keys)])
    project.env["ONLY_ON_THE_HOST"] = "leaked"
    request.getfixturevalue("on_fleet")

    run = Run(project)

    assert [hook["standardOutput"] for hook in run.hooks("link")[:2]] == [
        "/workspace\n/tmp:\n\n/workspace:\nlook.sh\nhost=\n"] * 2
    assert "/escaped" not in site.requests and "exited with code 1" in run.error("offline")
    assert "timeout of 300ms (exit code 124)" in run.error("slow")
    assert "4 MiB" in run.error("loud")
    assert "512 MiB" in run.error("greedy")
    assert "256 processes" in run.error("crowd")
    assert "must be a plain file" in run.error("link")
    wait_until(lambda: not is_running(f"sleep {marker}"), "the hooks' processes to end", 5)


@pytest.fixture
def no_bubblewrap(project):
    project.write("bin/bwrap", "#!/bin/sh\necho no user namespaces >&2; exit 1").chmod(0o755)
    project.env["PATH"] = f"{project.root}/bin:{os.environ['PATH']}"


def test_hooks_work_in_landlock(project, site, no_bubblewrap):
    assert "hooks can run in Landlock" in project.cli("doctor").stdout
    test_hooks_pass_variables_along(project, site, either_mode=None)


def test_a_hook_is_confined_by_landlock(project, site, no_bubblewrap, tmp_path):
    marker = f"9{uuid.uuid4().int % 10**8}"
    private = project.write("private.txt", "kept")
    listener = socket.create_server(str(tmp_path / "s"), family=socket.AF_UNIX)
    attempts = {
        "keeps files": 'echo a >a && mv a "$TMPDIR" && mktemp && timeout 5 cat <(echo b)',
        "calls the site": calls(site, "/called"),
        "reads the checkout": f"cat {private}",
        "changes the checkout": f"echo lost >{private}",
        "lists other jobs": "ls ../../..",
        "reads the agent": "cat /proc/$PPID/environ",
    }
    look = add_hook(project, "look", "".join(
        f"({script}) >/dev/null 2>&1 && echo {name}\n" for name, script in attempts.items())
        + f'test -n "$FREE" || {{ set -m; sleep {marker} & setsid sleep {marker} & }}')
    project.test("looks", HOME, setup=[look])
    project.test("offline", HOME, setup=[
        add_hook(project, "offline", calls(site, "/escaped"), network=False)])
    project.test("local", HOME, setup=[add_hook(project, "local", "import socket\n"
                 f"socket.socket(socket.AF_UNIX).connect('{tmp_path}/s')", "python")])

    with listener:
        run = Run(project)

    assert run.hooks("looks")[0]["standardOutput"] == "keeps files\ncalls the site\n"
    assert private.read_text() == "kept" and not is_running(f"sleep {marker}")
    assert "/escaped" not in site.requests and "exited with code 1" in run.error("offline")
    assert "PermissionError" in run.hooks("local")[0]["standardError"]
    # Each refusal above is the sandbox's doing.
    free = Run(project, "tests/looks.yaml", "--allow-unsandboxed-hooks", "--var", "FREE=1")
    assert free.hooks("looks")[0]["standardOutput"].splitlines() == list(attempts)


def test_without_a_sandbox_hooks_need_the_owners_leave(project, fleet, no_bubblewrap):
    hook = add_hook(project, "set", "echo X=1 >/tmp/agent-qa.env")
    project.test("uses", equals("X", "1"), setup=[hook])

    refused = project.cli("run", under=WITHOUT_LANDLOCK)
    assert refused.code == 2
    for words in "no user namespaces", "Landlock is not available", "--allow-unsandboxed-hooks":
        assert words in refused.stderr
    Run(project, "--allow-unsandboxed-hooks", under=WITHOUT_LANDLOCK).assert_passed()

    strict = Process([*WITHOUT_LANDLOCK, BINARY, "agent", fleet.option], fleet.home / "strict.log",
                     cwd=fleet.home, env=project.env)
    project.processes.append(strict)
    strict.wait_for("Connected")
    run = Run(project, fleet.option, "--allow-unsandboxed-hooks")
    assert run.result.code == 2 and "no user namespaces" in run.error("uses")
    strict.finish(signal.SIGTERM)
    fleet.add_agent("trusting", "--allow-unsandboxed-hooks")
    Run(project, fleet.option).assert_passed()


def test_an_interrupt_ends_a_hook_and_runs_teardown(project, site):
    slow = add_hook(project, "slow", calls(site, "/started") + "sleep 100", timeout="2m")
    clean = add_hook(project, "clean", calls(site, "/cleaned"))
    project.test("waits", HOME, setup=[slow], teardown=[clean])
    process = project.start("run")
    wait_until(lambda: "/started" in site.requests, "the hook")
    assert process.finish(signal.SIGINT).code == 130
    assert "/cleaned" in site.requests
