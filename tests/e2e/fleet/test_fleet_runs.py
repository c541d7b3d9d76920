"""Queueing, cancelling and repeating runs."""

import signal

from cluster import add_hook
from harness import wait_until


def test_labels_priorities_groups_and_the_queue(cluster, gates, project):
    pools = ["--pool=plain=9", "--pool=gpu=9", "--pool-label=gpu:gpu=yes"]
    cluster.start(*pools)
    low = cluster.submit(gates.test("low"))
    older = cluster.submit(gates.test("older"), "--concurrency-group", "main")
    newer = cluster.submit(gates.test("newer"), "--concurrency-group", "main", "--priority", "5")
    stranded = cluster.run(gates.test("gpu"), "--require", "gpu=yes", "--queue-timeout", "3s")

    assert cluster.outcomes(older) == {"older": "cancelled"}
    assert any(newer in event.get("notice", {}).get("text", "") for event in cluster.events(older))
    queue = cluster.json("queue", "list")["runs"]
    assert [run["runId"] for run in queue][:2] == [newer, low]
    assert queue[0]["reason"].startswith("Waiting for an agent")
    waiting = cluster.submit("tests/gpu.yaml", "tests/low.yaml", "--require", "pool=gpu")
    assert cluster.metric('pool_demand_slots{pool="plain"}') == 2
    assert cluster.metric('pool_demand_slots{pool="gpu"}') in (2, 3)  # The stranded may have ended.
    cluster.json("runs", "cancel", waiting)

    gates.open()
    agent = cluster.add_agent("plain", "--label", "gpu=no")
    result = stranded.finish()
    assert result.code == 2
    assert "label:gpu=yes." in result.output and "--queue-timeout" in result.output
    assert cluster.outcomes(low) == {"low": "passed"}
    assert gates.arrivals == ["newer", "low"]

    assert cluster.json("nodes", "drain", "plain")["nodes"][0]["state"] == "draining"
    cluster.kill()
    cluster.start()
    wait_until(lambda: cluster.node_states() == {"plain": "draining"}, "the agent to return")
    assert agent.finish(signal.SIGTERM).code == 0
    cluster.add_agent("plain", "--label", "gpu=no")
    assert cluster.node_states() == {"plain": "draining"}
    labelled = cluster.submit(project.root / "tests/gpu.yaml", "--require", "gpu=no")
    assert cluster.metric("queued_jobs") == cluster.metric("demand_slots") == 1
    cluster.json("nodes", "drain", "plain", "--undo")
    assert cluster.nodes_tried(labelled) == {"gpu": ["plain"]}
    assert "no node" in cluster.cli("nodes", "drain", "absent").stderr


def test_a_run_is_cancelled_by_ctrl_c_by_command_or_when_its_submitter_vanishes(cluster, gates):
    cluster.start()
    cluster.add_agent("one", slots=3)
    hook = add_hook(cluster.project, "echo tidied")
    interrupted = cluster.run(
        gates.test("running", teardown=[hook]), gates.test("waiting"), "--workers", "1")
    orphaned = cluster.run(gates.test("orphaned"), "--orphan-timeout", "2s")
    unattended = cluster.submit(gates.test("unattended"), "--orphan-timeout", "2s")
    for name in ["running", "orphaned", "unattended"]:
        gates.wait_for(name)

    orphaned.popen.kill()
    assert interrupted.finish(signal.SIGINT).code == 130
    assert cluster.outcomes(interrupted.run_id) == {"running": "cancelled", "waiting": "cancelled"}
    hooks = [e["hookFinished"] for e in cluster.events(interrupted.run_id) if "hookFinished" in e]
    assert [hook["standardOutput"].strip() for hook in hooks] == ["tidied"]
    assert cluster.outcomes(orphaned.run_id) == {"orphaned": "cancelled"}
    assert "submitter has been gone for 2" in cluster.cli("runs", "watch", orphaned.run_id).stdout

    onlooker = cluster.project.start("runs", "watch", unattended, cluster.option, "--json")
    onlooker.wait_for("stepStarted")
    assert onlooker.finish(signal.SIGINT).code == 130
    assert [run["runId"] for run in cluster.json("queue", "list")["runs"]] == [unattended]
    cluster.json("runs", "cancel", unattended)
    assert cluster.outcomes(unattended) == {"unattended": "cancelled"}
    assert cluster.metric("running_jobs") == 0


def test_locks_and_sessions_hold_across_runs_and_a_restart(cluster, gates, project, site):
    project.configure(registry={"targets": {
        "scarce": {"platform": "web", "url": site.url, "maxSessions": 1}}})
    cluster.start()
    cluster.add_agent("one", slots=4)
    locked, scarce = {"use": {"locks": ["account"]}}, {"target": "scarce"}
    runs = [cluster.submit(gates.test(name, **keys))
            for name, keys in zip("abcd", [locked, scarce, locked, scarce])]
    gates.wait_for("a")
    gates.wait_for("b")
    cluster.kill()
    cluster.start()
    wait_until(lambda: cluster.node_states() == {"one": "ready"}, "the agent to return")

    reasons = {run["runId"]: run["reason"] for run in cluster.json("queue", "list")["runs"]}
    assert [reasons[run_id] for run_id in runs] == [
        "", "", "Waiting for a lock.", "Waiting for a session (maxSessions)."]
    gates.open()
    assert [cluster.outcomes(run_id) for run_id in runs] == [{name: "passed"} for name in "abcd"]


def test_rerun_carries_earlier_passes(project, site):
    site.pages["/steady"] = site.pages["/mended"] = "<h1>Up</h1>"
    project.test("steady", f"Go to {site.url}/steady", 'Verify "Up" appears')
    project.test("mended", f"Go to {site.url}/mended", 'Verify "Mended" appears')
    first = project.cli("run")
    assert first.code == 1

    site.pages["/mended"] = "<h1>Mended</h1>"
    second = project.cli("runs", "rerun", first.run_id, "--failed")
    assert second.code == 0, second.output
    assert site.requests.count("/steady") == 1
    report = project.report(second.run_id)
    tests = {test["result"]["info"]["name"]: test for test in report["tests"]}
    assert tests["steady"]["result"]["outcome"] == "passed"
    assert tests["mended"]["result"]["outcome"] == "passed"
    assert [try_["result"]["outcome"] for try_ in tests["mended"]["tries"]] == ["passed"]
    assert f"steady (carried over from {first.run_id})" in second.stdout
    assert "1 of 2 passed, 1 carried over" in second.stdout

    assert project.cli("runs", "rerun", first.run_id).code == 0
    assert site.requests.count("/steady") == 2


def test_the_longest_test_starts_first_unless_one_changed_or_failed(cluster, project, site):
    cluster.start()
    cluster.add_agent("one")
    project.test("brief", 'Verify "Home" appears')
    project.test("long", f"Go to {site.url}/?delay=1.5")
    cluster.events(cluster.submit(project.test("warm", 'Verify "Home" appears')))
    assert list(cluster.nodes_tried(cluster.submit("tests/brief.yaml", "tests/long.yaml"))) == [
        "brief", "long"]
    assert list(cluster.nodes_tried(cluster.submit("tests/brief.yaml", "tests/long.yaml"))) == [
        "long", "brief"]
    project.test("brief", 'Verify "Away" appears')
    for _ in "changed", "failed":
        assert list(cluster.nodes_tried(cluster.submit("tests/long.yaml", "tests/brief.yaml"))) == [
            "brief", "long"]


def test_bad_options_are_named(project):
    project.test("any", 'Verify "Home" appears')
    nowhere = "--coordinator=unix:absent"
    for arguments, complaint in [
        (["run", "--no-wait"], "--no-wait needs a fleet"),
        (["run", nowhere, "--require", "gpu"], "write K=V"),
        (["run", nowhere, "--queue-timeout", "30"], "needs a unit"),
        (["queue", "list"], "name the coordinator"),
        (["nodes", "list", "--coordinator=https://localhost:1"], "not a URL"),
        (["nodes", "list", nowhere, "--tls-ca", "tests/any.yaml"], "not a certificate"),
        (["coordinator", "--max-size", "lots"], "takes a size"),
        (["coordinator", "--listen", "3472"], "takes HOST:PORT"),
        (["coordinator", "--data-dir", "d", "--key-file", "d/key"], "outside"),
        (["tokens", "create", "x", "--role", "root", "--data-dir", "d"], "--role must be"),
    ]:
        result = project.cli(*arguments)
        assert result.code == 2 and complaint in result.stderr, (arguments, result.output)
