"""Several coordinators on one database, with real agents and browsers."""

import json
import signal
import threading
import urllib.request

from cluster import add_hook
from harness import wait_until
from replicas import Replica


def test_a_standby_serves_all_but_agents(replicas, gates, project, site):
    leader, [standby] = replicas.leader(), replicas.standbys()
    replicas.client.add_agent("one", via=replicas.balancer().address)
    run = standby.run(gates.test("kept", setup=[add_hook(project, "true")]),
                      "--orphan-timeout", "2s")
    gates.wait_for("kept")
    queued = standby.submit(gates.test("queued"))
    wait_until(lambda: len(standby.json("queue", "list")["runs"]) == 2, "the leader to see it")
    assert json.loads(standby.get("/api/fleet")[1])["nodes"][0]["busy"] == 1
    assert standby.json("nodes", "drain", "one")["nodes"][0]["state"] == "draining"
    assert leader.node_states() == {"one": "draining"}
    assert "no node" in standby.cli("nodes", "drain", "absent").stderr
    cancel = urllib.request.Request(f"{standby.url}/api/runs/{queued}/cancel", method="POST")
    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(cancel, timeout=60).close()
    assert standby.outcomes(queued) == {"queued": "cancelled"}
    assert standby.metric("leader") == 0 and "demand" not in standby.get("/metrics")[1]

    # One that is left alone is cancelled, so by then the first has outlived its own timeout.
    orphan = standby.run(gates.test("orphan"), "--orphan-timeout", "2s")
    orphan.popen.kill()
    assert standby.outcomes(orphan.run_id) == {"orphan": "cancelled"}
    gates.open()
    assert run.finish().code == 0
    standby.json("nodes", "drain", "one", "--undo")
    for address in [replicas.balancer().address, f"{standby.address},{leader.address}"]:
        explained = project.cli("explain", 'Verify "Home" appears', "--url", site.url,
                                "--coordinator", address)
        assert explained.code == 0, explained.output


def test_a_frozen_leader_wakes_as_a_standby_and_an_upgrade_loses_nothing(replicas, gates, project):
    fleet, old, [new] = replicas.client, replicas.leader(), replicas.standbys()
    project.write(".env.secrets.local", "WORD=Through\n")
    agent = fleet.add_agent("one")
    run = fleet.run(gates.test("a", use={"locks": ["account"]}),
                    gates.test("b", 'Verify "{{secret:WORD}}" appears'),
                    gates.test("c", 'Verify "Away" appears'))
    gates.wait_for("a")
    old.coordinator.popen.send_signal(signal.SIGSTOP)
    gates.open("a")
    gates.wait_for("b")
    old.coordinator.popen.send_signal(signal.SIGCONT)
    old.coordinator.wait_for("Cannot write to the store(.|\n)*Writing to the store again")
    assert (old.leads(), new.leads()) == (False, True)

    for replica in new, old:
        replica.stop()
        replica.start()
    gates.open()
    assert run.finish().code == 1, run.output
    assert fleet.outcomes(run.run_id) == {"a": "passed", "b": "passed", "c": "failed"}
    assert gates.arrivals == ["a", "b", "c"]
    assert any(name.endswith(".png") for name in old.json("runs", "download", run.run_id)["files"])
    assert agent.finish(signal.SIGTERM).code == 0


def test_an_agent_gets_past_a_standby_and_a_dead_replica_behind_one_address(replicas):
    leader, [standby] = replicas.leader(), replicas.standbys()
    dead = Replica(replicas.project, leader.store, replicas.cables)
    dead.kill()
    replicas.all = [standby, dead, leader]
    replicas.add_idle_agent("one", 1, replicas.balancer().address)
    assert leader.node_states() == {"one": "ready"}


def test_unlike_replicas_are_refused_and_outdated_ones_stop_writing(replicas, project, store):
    start = ["coordinator", "--listen", "127.0.0.1:0", *store.options()]
    data = replicas.leader().data
    assert "evidence elsewhere" in project.cli(*start, "--data-dir", "own").stderr
    assert "another sealing key" in project.cli(*start, "--data-dir", data, "--key-file=key").stderr
    assert "empty address" in project.cli("nodes", "list", replicas.client.option + ",").stderr

    store.query("UPDATE store_version SET version = version + 1")
    for replica in replicas.all:
        wait_until(lambda: "newer agent-qa" in replica.get("/storez")[1], "it to stand down")
        assert replica.get("/storez")[0] == 503 and replica.cli("runs", "list").code == 0
    assert store.query("SELECT count(*) FROM pg_locks JOIN pg_database ON database = oid "
                       "WHERE locktype = 'advisory' AND datname = current_database()") == "0"


def test_a_huge_run_is_stored_and_ended_in_parts_while_others_go_on(replicas):
    leader = replicas.leader()
    replicas.add_idle_agent("one", 4)
    replicas.submit([5] * 4000, leader)
    huge = replicas.submit([0] * 10_000, leader)
    [stored] = [run for run in leader.json("runs", "list")["runs"] if run["id"] == huge]
    # Rows have the number of the transaction that wrote them.
    first, last = replicas.client.store.query(
        "SELECT min(xmin::text::int), max(xmin::text::int) FROM specs WHERE run = 2").split("|")
    assert replicas.client.count(
        f"attempts WHERE run = 1 AND xmin::text::int > {first} AND xmin::text::int < {last}") > 0
    assert stored["testCount"] == 10_000 and replicas.client.count("staged_runs") == 0
    leader.json("runs", "cancel", huge)
    assert len(leader.verdicts(huge)) == 10_000
    wait_until(lambda: replicas.client.count("summings") == 0, "the run to be added up")
    for rows in "tests WHERE run = 2 AND started = 0", "test_names WHERE last_run = 2":
        assert replicas.client.count(f"(SELECT DISTINCT xmin::text FROM {rows}) AS parts") > 2
    again = leader.project.start("runs", "rerun", huge, "--failed", "--json", leader.option)
    again = again.wait_for(r'"id": ?"(r_\w+)"')[1]
    leader.json("runs", "cancel", again)
    assert len(leader.verdicts(again)) == 10_000


def test_a_cut_off_agent_stops_even_its_teardown_before_its_lock_passes_on(replicas, gates, site):
    fleet = replicas.client
    hook = add_hook(fleet.project, f'''
        [ -n "$(exec 3<>/dev/tcp/{site.url[7:].replace(":", "/")}
                printf 'GET /slow HTTP/1.0\\r\\n\\r\\n' >&3; grep yes <&3)" ] || exit 0
        while exec 3<>/dev/tcp/{site.url[7:].replace(":", "/")}; do
            printf 'GET /tidying HTTP/1.0\\r\\n\\r\\n' >&3; sleep 0.2; done''')
    site.pages["/slow"] = lambda _: "yes" if gates.arrivals.count("a") == 1 else "no"
    passed_on = threading.Event()
    site.pages["/hangs"] = lambda _: str(passed_on.wait(150))
    steps = ['Send a GET request to "/hangs"', 'Send a GET request to "/last"']
    cable = replicas.balancer()
    cut = fleet.add_agent("cut", via=cable.address, slots=2)
    run_id = fleet.submit(gates.test("a", use={"locks": ["account"]}, teardown=[hook]), gates.test(
        "b", use={"locks": ["ledger"], "timeout": {"step": "2m"}}, teardown=steps))
    gates.wait_for("a")
    gates.wait_for("b")
    fleet.add_agent("spare", slots=2)
    with cable.severed():
        wait_until(lambda: len(gates.arrivals) > 2, "a lock to pass on")
        assert cut.output.count("Job ended") == 2
        gates.wait_for("a", times=2)
        gates.wait_for("b", times=2)
    passed_on.set()
    gates.open()
    assert fleet.outcomes(run_id) == {"a": "passed", "b": "passed"}
    asked = [path for path in site.requests if path in ("/gate/a", "/tidying")]
    assert asked[0] == asked[-1] == "/gate/a" and set(asked[1:-1]) == {"/tidying"}
    assert [path for path in site.requests if path in ("/gate/b", "/hangs", "/last")] == [
        "/gate/b", "/hangs", "/gate/b", "/hangs", "/last"]
