"""Measures the real coordinator, with durability on, against its goals.

    run.py [memory] [throughput] [acceptance] [balance] [failover]

AGENT_QA_BASELINES names other binaries, with spaces between, whose throughput is measured by turns
with ours. TESTS is how many tests that takes, and AGENT_QA_BUILD another build folder.
"""

import contextlib
import json
import os
import random
import re
import resource
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("AGENT_QA_BUILD", ROOT / "build"))
os.environ["AGENT_QA_BINARY"] = str(BUILD / "bin/agent-qa")
sys.path += [str(ROOT / "tests"), str(ROOT / "tests/fixtures")]

from harness import BINARY, Project, wait_until  # noqa: E402
from postgres import Postgres  # noqa: E402
from replicas import Replicas  # noqa: E402

AGENTS = 10_000
DISK = "/var/tmp"  # Not /tmp, which may be memory and make durability free.
verdicts = []


def report(what, figure, goal, met):
    verdicts.append(met)
    print(f"{what:<54}{figure:>12}   {goal:<14}{'met' if met else 'MISSED':<8}"
          f"load {os.getloadavg()[0]:.1f}", flush=True)


def processor_s(pid):
    """With that of its children that have ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


class Coordinator:
    def __init__(self, folder, tls, binary, store):
        self.folder = folder
        self.authority = [folder / "cert.pem"] if tls else []
        if tls:
            subprocess.run(
                "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
                "-subj /CN=bench -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
                .split(), cwd=folder, check=True, capture_output=True)
        self.process = subprocess.Popen(
            [binary, "coordinator", "--listen", "127.0.0.1:0", "--data-dir", "data",
             "--key-file", "seal.key", *(store.options() if store else []),
             *(["--tls-cert", "cert.pem", "--tls-key", "key.pem"] if tls else
               ["--http", "127.0.0.1:0"])],
            cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        words = self.process.stdout.readline().split()
        self.address, self.url = words[2], words[-1]

    def connect(self, agents, slots=1):
        load = subprocess.Popen(
            [BUILD / "bin/fleet-load", self.address, str(agents), str(slots), *self.authority],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        assert load.stdout.readline() == "connected\n"
        return load

    def run(self, durations, agents, slots=1):
        load = self.connect(agents, slots)
        figures = json.loads(load.communicate("".join(f"{ms}\n" for ms in durations))[0])
        if agents:
            assert figures["passed"] == len(durations) == figures["step_events"] / 12
        return figures

    def peak_mb(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6

    def wait_until_alone(self):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        while b"\nagentqa_slots 0\n" not in opener.open(f"{self.url}/metrics").read():
            time.sleep(0.05)


@contextlib.contextmanager
def coordinator(tls=False, binary=BINARY, store=None):
    with tempfile.TemporaryDirectory(dir=DISK) as folder:
        started = Coordinator(Path(folder), tls, binary, store)
        try:
            yield started
        finally:
            started.process.kill()
            started.process.wait()


def memory():
    for tls, goal in [(False, 360), (True, 1200)]:
        with coordinator(tls) as fleet:
            load = fleet.connect(AGENTS)
            before_s = processor_s(fleet.process.pid)
            time.sleep(10)  # Longer than a lease: an agent that was dropped would end the load.
            peak = fleet.peak_mb()
            busy_s = processor_s(fleet.process.pid) - before_s
            load.communicate("")
            assert load.returncode == 0
            report(f"Peak memory with {AGENTS:,} agents{', TLS' if tls else ''}", f"{peak:.0f} MB",
                   f"< {goal} MB", peak < goal)
            print(f"  Their heartbeats take {busy_s / 10:.0%} of a core")


def flood(binary=BINARY, server=None):
    """Returns no-op tests a second, and the microseconds of processor time for each: in the
    coordinator, its database, and the load generator."""
    count, agents = int(os.environ.get("TESTS", 40_000)), 500

    def spent():
        return [processor_s(fleet.process.pid), sum(map(processor_s, server.pids())) if server
                else 0, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])]
    with coordinator(binary=binary, store=server and server.new_store()) as fleet:
        before = spent()
        rate = count / fleet.run([0] * count, agents)["total_s"]
        return rate, *((now - then) / count * 1e6 for now, then in zip(spent(), before))


def throughput():
    with Postgres(parent=DISK) as server:
        sides = {"SQLite": {}, "PostgreSQL": {"server": server}}
        sides |= {path: {"binary": path}
                  for path in os.environ.get("AGENT_QA_BASELINES", "").split()}
        rounds = [{name: flood(**side) for name, side in sides.items()} for _ in range(3)]
    rates = {}
    for name in sides:
        rates[name], *costs = map(statistics.median, zip(*(each[name] for each in rounds)))
        print("{}: {:,.0f} tests a second; processor time for each: {:.0f} µs in the coordinator, "
              "{:.0f} in its database, {:.0f} in the load".format(name, rates[name], *costs))
    rate, share = rates["SQLite"], rates["PostgreSQL"] / rates["SQLite"]
    report("No-op tests a second, on 500 agents (median of 3)", f"{rate:,.0f}", ">= 5,000",
           rate >= 5000)
    report("The same on PostgreSQL, against SQLite", f"{share:.2f}x", ">= 0.5x", share >= 0.5)
    handover("a steady load", 1000, 500)
    handover("half the above", rate / 2, 500)


def handover(name, rate, agents):
    """Every slot is busy, with tests whose durations make `rate` of them end each second."""
    chance = random.Random(1)
    durations = [round(chance.uniform(500, 1500) * agents / rate) for _ in range(int(rate * 8))]
    with coordinator() as fleet:
        p99_ms = fleet.run(durations, agents)["p99_s"] * 1000
    report(f"p99 free slot to next job, {rate:,.0f}/s ({name})", f"{p99_ms:.1f} ms", "< 20 ms",
           p99_ms < 20)


def acceptance():
    def seconds(count):
        with coordinator() as fleet:
            return fleet.run([0] * count, agents=0)["accepted_s"]
    pairs = [(seconds(10_000), seconds(100_000)) for _ in range(3)]
    small, large = map(statistics.median, zip(*pairs))
    report("Accepting 100,000 tests (median of 3)", f"{large:.2f} s", "< 10 s", large < 10)
    report("Its cost per test, against 10,000 tests", f"{large / small / 10:.2f}x", "<= 1.5x",
           large / small / 10 <= 1.5)
    with coordinator() as fleet:
        huge = fleet.connect(0)
        with others_going_on(fleet, "meanwhile", large * 5):
            run_id = json.loads(huge.communicate("@waits 0\n" * 100_000)[0])["run"]
        with others_going_on(fleet, "as that one is cancelled", large * 5):
            subprocess.run([BINARY, "runs", "cancel", run_id, "--coordinator", fleet.address],
                           check=True, stdout=subprocess.DEVNULL)


@contextlib.contextmanager
def others_going_on(fleet, when, seconds):
    """Each slot's jobs are one long chain, so a pause in dispatch is a slow handover."""
    steady = fleet.connect(10)
    steady.stdin.write("20\n" * round(seconds * 500))
    steady.stdin.close()
    time.sleep(1)
    yield
    figures = json.loads(steady.stdout.read())
    steady.wait()
    fleet.wait_until_alone()
    report(f"Longest wait of another run {when}", f"{figures['worst_s'] * 1000:.0f} ms",
           "< 250 ms", figures["worst_s"] < 0.25)


def balance():
    chance = random.Random(1)
    durations = [round(chance.lognormvariate(6, 1)) for _ in range(200)]
    agents, slots = 5, 4
    ideal_s = max(max(durations), sum(durations) / (agents * slots)) / 1000
    with coordinator() as fleet:
        first = fleet.run(durations, agents, slots)["total_s"] / ideal_s
        fleet.wait_until_alone()
        known = fleet.run(durations, agents, slots)["total_s"] / ideal_s
    report(f"Uneven tests against the ideal (first run {first:.2f}x)", f"{known:.3f}x", "<= 1.05x",
           known <= 1.05)


def failover():
    for name, fault in [("killed", signal.SIGKILL), ("frozen", signal.SIGSTOP), ("cut off", None)]:
        with (Postgres(parent=DISK) as server, tempfile.TemporaryDirectory(dir=DISK) as folder,
              contextlib.ExitStack() as undo):
            project = Project(Path(folder, "project"), "http://127.0.0.1")
            undo.callback(project.stop_processes)
            fleet = Replicas(project, server.new_store(), undo, 2)
            leader = fleet.leader()
            fleet.add_idle_agent("one", 4)
            fleet.submit([50] * 2000, leader)
            time.sleep(2)
            struck_ms = time.time() * 1000
            if fault:
                leader.coordinator.popen.send_signal(fault)
            else:
                undo.enter_context(leader.database.severed())
                undo.enter_context(leader.front.severed())
            # What was on its way as the fault struck does not count.
            resumed_ms = wait_until(lambda: next(
                (entry.ms for entry in fleet.read_diary() if entry.ms > struck_ms + 100), None),
                "the next dispatch")
        took_s = (resumed_ms - struck_ms) / 1000
        report(f"To the next dispatch, when the leader is {name}", f"{took_s:.1f} s", "< 10 s",
               took_s < 10)


def main():
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if most < AGENTS + 100:
        sys.exit(f"This needs {AGENTS + 100} open files. Raise `ulimit -Hn`.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    os.environ["GRPC_VERBOSITY"] = "NONE"
    print(f"{os.cpu_count()} cores, shared by the coordinator and the load generator")
    for scenario in [memory, throughput, acceptance, balance, failover]:
        if scenario.__name__ in sys.argv or len(sys.argv) == 1:
            scenario()
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
