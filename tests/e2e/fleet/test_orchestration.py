"""What a node gives an orchestrator: slots from its limits, probes, and tokens from files."""

import os
import signal

import pytest

from cluster import fetch
from harness import BINARY, Process, free_ports, wait_until
from limits import within_limits

GIB = 2**30
ADMIN, AGENT, SHOP = "a" * 32, "b" * 32, "c" * 32


def test_slots_follow_the_cgroup(cluster, project, tmp_path):
    """Every case needs two cores to tell a limit from none."""
    cases = {
        "no-limit": ("0::/pod", {"pod/cpu.max": "max 100000", "pod/memory.max": "max"}, None),
        "cpu": ("0::/", {"cpu.max": "150000 100000"}, 1),
        "less-than-one": ("0::/", {"cpu.max": "10000 100000"}, 1),
        "enough": ("0::/", {"cpu.max": "200000 100000", "memory.max": 3 * GIB}, 2),
        "parent": ("0::/pod/box", {"pod/box/memory.max": "max", "pod/memory.max": GIB}, 1),
        "sibling": ("0::/pod", {"other/memory.max": GIB}, None),
        "v1-cpu": ("3:cpu,cpuacct:/docker/x", {"cpu,cpuacct/cpu.cfs_quota_us": 50000,
                                               "cpu,cpuacct/cpu.cfs_period_us": 50000}, 1),
        "v1-memory": ("4:memory:/x", {"memory/x/memory.limit_in_bytes": GIB}, 1),
        "v1-no-limit": ("1:cpu:/", {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 1}, None),
    }
    cluster.start()
    for name, (membership, files, _) in cases.items():
        project.processes.append(Process(
            [*within_limits(tmp_path / name, membership, files), BINARY, "agent", cluster.option,
             "--name", name], tmp_path / f"{name}.log", env=project.env))
    for agent in project.processes[1:]:
        agent.wait_for("Connected")
    cores = len(os.sched_getaffinity(0))
    assert {node["name"]: node["slots"] for node in cluster.json("nodes", "list")["nodes"]} == {
        name: slots or cores for name, (_, _, slots) in cases.items()}


def test_an_agent_is_ready_only_while_it_takes_jobs(cluster, gates, project):
    address = f"127.0.0.1:{free_ports(1)[0]}"

    def probes():
        return [fetch(f"http://{address}/{path}")[0] for path in ["healthz", "readyz", "other"]]
    agent = cluster.start().add_agent("one", "--http", address, "--grace", "2m")
    wait_until(lambda: probes() == [200, 200, 404], "readiness")
    taken = project.cli("agent", cluster.option, "--http", address)
    assert taken.code == 2 and f"--http {address}: " in taken.stderr
    assert "takes HOST:PORT" in project.cli("agent", cluster.option, "--http", "3474").stderr

    cluster.stop()
    agent.wait_for("Waiting for the coordinator")
    assert probes() == [200, 503, 404]
    cluster.start()
    run_id = cluster.submit(gates.test("held"))
    gates.wait_for("held")
    agent.popen.send_signal(signal.SIGTERM)
    wait_until(lambda: probes() == [200, 503, 404], "draining")
    gates.open()
    assert agent.finish().code == 0
    assert cluster.outcomes(run_id) == {"held": "passed"}


def test_tokens_follow_their_files(cluster, project):
    def code(token, *arguments):
        return cluster.cli(*arguments, env={"AGENT_QA_TOKEN": token}).code
    folder = project.write("secrets/admin.token", f"\ufeff{ADMIN}\r\n").parent
    project.write("secrets/submit-ci.shop.token", SHOP)
    project.write("secrets/agent.token", AGENT)
    project.write("secrets/tls.key", "not a token")
    cluster.start("--tokens-dir", folder)
    as_admin = {"AGENT_QA_TOKEN": ADMIN}
    assert sorted((token["name"], token["role"], token["project"]) for token in cluster.json(
        "tokens", "list", env=as_admin)["tokens"]) == [
        ("file:admin", "admin", ""), ("file:agent", "agent", ""),
        ("file:submit-ci.shop", "submit", "shop")]
    assert (code(SHOP, "queue", "list"), code("", "queue", "list")) == (0, 2)
    made = cluster.cli("tokens", "create", "made", "--role=read", env=as_admin).stdout.strip()
    assert code(ADMIN, "tokens", "revoke", "file:submit-ci.shop") == 0

    cluster.stop()
    project.write("secrets/admin.token", "d" * 32)
    cluster.start("--tokens-dir", folder)
    assert [code(token, "queue", "list") for token in ["d" * 32, made, ADMIN, SHOP]] == [0, 0, 2, 2]
    cluster.add_agent("one", env={"AGENT_QA_TOKEN": AGENT})


@pytest.mark.parametrize("files, complaint", [
    ({"tls.key": ADMIN}, "has no file such as agent.token"),
    ({"admin.token": "changeme"}, "admin.token: a token is one word of 32 to 1024"),
    ({"boss.token": ADMIN}, "where ROLE is read, submit, agent or admin"),
    ({"read..token": ADMIN}, "a project's name"),
    ({"admin.token": ADMIN, "read.token": ADMIN}, "another file holds the same token"),
])
def test_bad_token_files_are_refused(project, files, complaint):
    for name, content in files.items():
        project.write(f"secrets/{name}", content)
    result = project.cli("coordinator", "--listen", "127.0.0.1:0", "--tokens-dir", "secrets")
    assert result.code == 2 and complaint in result.stderr and ADMIN not in result.output
