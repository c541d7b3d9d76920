"""What is particular to a store on PostgreSQL. The fleet's own tests run there too, by --store."""

import json
import re

from cluster import Cluster
from harness import Site, wait_until
from s3_stand_in import KEYS, Bucket

LONG_NAME = "".join(chr(0x4e00 + index * 7919 % 20000) for index in range(1500))


def fill(cluster, project, site):
    """Runs that have passes, failures, a flaky test, carried verdicts and a queue."""
    visits = []
    site.pages["/moody"] = lambda _: visits.append(1) or f"<h1>Visit {len(visits) % 2}</h1>"
    project.test("Passes 100%", 'Verify "Home" appears')
    project.test("fails", 'Verify "Away" appears')
    project.test("moody", f"Go to {site.url}/moody", 'Verify "Visit 0" appears')
    cluster.add_agent("one")
    first = cluster.cli("run", "--retries=1", "--run-attr", "branch=Main").run_id
    cluster.cli("runs", "rerun", first, "--failed")
    cluster.submit("tests/fails.yaml", "--require", "gpu=yes", "--queue-timeout", "1h")
    wait_until(lambda: cluster.count("events WHERE run = 3") == 2, "its notice")


def every_answer(cluster):
    answers = {}

    def ask(path):
        status, body = cluster.get(f"/api/{path}")
        answers[path] = status, re.sub(r"Waiting for an agent[^}]*", "", body)
        assert status in (200, 404), (path, body)
        return json.loads(body) if status == 200 else None
    for path in ["info", "insights", "runs?status=failed", "runs?status=unfinished",
                 "runs?test=PASSES", "runs?test=%25", "runs?test=_", "runs?test=%FF",
                 "runs?target=app", "runs?label=branch%3Dmain", "runs?since=1&limit=1",
                 "tests?state=failing", "tests?state=flaky", "tests?state=quarantined",
                 "tests?order=slowest&offset=1", "tests?search=OOD"]:
        ask(path)
    for history in ask("tests")["histories"]:
        ask(f"tests/{history['key']}")
    for run in ask("runs")["runs"]:
        ask(f"runs?before={run['id']}")
        for path in ["", "/timeline", "/tests", "/tests?status=failed", "/tests?search=FAIL"]:
            if run["status"] != "queued" or path:
                ask(f"runs/{run['id']}{path}")
        for index in range(run["testCount"]):
            ask(f"runs/{run['id']}/tests/{index}")
    return answers


def test_a_copied_store_gives_the_same_answers(project, site, store):
    cluster = Cluster(project).start()
    fill(cluster, project, site)
    before = every_answer(cluster)
    copy = ["store", "copy", "--data-dir", cluster.data, *store.options()]
    assert "another coordinator is using" in project.cli(*copy).stderr
    cluster.stop()
    counts = {table: cluster.count(table) for table in ["runs", "tests", "blobs WHERE uses > 0"]}

    with Site() as s3:
        s3.pages = Bucket()
        bucket = ["--s3-url", f"{s3.url}/b"]
        copied = project.cli(*copy, *bucket, env=KEYS)
        assert copied.code == 0, copied.output
        assert "has runs or tokens already" in project.cli(*copy).stderr
        cluster.store, cluster.data = store, cluster.home / "elsewhere"
        assert {table: cluster.count(table) for table in counts} == counts
        cluster.start(*bucket, env=KEYS)
        assert every_answer(cluster) == before
        queued, _, first = [run["id"] for run in cluster.json("runs", "list")["runs"]]
        assert any(name.endswith(".png")
                   for name in cluster.json("runs", "download", first)["files"])
        cluster.add_agent("two", "--label", "gpu=yes")
        assert cluster.outcomes(queued) == {"fails": "failed"}
        assert cluster.cli("runs", "rerun", first, "--failed").code == 1


def test_long_names_are_kept_and_a_size_limit_takes_only_the_oldest(cluster, project):
    project.write("tests/long.yaml", {"test-id": "t_long-name", "name": LONG_NAME, "target": "app",
                                      "steps": ['Verify "Home" appears']})
    cluster.start()
    cluster.add_agent("one")
    runs = [cluster.cli("run").run_id for _ in range(3)]
    assert cluster.outcomes(runs[0]) == {LONG_NAME: "passed"} and cluster.count("durations") == 1
    cluster.stop()
    cluster.start("--max-size", "1GB")
    wait_until(lambda: cluster.count("runs WHERE bytes > 0") == 3, "the runs to be measured")
    size = int(cluster.store.query(
        "SELECT sum(bytes) + (SELECT coalesce(sum(size), 0) FROM blobs) FROM runs"))
    cluster.stop()
    cluster.start("--max-size", size - 1)
    cluster.coordinator.wait_for("Run removed")
    wait_until(lambda: cluster.count("expired_runs") == 0, "its rows to go")
    assert [run["id"] for run in cluster.json("runs", "list")["runs"]] == runs[:0:-1]
    assert cluster.count("events WHERE run = 1") == 0


def test_bad_stores_are_named_and_no_password_is_shown(project, postgres, store):
    url, password_file = store.options()
    postgres.query("postgres", "CREATE DATABASE latin OWNER qa ENCODING 'LATIN1' LOCALE 'C' "
                   "TEMPLATE template0", user="admin")
    wrong = project.write("wrong", "not-the-password\n")
    for arguments, complaint in [
        (["--store=mysql://qa:not-the-password@localhost/qa"], "takes postgresql://"),
        (["--store=postgresql://qa:not-the-password@[/qa"], "takes postgresql://"),
        ([url.replace("qa@", "qa:not-the-password@")], "--store-password-file or PGPASSWORD"),
        ([url, "--store-password-file", wrong], "password authentication failed"),
        ([url, "--store-password-file", "absent"], "--store-password-file: "),
        ([password_file], "needs --store"),
        ([url + "x", password_file], "does not exist"),
        ([url.replace(store.name, "latin"), password_file], "must be in UTF-8"),
        ([url, password_file, "--pool", "eu"], "such as eu=40"),
        ([url, password_file, "--pool-label", "eu:a=b"], "the name of a --pool"),
    ]:
        result = project.cli("coordinator", "--listen", "127.0.0.1:0", *arguments)
        assert result.code == 2 and complaint in result.stderr, (arguments, result.output)
        assert "not-the-password" not in result.output

    saved = project.write("saved", f"\ufeff{postgres.password}\r\n")
    assert project.cli("tokens", "list", url, "--store-password-file", saved).code == 0
    assert project.cli("tokens", "list", url, env={"PGPASSWORD": postgres.password}).code == 0
    store.query("UPDATE store_version SET version = version + 1")
    assert "newer agent-qa" in project.cli("tokens", "list", url, password_file).stderr
