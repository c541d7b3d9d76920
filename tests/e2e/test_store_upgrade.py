"""What an earlier version stored opens whole."""

import contextlib
import sqlite3
from pathlib import Path

from dashboards import Api

STORES = Path(__file__).parent / "stores"


def schema(path):
    with contextlib.closing(sqlite3.connect(path)) as database:
        return sorted(database.execute("SELECT name, sql FROM sqlite_schema"))


def test_a_store_of_version_1(project, cluster):
    cluster.data.mkdir()
    with contextlib.closing(sqlite3.connect(cluster.data / "store.db")) as database:
        database.executescript((STORES / "version-1.sql").read_text())
    api = Api(cluster.start("--keep-for", "0").url)
    # They differ if a migration is edited rather than added.
    project.cli("runs", "list")
    assert schema(cluster.data / "store.db") == schema(project.root / ".agent-qa/store.db")

    waiting, again, first = api.json("runs")["runs"]
    assert [run["status"] for run in (waiting, again, first)] == ["queued", "failed", "failed"]
    assert [(run["passed"], run["failed"], run["flaky"], run["carried"])
            for run in (first, again)] == [(2, 1, 1, 0), (2, 1, 1, 2)]
    assert [run["id"] for run in api.json("runs?label=r_first")["runs"]] == ["r_first"]
    assert cluster.outcomes("r_first") == {
        "The shop opens": "passed", "Pay by card": "failed", "The report loads": "flaky"}

    failed = api.json("runs/r_first/tests/1")
    assert failed["result"]["analysis"]["blame"] == "app"
    assert [step["outcome"] for step in failed["tries"][0]["steps"]] == ["passed", "failed"]
    assert [cause["count"] for cause in api.json("runs/r_first")["causes"]] == [1, 1]
    assert [[attempt["outcome"] for attempt in api.json(f"runs/{run['id']}/timeline")["attempts"]]
            for run in (first, again)] == [["passed", "failed", "failed", "passed"], ["failed"]]
    assert {each["info"]["name"]: each["recent"] for each in api.json("tests")["histories"]} == {
        "The shop opens": ["passed"], "Pay by card": ["failed"] * 2, "The report loads": ["flaky"]}

    assert cluster.cli("runs", "cancel", "r_waiting").code == 0
    assert cluster.outcomes("r_waiting") == {"The shop opens": "cancelled"}
    cluster.add_agent("one")
    project.test("new", "Verify Home appears")
    assert cluster.cli("run").code == 0
