"""Health, metrics, logs, retention, backup and a full disk."""

import json
import signal
from pathlib import Path

import pytest

from harness import BINARY, Process, wait_until


def blobs_in(folder):
    return sorted(path.name for path in folder.glob("blobs/default/*/*"))


def run_ids(cluster):
    return [run["id"] for run in cluster.json("runs", "list")["runs"]]


def test_health_metrics_and_the_page_of_a_run(cluster, project):
    cluster.start("--public-url", "https://qa.example/fleet/")
    agent = cluster.add_agent("one", "--log-format", "json", slots=2)
    project.test("<script>alert(1)</script>", 'Verify "Away" appears')
    project.test("home", 'Verify "Home" appears')
    result = cluster.cli("run")
    assert f"Dashboard: https://qa.example/fleet/runs/{result.run_id}\n" in result.stderr

    status, page = cluster.get(f"/runs/{result.run_id}")
    assert status == 200 and "alert(1)" not in page
    run = json.loads(cluster.get(f"/api/runs/{result.run_id}")[1])["run"]
    assert (run["passed"], run["failed"], run["skipped"]) == (1, 1, 0)
    assert cluster.get("/runs/r_absent")[0] == cluster.get("/absent")[0] == 404
    assert cluster.get(f"/runs/{result.run_id}", Host="other.example")[0] == 403
    assert cluster.get("/healthz") == cluster.get("/readyz") == (200, "ok\n")
    for name, value in {
        'verdicts_total{outcome="passed"}': 1, 'verdicts_total{outcome="failed"}': 1, "slots": 2,
        'nodes{state="ready"}': 1, "demand_slots": 0, 'queue_wait_seconds_bucket{le="+Inf"}': 2,
    }.items():
        assert cluster.metric(name) == value, name

    lines = [json.loads(line) for line in agent.finish(signal.SIGTERM).output.splitlines()]
    assert [line["run"] for line in lines if line["message"] == "Job ended"] == [result.run_id] * 2
    cluster.stop()


@pytest.mark.sqlite_only
def test_backup_restore_and_retention(cluster, project, site):
    cluster.start()
    cluster.add_agent("one")
    finished = []
    for name in ["older", "newer"]:
        site.pages["/"] = f"<h1>{name}</h1>"
        finished.append(cluster.cli("run", project.test(name, 'Verify "Away" appears')).run_id)
    unfinished = cluster.submit("tests/newer.yaml", "--require", "gpu=yes")
    reports = [project.report(run_id, cluster.option) for run_id in finished]
    evidence = blobs_in(cluster.data)
    assert len(evidence) == 4

    backup = cluster.home / "backup"
    assert project.cli("store", "backup", backup, "--data-dir", cluster.data).code == 0
    assert "not empty" in project.cli("store", "restore", backup, "--data-dir", cluster.data).stderr
    cluster.kill()
    cluster.data = cluster.home / "restored"
    assert project.cli("store", "restore", backup, "--data-dir", cluster.data).code == 0
    cluster.start()
    assert [project.report(run_id, cluster.option) for run_id in finished] == reports
    assert len(cluster.json("runs", "download", finished[0])["files"]) == 4
    assert blobs_in(cluster.data) == evidence

    next(backup.glob("blobs/default/*/*")).write_bytes(b"rot")
    damaged = project.cli("store", "restore", backup, "--data-dir", cluster.home / "third")
    assert "damaged" in damaged.stderr and not (cluster.home / "third/store.db").exists()

    # A byte too little: only the oldest run has to go.
    cluster.stop()
    size = sum(path.stat().st_size for path in cluster.data.glob("blobs/default/*/*"))
    cluster.start("--max-size", size + (cluster.data / "store.db").stat().st_size - 1)
    wait_until(lambda: len(blobs_in(cluster.data)) == 2, "the oldest run's evidence to go")
    assert run_ids(cluster) == [unfinished, finished[1]]
    assert len(cluster.json("runs", "download", finished[1])["files"]) == 4
    cluster.stop()
    cluster.start("--keep-for", "1ms")
    wait_until(lambda: not blobs_in(cluster.data), "all evidence to go")
    assert run_ids(cluster) == [unfinished]
    cluster.add_agent("two", "--label", "gpu=yes")
    assert cluster.outcomes(unfinished) == {"newer": "failed"}


@pytest.mark.sqlite_only
def test_a_full_disk_refuses_new_work_and_loses_none(cluster, gates, project):
    cluster.data.mkdir()
    sandbox = Process(
        ["bwrap", "--die-with-parent", "--dev-bind", "/", "/", "--size", str(16 << 20), "--tmpfs",
         cluster.data, "sh", "-c", 'echo "pid $$"; exec "$@"', "sh", BINARY, "coordinator",
         "--listen", cluster.address, "--http", cluster.http, "--data-dir", cluster.data,
         "--min-free", "2MB"], cluster.home / "sandbox.log", env=project.env)
    project.processes.append(sandbox)
    cluster.adopt(sandbox)
    data = Path("/proc", sandbox.wait_for(r"pid (\d+)")[1], "root", *cluster.data.parts[1:])
    agent = cluster.add_agent("one")
    # More events than fit in the space that the store already has.
    run = cluster.run(gates.test("a", *['Verify "Through" appears'] * 150), gates.test("b"))
    gates.wait_for("a")

    with open(data / "filler", "wb", buffering=0) as filler:
        filler.write(bytes(16 << 20))
    refused = cluster.cli("run")
    assert refused.code == 2 and "disk is full" in refused.stderr
    assert cluster.get("/readyz")[0] == 503 and cluster.get("/healthz")[0] == 200
    gates.open()
    sandbox.wait_for("Cannot write to the store")
    agent.wait_for("Job ended")

    (data / "filler").unlink()
    assert run.finish().code == 0
    assert cluster.outcomes(run.run_id) == {"a": "passed", "b": "passed"}
    assert gates.arrivals == ["a", "b"]
    assert run_ids(cluster) == [run.run_id] and cluster.get("/readyz")[0] == 200


def test_local_runs_share_a_store_and_close_a_killed_one(gates, project):
    runs = {}
    for name in ["killed", "cancelled"]:
        runs[name] = project.start("run", gates.test(name), env={"AGENT_QA_RUN_ID": f"r_{name}"})
        gates.wait_for(name)
    runs["killed"].finish(signal.SIGKILL)
    assert project.report("r_killed")["tests"][0]["result"]["outcome"] == "error"
    assert project.cli("runs", "cancel", "r_cancelled").code == 0
    assert runs["cancelled"].finish().code == 130
    reused = project.cli("run", env={"AGENT_QA_RUN_ID": "r_killed"})
    assert reused.code == 2 and "already used" in reused.stderr
