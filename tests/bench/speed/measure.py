"""Times a whole process, and takes stock of it and its descendants."""

import contextlib
import ctypes
import os
import re
import resource
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36
DEADLINE_SECONDS = 3600


@dataclass
class Member:
    pid: int
    parent: int
    is_browser: bool
    megabytes: float
    peak_megabytes: float
    descriptors: int


def adopt_orphans():
    """A killed browser's processes then end as our children, so their CPU time is counted."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _children():
    return {int(pid) for path in Path("/proc/self").glob("task/*/children")
            for pid in path.read_text().split()}


@contextlib.contextmanager
def cpu_seconds():
    """Yields a list, which gets the CPU time of the block's processes once all have ended."""
    def so_far():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    servers, before, result = _children(), so_far(), []
    yield result
    deadline = time.monotonic() + 60
    while left := _children() - servers:
        if time.monotonic() > deadline:
            raise RuntimeError("A process was left running.")
        if not any(os.waitpid(pid, os.WNOHANG)[0] for pid in left):
            time.sleep(0.01)
    result.append(so_far() - before)


def family(pid, is_browser=False):
    """The process and its descendants, as Members."""
    folder = Path(f"/proc/{pid}")
    try:
        status = dict(line.split(":", 1) for line in (folder / "status").read_text().splitlines())
        is_browser |= b"--remote-debugging-pipe" in (folder / "cmdline").read_bytes()
        sizes = [int(status[key].split()[0]) / 1024 for key in ("VmRSS", "VmHWM")]
        descriptors = len(os.listdir(folder / "fd"))
        member = Member(pid, int(status["PPid"]), is_browser, *sizes, descriptors)
        children = " ".join(path.read_text() for path in folder.glob("task/*/children")).split()
    except (OSError, KeyError):
        return []
    return [member, *(each for child in children for each in family(int(child), is_browser))]


def run(command, folder, watch=None, failures=0):
    """Returns the seconds that it took. `watch` is called with its pid ten times a second."""
    log = folder / "output.txt"
    started = time.monotonic()
    with log.open("w") as output, subprocess.Popen(
            ["timeout", str(DEADLINE_SECONDS), *map(str, command)], cwd=folder, stdout=output,
            stderr=output, stdin=subprocess.DEVNULL) as process:
        while watch and process.poll() is None:
            watch(process.pid)
            time.sleep(0.1)
    seconds = time.monotonic() - started
    failed = re.findall(r"(\d+) failed", log.read_text()) or [0]
    if process.returncode != min(failures, 1) or int(failed[-1]) != failures:
        raise RuntimeError(f"{command} gave {process.returncode}:\n{log.read_text()[-3000:]}")
    return seconds
