"""TLS, tokens and projects."""

import base64
import signal
import ssl
from pathlib import Path

from cluster import add_hook, make_certificate


def make_token(cluster, name, role, *options):
    made = cluster.project.cli(
        "tokens", "create", name, "--role", role, *cluster.direct, *options)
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
    cluster.start()
    assert "--data-dir" in cluster.cli("tokens", "create", "early", "--role", "admin").stderr
    admin = make_token(cluster, "admin", "admin")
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
    saved = project.write("token.txt", f"\ufeff{reader['AGENT_QA_TOKEN'].strip()}\r\n")
    assert cluster.cli("runs", "watch", run_id, "--project=shop", "--token-file", saved).code == 0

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

    stored = cluster.stored_bytes()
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


def test_secrets_are_sealed_outlast_a_restart_and_are_erased(cluster, project, site):
    form = '<form method="post"><label>Key <input name="key"></label><button>Send</button></form>'
    posted = []
    site.pages["/"] = lambda request: posted.append(request.body) or form
    secrets = project.write(".env.secrets.local", "KEY=first-made-up-value\n")
    project.test("send", 'Type "{{secret:KEY}}" into "Key"', 'Click "Send"')
    cluster.start()
    run_id = cluster.submit()
    cluster.kill()
    assert b"first-made-up" not in cluster.stored_bytes()
    assert not any(b"first-made-up" in path.read_bytes()
                   for path in cluster.data.rglob("*") if path.is_file())
    assert cluster.count("secrets") == 1

    cluster.start()
    cluster.add_agent("one")
    assert cluster.outcomes(run_id) == {"send": "passed"}
    assert b"key=first-made-up-value" in posted and cluster.count("secrets") == 0

    assert "needs the secret KEY" in cluster.cli("runs", "rerun", run_id, cwd=cluster.home).stderr
    secrets.write_text("KEY=second-made-up-value\n")
    assert cluster.cli("runs", "rerun", run_id).code == 0
    assert b"key=second-made-up-value" in posted

    cluster.json("nodes", "drain", "one")
    stranded = cluster.submit()
    cluster.stop()
    cluster.start("--key-file", cluster.home / "another.key")
    cluster.add_agent("two")
    assert "no longer has" in cluster.verdicts(stranded)["send"]["failure"]["message"]


def test_a_job_cannot_read_its_agents_files_or_token(cluster, project, site):
    admin = make_token(cluster, "admin", "admin")
    worker = make_token(cluster, "worker", "agent")
    kept = cluster.home / "kept.txt"
    kept.write_text("kept-on-the-node")
    cluster.start()
    agent = cluster.add_agent("one", env=worker)
    site.pages["/"] = '<h1>Home</h1><label>Logo <input type="file"></label>'
    project.configure(registry={"targets": {"app": {"url": "{{env:START}}"}}})
    project.write(".env", f"START={site.url}\nKEPT={kept}\n")
    hook = add_hook(project, f"cat {kept} /proc/{agent.pid}/environ; env; echo looked")
    project.test("hook", 'Verify "Home" appears', setup=[hook])
    project.test("page", f"Go to file://{kept}")
    project.test("upload", 'Upload "{{env:KEPT}}" to "Logo"')
    # The submitter has no such file, so only the agent could supply it.
    hidden = kept.rename(kept.with_suffix(".hidden"))
    cluster.json("nodes", "drain", "one", env=admin)
    runs = [cluster.submit(env=admin)] + [
        cluster.submit("tests/hook.yaml", "--var", f"START={scheme}://{kept}", env=admin)
        for scheme in ["file", "view-source:file"]]
    hidden.rename(kept)
    cluster.json("nodes", "drain", "one", "--undo", env=admin)

    project.env |= admin
    passed = [[name for name, outcome in cluster.outcomes(run_id).items() if outcome == "passed"]
              for run_id in runs]
    assert passed == [["hook"], [], []]
    said = "".join(str(cluster.events(run_id)) for run_id in runs)
    assert "looked" in said and "a URL starts with http" in said
    assert "kept-on-the-node" not in said and "aqa_" not in said
