"""Whatever dies, every test ends with exactly one verdict."""

import hashlib
import json
import random
import signal
import time

import pytest

from cluster import Cable
from harness import wait_until

pytestmark = pytest.mark.own_browser

PNG_END = b"IEND\xaeB`\x82"


def test_dead_and_frozen_agents_lose_their_jobs_within_ten_seconds(cluster, gates):
    cluster.start()
    agents, runs = {}, {}
    for name, options in [("dead", []), ("frozen", []), ("once", ["--no-requeue"])]:
        agents[name] = cluster.add_agent(name)
        runs[name] = cluster.submit(gates.test(name), *options)
        gates.wait_for(name)
    cluster.add_agent("spare", slots=2)

    struck_ms = time.time() * 1000
    agents["dead"].popen.kill()
    agents["once"].popen.kill()
    agents["frozen"].popen.send_signal(signal.SIGSTOP)
    gates.wait_for("dead", times=2)
    gates.wait_for("frozen", times=2)
    agents["frozen"].popen.send_signal(signal.SIGCONT)
    agents["frozen"].wait_for("its lease was lost")
    gates.open()

    for name in ["dead", "frozen"]:
        assert cluster.outcomes(runs[name]) == {name: "passed"}
        first, second = [e for e in cluster.events(runs[name]) if "attemptStarted" in e]
        assert (first["node"], second["node"]) == (name, "spare")
        assert second["timeMs"] - struck_ms < 10_000
    verdict = cluster.verdicts(runs["once"])["once"]
    assert verdict["outcome"] == "error" and "Interrupted" in verdict["failure"]["message"]
    assert cluster.metric("lost_leases_total") == 3


def test_a_restarted_coordinator_carries_on(cluster, gates, project):
    cluster.start()
    agent = cluster.add_agent("one")
    gates.test("a")
    gates.test("b")
    run = cluster.run()
    gates.wait_for("a")

    cluster.kill()
    gates.open("a")
    agent.wait_for("Job ended")
    assert project.cli("runs", "list").code == 0
    cluster.start()
    assert cluster.store or "another coordinator is using" in project.cli(
        "coordinator", "--listen", "127.0.0.1:0", "--data-dir", cluster.data).stderr
    gates.wait_for("b")
    cluster.stop()
    cluster.start()
    gates.open()

    result = run.finish()
    assert result.code == 0 and "Reconnecting" in result.output, result.output
    assert gates.arrivals == ["a", "b"]
    assert cluster.outcomes(run.run_id) == {"a": "passed", "b": "passed"}
    assert sum("stepFinished" in event for event in cluster.events(run.run_id)) == 4
    assert agent.finish(signal.SIGTERM).code == 0
    cluster.stop()


def test_a_submission_whose_reply_is_lost_is_accepted_once(cluster, project):
    cluster.start()
    project.test("home", 'Verify "Home" appears')
    with Cable(cluster.address) as cable:
        cable.fatal_reply = cluster.url.encode()
        result = project.cli("run", "--no-wait", "--coordinator", cable.address)
        assert result.code == 0 and cable.fatal_reply is None, result.output
    assert [run["id"] for run in cluster.json("runs", "list")["runs"]] == [result.run_id]


def test_sigterm_finishes_what_it_can_and_hands_back_the_rest(cluster, gates):
    cluster.start()
    leaving = cluster.add_agent("leaving", "--grace", "6s", slots=2)
    files = [gates.test(name) for name in ["quick", "slow", "third"]]
    run_id = cluster.submit(*files)
    gates.wait_for("quick")
    gates.wait_for("slow")

    leaving.popen.send_signal(signal.SIGTERM)
    leaving.wait_for("Draining")
    wait_until(lambda: cluster.metric('nodes{state="draining"}') == 1, "the drain to be known")
    gates.open("quick", "third")
    assert leaving.finish().code == 0
    assert cluster.node_states() == {}
    gates.open()
    cluster.add_agent("next")

    assert set(cluster.outcomes(run_id).values()) == {"passed"}
    assert cluster.nodes_tried(run_id) == {
        "quick": ["leaving"], "slow": ["leaving", "next"], "third": ["next"]}
    assert cluster.metric("lost_leases_total") == 0


def test_a_node_that_cannot_start_tests_is_set_aside(cluster, project):
    broken = project.write("broken/chromium-headless-shell", "#!/bin/sh\nexit 1\n")
    broken.chmod(0o755)
    cluster.start()
    cluster.add_agent("broken", env={"PATH": f"{broken.parent}:{project.env['PATH']}"})
    cluster.add_agent("sound")
    for name in "abcde":
        project.test(name, 'Verify "Home" appears')

    assert set(cluster.outcomes(cluster.submit()).values()) == {"passed"}
    assert cluster.node_states() == {"broken": "set_aside", "sound": "ready"}
    assert cluster.json("nodes", "drain", "broken", "--undo")["nodes"][0]["state"] == "ready"


def test_chaos(cluster, project, site):
    chance = random.Random(6)
    names = [f"{first}{second}" for first in "abcd" for second in "abcde"]
    expected = {name: "failed" if name.endswith("e") else "passed" for name in names}
    for name, outcome in expected.items():
        project.test(name, f"Go to {site.url}/?delay={chance.uniform(0.1, 0.8):.2f}",
                     'Verify "Home" appears' if outcome == "passed" else 'Verify "Away" appears')
    cluster.start()
    with Cable(cluster.address) as agent_cable, Cable(cluster.address) as submitter_cable:
        agents = [cluster.add_agent("killed"), cluster.add_agent("frozen"),
                  cluster.add_agent("cut", via=agent_cable.address)]
        run = project.start("run", "--coordinator", submitter_cable.address, "--screenshot-mode",
                            "every-step")

        def restart():
            cluster.kill()
            cluster.start()

        def progress():
            return sum("delay" in path for path in site.requests)

        for fault in [
            restart, agents[0].popen.kill, agent_cable.cut, submitter_cable.cut,
            lambda: agents[1].popen.send_signal(signal.SIGSTOP), lambda: cluster.add_agent("late"),
            agent_cable.reset, lambda: agents[1].popen.send_signal(signal.SIGCONT),
            submitter_cable.reset, lambda: cluster.coordinator.popen.send_signal(signal.SIGSTOP),
        ]:
            seen = progress()
            wait_until(lambda: progress() > seen, "another test to start")
            fault()
        time.sleep(1)
        cluster.coordinator.popen.send_signal(signal.SIGCONT)
        wait_until(lambda: cluster.metric("lost_leases_total") > 0, "a lease to be lost")
        restart()
        result = run.finish()

    assert result.code == 1, result.output
    assert cluster.outcomes(result.run_id) == expected
    folder = project.root / cluster.json("runs", "download", result.run_id)["folder"]
    for index, test in enumerate(json.loads((folder / "report.json").read_text())["tests"], 1):
        assert [step["index"] for step in test["tries"][-1]["steps"]] == [0, 1]
        for step in test["tries"][-1]["steps"]:
            name = f"test-{index}/try-{len(test['tries'])}/step-{step['index'] + 1}.png"
            picture = (folder / name).read_bytes()
            assert picture.endswith(PNG_END)
            assert hashlib.sha256(picture).hexdigest() == step["screenshot"]
    for process in [*agents[1:], cluster.coordinator]:
        assert process.finish(signal.SIGTERM).code == 0
