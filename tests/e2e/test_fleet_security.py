"""TLS, tokens and projects."""

import base64
import signal
import ssl
import subprocess
from pathlib import Path


def make_certificate(folder, name):
    subprocess.run(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
        f"-subj /CN={name} -addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.pem"
        .split(), cwd=folder, check=True, capture_output=True)
    return folder / f"{name}.pem", folder / f"{name}.key"


def make_token(cluster, name, role, *options):
    made = cluster.project.cli(
        "tokens", "create", name, "--role", role, "--data-dir", cluster.data, *options)
    return {"AGENT_QA_TOKEN": made.stdout}


def test_listening_beyond_loopback_needs_tls_and_tokens(cluster, project):
    certificate, key = make_certificate(cluster.home, "server")
    # A name that is not spelt as loopback. Each command is refused before it binds or dials.
    public = ["coordinator", "--listen", "fleet.localhost:0", "--data-dir", cluster.data]
    assert "needs TLS and tokens" in project.cli(*public).stderr
    assert "tokens create" in project.cli(
        *public, "--tls-cert", certificate, "--tls-key", key).stderr

    project.test("home", 'Verify "Home" appears')
    result = project.cli("run", "--coordinator=fleet.localhost:0", env={"AGENT_QA_TOKEN": "aqa_x"})
    assert "Warning: the target app is at 127.0.0.1" in result.stderr
    assert result.code == 2 and "unencrypted" in result.stderr


def test_mutual_tls(cluster, project):
    certificate, key = make_certificate(cluster.home, "server")
    client, client_key = make_certificate(cluster.home, "client")
    cluster.start("--tls-cert", certificate, "--tls-key", key, "--tls-client-ca", client)
    trusting = {"AGENT_QA_TLS_CA": str(certificate)}
    known = trusting | {"AGENT_QA_TLS_CERT": str(client), "AGENT_QA_TLS_KEY": str(client_key)}
    for env, hint in [
        ({}, "pass --tls"),
        (trusting, "--tls-cert"),
        (known | {"AGENT_QA_TLS_CA": str(client)}, "--tls-ca"),
        (trusting | {"AGENT_QA_TLS_CERT": str(certificate), "AGENT_QA_TLS_KEY": str(key)}, "TLS"),
    ]:
        refused = cluster.cli("nodes", "list", env=env)
        assert refused.code == 2 and hint in refused.stderr, refused.output

    cluster.add_agent("one", env=known)
    project.test("home", 'Verify "Home" appears')
    result = cluster.cli("run", env=known)
    assert result.code == 0, result.output
    assert f"Dashboard: https://{cluster.http}/runs/{result.run_id}" in result.stderr
    context = ssl.create_default_context(cafile=certificate)
    assert cluster.get(f"/runs/{result.run_id}", context)[0] == 200


def test_roles_projects_and_revocation(cluster, project):
    admin = make_token(cluster, "admin", "admin")
    cluster.start()
    reader = make_token(cluster, "reader", "read")
    worker = make_token(cluster, "worker", "agent", "--project", "shop")
    shop = make_token(cluster, "shop", "submit", "--project", "shop")
    bank = {"AGENT_QA_TOKEN": cluster.json(
        "tokens", "create", "bank", "--role", "admin", "--project", "bank", env=admin)["value"]}

    agent = cluster.add_agent("one", env=worker)
    project.test("home", 'Verify "Home" appears')
    passed = cluster.cli("run", env=shop)
    assert passed.code == 0, passed.output
    run_id = passed.run_id
    assert worker["AGENT_QA_TOKEN"].strip() not in Path(f"/proc/{agent.pid}/environ").read_text()
    assert cluster.cli("runs", "watch", run_id, "--project", "shop", env=reader).code == 0

    for env, arguments, complaint in [
        ({}, ["run"], "needs a token"),
        ({"AGENT_QA_TOKEN": "aqa_wrong"}, ["runs", "list"], "unknown"),
        ({"AGENT_QA_TOKEN": "two words"}, ["runs", "list"], "does not hold a token"),
        (reader, ["run"], "needs the submit role"),
        (reader, ["runs", "cancel", run_id, "--project", "shop"], "needs the submit role"),
        (worker, ["runs", "download", run_id], "needs the read role"),
        (shop, ["agent"], "needs the agent role"),
        (shop, ["nodes", "drain", "one"], "needs the admin role"),
        (shop, ["tokens", "list"], "needs the admin role"),
        (worker, ["agent", "--project", "bank"], "limited to the project shop"),
        (bank, ["runs", "watch", run_id], "there is no run"),
        (bank, ["runs", "cancel", run_id, "--project", "shop"], "limited to the project bank"),
        (bank, ["tokens", "create", "x", "--role", "read", "--project", "shop"], "limited"),
        (bank, ["tokens", "revoke", "shop"], "no token"),
        (bank, ["nodes", "drain", "one"], "no node of yours"),
        (bank, ["run", "--queue-timeout", "1s"], "No agent"),
    ]:
        refused = cluster.cli(*arguments, env=env)
        assert refused.code != 0 and complaint in refused.output, (arguments, refused.output)
    assert cluster.json("tokens", "create", "x", "--role", "read", env=bank)["project"] == "bank"

    def page(env):
        secret = base64.b64encode(f"me:{env['AGENT_QA_TOKEN'].strip()}".encode()).decode()
        return cluster.get(f"/runs/{run_id}", Authorization=f"Basic {secret}")[0]
    assert cluster.get(f"/runs/{run_id}")[0] == 401
    assert [page(reader), page(shop), page(bank), page(worker)] == [200, 200, 404, 403]

    stored = b"".join(file.read_bytes() for file in cluster.data.glob("store.db*"))
    assert shop["AGENT_QA_TOKEN"].strip().encode() not in stored
    assert "aqa_" not in cluster.cli("tokens", "list", "--json", env=admin).stdout

    waiting = cluster.submit("--require", "gpu=yes", env=shop)
    watcher = project.start("runs", "watch", waiting, cluster.option, "--json", env=shop)
    watcher.wait_for("runStarted")
    for name, process in [("worker", agent), ("shop", watcher)]:
        cluster.json("tokens", "revoke", name, env=admin)
        ended = process.finish()
        assert ended.code == 2 and "revoked" in ended.output
    assert cluster.coordinator.finish(signal.SIGTERM).code == 0
