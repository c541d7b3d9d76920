"""10,000 tests, while the leader, a standby, the database and agents are killed, frozen and cut
off. AGENT_QA_SEED chooses another order and other moments."""

import contextlib
import json
import os
import random
import signal
import time

from harness import wait_until
from postgres import Postgres
from replicas import Entry, Replicas

TESTS_PER_FAULT = 770
OUTAGE_S = 5  # Longer than a coordinator waits for its database.


@contextlib.contextmanager
def killed(replica):
    replica.kill()
    yield
    replica.start()


@contextlib.contextmanager
def upgraded(replica):
    replica.stop()
    yield
    replica.start()


@contextlib.contextmanager
def frozen(replica):
    replica.coordinator.popen.send_signal(signal.SIGSTOP)
    yield
    replica.coordinator.popen.send_signal(signal.SIGCONT)


@contextlib.contextmanager
def cut_off(replica):
    with replica.database.severed(), replica.front.severed():
        yield


def cut_from_database(replica):
    return replica.database.severed()


def restart(server, _):
    server.stop()
    server.start()


def crash(server, _):
    server.stop(signal.SIGQUIT)
    server.start()


def freeze(server, _):
    server.signal_all(signal.SIGSTOP)
    time.sleep(OUTAGE_S)
    server.signal_all(signal.SIGCONT)


def partition(_, fleet):
    with contextlib.ExitStack() as outage:
        for replica in fleet.all:
            outage.enter_context(replica.database.severed())
        time.sleep(OUTAGE_S)


FAULTS = [
    *(("leader", fault) for fault in [killed, upgraded, frozen, cut_off, cut_from_database]),
    *(("standby", fault) for fault in [killed, frozen, cut_off]),
    *(("database", fault) for fault in [restart, crash, freeze, partition]),
    ("agents", None),
]


def overlaps(diary):
    """Returns what any attempt did under a lock after another had taken that lock."""
    holders, found = {}, []
    for entry in diary:
        if entry.what == "starts":
            holders[entry.lock] = entry.job, entry.attempt
        elif holders[entry.lock] != (entry.job, entry.attempt):
            found.append(entry)
    return found


def test_an_overlap_would_be_seen():
    diary = [Entry(0, "a", what, job, "1", "lock") for what, job in [
        ("starts", "x"), ("acts", "x"), ("starts", "y"), ("acts", "x"), ("acts", "y")]]
    assert overlaps(diary) == [diary[3]]


class Chaos:
    def __init__(self, fleet, server, chance):
        self.fleet, self.server, self.chance = fleet, server, chance
        self.balancers = [fleet.balancer(), fleet.balancer()]
        self.agents = [fleet.add_idle_agent(f"agent-{index}", 12, via) for index, via in enumerate(
            [None, None, *(balancer.address for balancer in self.balancers)])]

    def submit(self, first_tests):
        """A few tests wait for the locks of the first, and others pass three locks around."""
        chance = self.chance
        rest = [f"@{chance.choice('abc')} 210" if index % 40 == 0 else
                f"@long-{index % 4} 0" if index < 9 else chance.randrange(150)
                for index in range(TESTS_PER_FAULT - len(first_tests))]
        run_id = self.fleet.submit([*first_tests, *rest], chance.choice(self.fleet.all))
        watcher = self.fleet.project.start("runs", "watch", run_id, "--json",
                                           self.fleet.client.option)
        watcher.wait_for("runStarted")
        self.await_starts(run_id, chance.randrange(50, 200))
        return run_id, watcher

    def await_starts(self, run_id, count):
        wait_until(lambda: len(self.fleet.starts(run_id)) >= count, f"{count} tests to start")

    def strike_agents(self, run_id):
        """Each holds a lock, for longer than the coordinator will keep it for them."""
        holders = [entry for entry in self.fleet.starts(run_id) if entry.lock.startswith("long")]
        assert len({entry.agent for entry in holders}) == 4
        self.agents[0].popen.kill()
        self.agents[1].popen.send_signal(signal.SIGSTOP)
        with self.balancers[0].severed():
            wait_until(lambda: sum(entry.lock.startswith("long") and entry.attempt == "2"
                                   for entry in self.fleet.starts(run_id)) >= 3, "locks to pass on")
            self.agents[1].popen.send_signal(signal.SIGCONT)
        self.agents[0] = self.fleet.add_idle_agent("agent-0-again", 12)

    def play(self, victim, fault):
        fleet = self.fleet
        wait_until(lambda: list(fleet.leader().node_states().values()) == ["ready"] * 4
                   and all(replica.get("/storez")[0] == 200 for replica in fleet.all), "calm")
        replica = fleet.leader() if victim == "leader" else self.chance.choice(fleet.standbys())
        long_ms = 34_000 if victim == "agents" else 2000
        run_id, watcher = self.submit([f"@long-{index} {long_ms}" for index in range(4)])
        if victim == "agents":
            self.strike_agents(run_id)
        elif victim == "database":
            fault(self.server, fleet)
        else:
            with fault(replica):
                self.await_starts(run_id, TESTS_PER_FAULT)

        result = watcher.finish()
        events = [json.loads(line) for line in result.stdout.splitlines() if line.startswith("{")]
        assert [event["sequence"] for event in events] == list(range(1, len(events) + 1))
        assert sorted((event["testIndex"], event["verdict"]["outcome"]) for event in events
                      if "verdict" in event) == [(n, "passed") for n in range(TESTS_PER_FAULT)]
        assert result.code == 0
        assert victim == "agents" or len(fleet.starts(run_id)) == TESTS_PER_FAULT
        assert overlaps(fleet.read_diary()) == []


def test_chaos(project):
    chance = random.Random(int(os.environ.get("AGENT_QA_SEED", 24)))
    with Postgres() as server, contextlib.ExitStack() as cables:
        store = server.new_store()
        fleet = Replicas(project, store, cables, 3)
        chaos = Chaos(fleet, server, chance)
        for victim, fault in chance.sample(FAULTS, len(FAULTS)):
            print(time.strftime("%X"), victim, fault and fault.__name__)
            chaos.play(victim, fault)
        assert fleet.client.count("tests WHERE outcome = 1") == len(FAULTS) * TESTS_PER_FAULT >= 1e4
        for replica in fleet.all:
            replica.stop()
