"""What each release wrote opens whole: its project, store, cache entry and auth state."""

import contextlib
import json
import shutil
import sqlite3
import urllib.parse

import pytest
import yaml

from harness import Site
from releases import RELEASES, recorded, serve_app
from workspaces import Run


def as_far_as(old, new):
    """Returns `new` without the fields that `old` did not have yet."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


def restore_store(release, folder):
    shutil.copytree(release / "blobs", folder / "blobs")
    with contextlib.closing(sqlite3.connect(folder / "store.db")) as database:
        database.executescript((release / "store.sql").read_text())


def schema(folder):
    with contextlib.closing(sqlite3.connect(folder / "store.db")) as database:
        return {name: database.execute("SELECT * FROM pragma_table_info(?)", [name]).fetchall()
                if kind == "table" else sql
                for kind, name, sql in database.execute("SELECT type, name, sql FROM sqlite_schema")
                .fetchall()}


@pytest.mark.parametrize("version", recorded())
def test_a_release(version, project, cluster):
    release = RELEASES / version
    answers = json.loads((release / "answers.json").read_text())
    shutil.copytree(release / "project", project.root, dirs_exist_ok=True)
    config = yaml.safe_load((project.root / "agent-qa.config.yaml").read_text())
    app = urllib.parse.urlsplit(config["registry"]["targets"]["app"]["url"])
    restore_store(release, cluster.data)
    if cluster.store:
        assert project.cli("store", "copy", "--data-dir", cluster.data, *cluster.direct).code == 0
    cluster.start("--keep-for=0", "--key-file", release / "sealing.key")
    assert cluster.count("durations") == cluster.count("durations JOIN runs ON key = run") > 0
    assert cluster.cli("runs", "list").code != 0
    project.env["AGENT_QA_TOKEN"] = answers["token"]

    report = cluster.json("runs", "overview", answers["finished"])
    assert as_far_as(answers["report"], report) == answers["report"]
    assert cluster.cli("runs", "download", answers["finished"], "-o", "saved").code == 0
    [screenshot] = project.root.glob("saved/**/*.png")
    assert screenshot.read_bytes() in [
        path.read_bytes() for path in (release / "blobs").rglob("*") if path.is_file()]

    with Site(app.hostname, app.port) as site:
        serve_app(site)
        token = cluster.cli("tokens", "create", "new", "--role=agent").stdout.strip()
        cluster.add_agent("one", env={"AGENT_QA_TOKEN": token})
        assert cluster.outcomes(answers["queued"]) == {"sealed": "passed"}
        # No model is served. The first run has only the store's cache, and the second the file.
        Run(project, cluster.option, "tests/cached.yaml").assert_passed()
        shutil.rmtree(project.root / ".agent-qa")
        for kept in ["cache", "auth-states"]:
            shutil.copytree(release / kept, project.root / ".agent-qa" / kept)
        Run(project, "tests/cached.yaml", "tests/loads.yaml", "--workers=1").assert_passed()
    # They differ if a migration is edited rather than added.
    assert cluster.store or schema(cluster.data) == schema(project.root / ".agent-qa")
