"""Backups that meet damage or a full disk, and the removal of old runs."""

import contextlib
import json
import sqlite3
import ssl
import subprocess
from pathlib import Path

import pytest

from harness import ROOT, Site, wait_until
from replicas import TOOLS
from s3_stand_in import KEYS, Bucket
from workspaces import Run


def count_rows(folder, table):
    with contextlib.closing(sqlite3.connect(folder / "store.db")) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def run_ids(project):
    return [run["id"] for run in json.loads(project.cli("runs", "list", "--json").stdout)["runs"]]


@pytest.fixture
def state(project):
    """A project's .agent-qa after one run, of a pass and a failure."""
    project.test("passes", 'Verify "Home" appears')
    project.test("fails", 'Verify "Away" appears')
    assert project.cli("run", "--trace=off", env={"AGENT_QA_RUN_ID": "r_first"}).code == 1
    return project.root / ".agent-qa"


def test_what_is_not_a_store_does_not_restore(project):
    for content, words in (b"", "is empty"), (b"text" * 999, "cannot read"):
        project.write("backup/store.db", content)
        result = project.cli("store", "restore", "backup", "--data-dir", "new")
        assert result.code == 2 and words in result.stderr and "backup/store.db" in result.stderr
        assert list((project.root / "new").iterdir()) == []


@pytest.mark.parametrize("damage", [lambda path: path.write_text("rot"), Path.unlink])
def test_damaged_evidence_is_named_and_the_rest_is_kept(project, state, damage):
    bad, good = state.glob("blobs/default/*/*")
    damage(bad)
    result = project.cli("store", "backup", "backup")
    assert result.code == 0 and f"{bad.name} is damaged or missing" in result.stderr
    assert project.cli("store", "restore", "backup", "--data-dir", "new").output == (
        "Restored backup to new\n")
    assert [path.name for path in project.root.glob("new/blobs/default/*/*")] == [good.name]
    assert count_rows(project.root / "new", "blob_uses") == 1

    damage(next(project.root.glob("backup/blobs/default/*/*")))
    restore = ["store", "restore", "backup", "--data-dir", "newer"]
    refused = project.cli(*restore)
    assert refused.code == 2 and "--skip-damaged" in refused.stderr
    assert good.name in project.cli(*restore, "--skip-damaged").stderr
    assert count_rows(project.root / "newer", "runs") == 1


def test_a_full_backup_disk_is_named_and_does_not_block_the_next_try(project, state):
    (project.root / "disk").mkdir()
    twice = '''head -c $0 /dev/zero >disk/filler; "$@"; echo "first $?"; ls disk/backup
               rm disk/filler; "$@"'''
    size = 1 << 20
    for room in 8 << 10, (state / "store.db").stat().st_size + (4 << 10):
        result = project.cli("store", "backup", "disk/backup", under=[
            "bwrap", "--dev-bind", "/", "/", "--size", size, "--tmpfs", project.root / "disk",
            "sh", "-c", twice, size - room])
        assert result.stdout == "first 2\nBacked up .agent-qa to disk/backup\n"
        assert "disk/backup" in result.stderr and ".agent-qa" not in result.stderr


def test_a_backup_that_was_killed_is_replaced_but_nothing_else_is(project, state):
    project.write("backup/blobs/mine.txt", "kept")
    assert "not empty" in project.cli("store", "backup", "backup").stderr
    assert (project.root / "backup/blobs/mine.txt").exists()
    project.write("backup/unfinished.db", "half")
    assert project.cli("store", "backup", "backup").code == 0
    assert count_rows(project.root / "backup", "runs") == 1


def test_a_run_that_is_added_up_in_parts_counts_once_and_leaves_nothing(cluster):
    count = 1100
    cluster.start()
    load = subprocess.run([TOOLS / "fleet-load", cluster.address, "10", "10"], check=True,
                          text=True, input="0\n" * count, stdout=subprocess.PIPE, timeout=150)
    cluster.kill()
    cluster.start()
    run_id = json.loads(load.stdout.splitlines()[-1])["run"]
    assert run_id in cluster.get(f"/api/runs?test=order+{count - 1}")[1]
    tables = ["durations", "test_names", "histories", "test_tallies", "summings"]
    wait_until(lambda: cluster.count("summings") == 0, "the run to be added up")
    assert list(map(cluster.count, tables)) == [count, count, count, 2 * count, 0]
    assert cluster.count("test_tallies WHERE passed != 1") == 0
    cluster.stop()
    cluster.start("--keep-for", "1ms")
    wait_until(lambda: cluster.count("runs") + cluster.count("expired_runs") == 0, "it to go")
    assert not any(map(cluster.count, tables))


def test_a_project_keeps_its_runs_until_asked(project, state, gates):
    cached = project.write(".agent-qa/cache/entry.json", "{}")
    assert "say which runs" in project.cli("runs", "prune").stderr
    assert "needs a unit" in project.cli("runs", "prune", "--older-than", "30").stderr
    assert "fleet" in project.cli("runs", "prune", "--all", env={
        "AGENT_QA_COORDINATOR": project.config["registry"]["targets"]["app"]["url"][7:]}).stderr
    assert project.cli("runs", "prune", "--older-than", "1d").stdout == "Removed 0 run(s).\n"
    assert run_ids(project) == ["r_first"] and list(state.glob("artifacts/r_first/*"))
    assert count_rows(state, "durations") == 1

    going = project.start("run", gates.test("a"), env={"AGENT_QA_RUN_ID": "r_going"})
    gates.wait_for("a")
    assert project.cli("runs", "prune", "--all").output == "Removed 1 run(s).\n"
    assert run_ids(project) == ["r_going"] and cached.exists()
    assert not [*state.glob("blobs/default/*/*"), *state.glob("artifacts/*")]
    assert count_rows(state, "durations") == 0
    gates.open()
    assert going.finish().code == 0

    project.configure(services={"history": {"keepFor": "1d"}})
    Run(project, "tests/passes.yaml").assert_passed()
    assert len(run_ids(project)) == 2
    project.configure(services={"history": {"keepFor": "1ms"}})
    latest = project.cli("run", "tests/passes.yaml").run_id
    assert run_ids(project) == [latest]
    assert project.cli("runs", "prune").stdout == "Removed 1 run(s).\n"


def test_s3_trusts_the_authority_in_ssl_cert_file(cluster, project, tmp_path):
    subprocess.run([ROOT / "deploy/make-secrets", tmp_path / "tls", "127.0.0.1"], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "tls/tls.crt", tmp_path / "tls/tls.key")
    s3 = Site()
    s3.pages, s3.server.socket = Bucket(), context.wrap_socket(s3.server.socket, server_side=True)
    option = f"--s3-url={s3.url.replace('http', 'https')}/b"
    with s3:
        refused = project.cli("coordinator", "--listen=127.0.0.1:0", option, env=KEYS)
        assert refused.code == 2 and "certificate" in refused.stderr
        cluster.start(option, env=KEYS | {"SSL_CERT_FILE": str(tmp_path / "tls/tls.crt")})
        assert s3.requests


def test_objects_that_s3_would_not_delete_go_later(cluster, project):
    project.test("passes", 'Verify "Home" appears')
    project.test("fails", 'Verify "Away" appears')
    with Site() as s3:
        bucket = s3.pages = Bucket()

        def start(*arguments):
            cluster.start("--s3-url", f"{s3.url}/b", *arguments, env=KEYS)

        def evidence():
            return [key for key in list(bucket) if key.startswith("/b/default/")]

        start()
        agent = cluster.add_agent("one")
        bucket.refusals = 3
        assert cluster.cli("run").code == 1
        assert (bucket.refusals, agent.output.count("Connected")) == (0, 1)
        cluster.stop()
        bucket.deletes = False
        start("--keep-for", "1ms")
        cluster.coordinator.wait_for("put off.*503")
        assert len(evidence()) == 3 and cluster.json("runs", "list")["runs"] == []
        assert cluster.count("durations") == 0
        cluster.stop()
        bucket.deletes = True
        start()
        wait_until(lambda: not evidence(), "the objects to go")
