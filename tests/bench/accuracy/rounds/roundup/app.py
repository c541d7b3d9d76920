"""Roundup 2.5.0, the issue tracker by Richard Jones and the Roundup team, under the MIT licence.

Parts of it are under the Zope Public and Python Software Foundation licences. Its classic template
runs on SQLite under its own server. Each of the SITES has its own copy of the tracker that seed.py
makes, so that journeys do not meet. Mail goes to a file.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import outside

SITES = [f"site{number}" for number in range(1, 13)]


@contextlib.contextmanager
def serve():
    packages = outside.python_packages("roundup==2.5.0")
    environment = {**os.environ, "PYTHONPATH": str(packages), "PYTHONWARNINGS": "ignore",
                   "TZ": "UTC"}
    with tempfile.TemporaryDirectory(prefix="roundup-") as folder:
        port = outside.free_port()
        subprocess.run([sys.executable, Path(__file__).with_name("seed.py"),
                        packages / "share/roundup/templates/classic",
                        f"http://127.0.0.1:{port}/", *SITES],
                       cwd=folder, env=environment, check=True, timeout=120)
        command = [sys.executable, "-m", "roundup.scripts.roundup_server", "-n", "127.0.0.1",
                   "-p", str(port), *(f"{site}={Path(folder, site)}" for site in SITES)]
        if os.geteuid() == 0:
            # Roundup does not serve as root.
            subprocess.run(["chown", "-R", "nobody", folder], check=True)
            command[3:3] = ["-u", "nobody"]
        with outside.running(command, port, cwd=folder, env=environment) as base:
            yield base
