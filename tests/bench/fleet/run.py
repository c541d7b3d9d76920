"""Measures the real coordinator, with durability on, against its goals.

    run.py [memory] [throughput] [acceptance] [balance]
"""

import contextlib
import json
import os
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

BUILD = Path(__file__).resolve().parents[3] / "build"
AGENTS = 5000
verdicts = []


def report(what, figure, goal, met):
    verdicts.append(met)
    print(f"{what:<54}{figure:>12}   {goal:<14}{'met' if met else 'MISSED':<8}"
          f"load {os.getloadavg()[0]:.1f}", flush=True)


class Coordinator:
    def __init__(self, folder, tls):
        self.authority = [folder / "cert.pem"] if tls else []
        if tls:
            subprocess.run(
                "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
                "-subj /CN=bench -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
                .split(), cwd=folder, check=True, capture_output=True)
        self.process = subprocess.Popen(
            [BUILD / "bin/agent-qa", "coordinator", "--listen", "127.0.0.1:0", "--data-dir", "data",
             "--key-file", "seal.key",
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
def coordinator(tls=False):
    # Not /tmp, which may be memory and make durability free.
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        started = Coordinator(Path(folder), tls)
        try:
            yield started
        finally:
            started.process.kill()
            started.process.wait()


def memory():
    for tls, goal in [(False, 300), (True, 800)]:
        with coordinator(tls) as fleet:
            load = fleet.connect(AGENTS)
            time.sleep(10)  # Longer than a lease: an agent that was dropped would end the load.
            peak = fleet.peak_mb()
            load.communicate("")
            assert load.returncode == 0
            report(f"Peak memory with {AGENTS:,} agents{', TLS' if tls else ''}", f"{peak:.0f} MB",
                   f"< {goal} MB", peak < goal)


def throughput():
    count, agents = 40_000, 500
    with coordinator() as fleet:
        rate = count / fleet.run([0] * count, agents)["total_s"]
        report(f"No-op tests a second ({count:,} on {agents} agents)", f"{rate:,.0f}", ">= 2,000",
               rate >= 2000)
    handover("half the goal", 1000, agents)
    handover("half the above", rate / 2, agents)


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


def main():
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if most < AGENTS + 100:
        sys.exit(f"This needs {AGENTS + 100} open files. Raise `ulimit -Hn`.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    os.environ["GRPC_VERBOSITY"] = "NONE"
    print(f"{os.cpu_count()} cores, shared by the coordinator and the load generator")
    for scenario in [memory, throughput, acceptance, balance]:
        if scenario.__name__ in sys.argv or len(sys.argv) == 1:
            scenario()
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
