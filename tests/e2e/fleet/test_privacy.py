"""What other users of the machine, and readers of the config, cannot get at."""

import contextlib
import json
import os
import socket
import stat

import pytest

from cluster import Cable, fetch
from dashboards import open_dashboard

pytestmark = pytest.mark.own_browser

NOBODY = 65534


def open_to_others(folder):
    """The files that another user could read, given the folder."""
    for path in folder.iterdir():
        if stat.S_IMODE(path.stat().st_mode) & 0o077:
            yield from open_to_others(path) if path.is_dir() else [path.name]


def test_the_store_and_evidence_are_private_in_a_folder_that_is_not(project):
    state = project.write(".agent-qa/cache/entry.json", "{}").parents[1]
    project.test("a", 'Verify "Away" appears')
    open_umask = ["sh", "-c", 'umask 022; exec "$@"', "sh"]
    assert project.cli("run", under=open_umask).code == 1
    assert list(state.glob("artifacts/*/*.png")) and list(state.glob("blobs/default/*/*"))
    assert sorted(open_to_others(state)) == ["entry.json", "last-failed.json"]

    for path in state.rglob("*"):
        path.chmod(0o755 if path.is_dir() else 0o644)
    open_dashboard(project)
    assert (state / "store.db-wal").exists()
    assert sorted(open_to_others(state)) == ["entry.json", "last-failed.json"]

    backup = project.root / "backup"
    backup.mkdir(0o755)
    assert project.cli("store", "backup", backup, under=open_umask).code == 0
    assert list(open_to_others(backup)) == []


@contextlib.contextmanager
def as_another_user(address):
    """Yields an address that leads to `address`, through sockets that another user owns."""
    if os.geteuid() != 0:
        pytest.skip("only root can give a socket to another user")

    def connect(destination):
        made = socket.socket(socket.getaddrinfo(*destination)[0][0])
        os.fchown(made.fileno(), NOBODY, NOBODY)
        made.connect(destination)
        return made
    with Cable(address, connect) as cable:
        yield cable.address


def test_the_dashboard_admits_only_its_user_until_there_is_a_token(project):
    url = open_dashboard(project).url
    assert fetch(f"{url}/api/runs")[0] == 200
    with as_another_user(url.removeprefix("http://")) as address:
        for path in "/", "/api/runs", "/api/workspace":
            status, body = fetch(f"http://{address}{path}")
            assert status == 403 and "only the user who started it." in body
        token = project.cli("tokens", "create", "guest", "--role=read", "--data-dir=.agent-qa")
        assert fetch(f"http://{address}/api/runs",
                     Authorization=f"Bearer {token.stdout.strip()}")[0] == 200


@pytest.mark.parametrize("host", ["127.0.0.1", "127.0.0.2", "localhost"])
def test_a_coordinator_with_no_token_admits_only_its_user(cluster, project, host):
    cluster.address = f"{host}:0"
    cluster.start()
    project.test("resting", "Click Nothing", skip="later")
    assert cluster.cli("runs", "list").code == 0
    with as_another_user(cluster.address) as address, as_another_user(cluster.http) as http:
        for command in ["runs", "list"], ["run"], ["agent"]:
            refused = project.cli(*command, "--coordinator", address)
            assert refused.code != 0 and "only the user who started it." in refused.output
        assert fetch(f"http://{http}/api/runs")[0] == 403
        assert fetch(f"http://{http}/healthz")[0] == 200
        cluster.stop()
        cluster.start("--insecure")
        assert project.cli("runs", "list", "--coordinator", address).code == 0


def test_no_password_in_the_config_is_shown(project):
    urls = {
        "https://qa:hid/den@example.test/a": "https://qa:***@example.test/a",
        "https://qa:hid@d?e#n@example.test": "https://qa:***@example.test",
        "https://qa:12/hidden@example.test": "https://qa:***@example.test",
        "https://qa:{{secret:KEY}}@example.test": "https://qa:{{secret:KEY}}@example.test",
        "http://localhost:3000/@rita": "http://localhost:3000/@rita",
    }
    project.configure(registry={"targets": {
        f"t{index}": {"platform": "web", "url": url, "proxy": "http://me:hid/den@proxy.test:80",
                      "httpCredentials": {"username": "qa", "password": "hidden"}}
        for index, url in enumerate(urls)}})
    shown = project.cli("config", "show", "--json").stdout
    targets = json.loads(shown)["registry"]["targets"]
    assert [targets[f"t{index}"]["url"] for index in range(len(urls))] == list(urls.values())
    served = json.dumps(open_dashboard(project).json("workspace"))
    for text in shown, served, project.cli("config", "show").stdout:
        assert "example.test" in text and "hid" not in text and "den@" not in text
