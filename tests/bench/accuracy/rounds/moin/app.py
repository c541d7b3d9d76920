"""MoinMoin 2, the wiki by the MoinMoin project, under GPL-2.0-or-later.

It runs under Flask's own server, with the community garden's handbook that wiki.py makes.
Journeys that change something each have pages, or a member, of their own.
"""

import contextlib
import os
import sys
import tempfile
from pathlib import Path

import outside

REQUIREMENTS = ("moin==2.0.0b5",)


@contextlib.contextmanager
def serve():
    environment = {**os.environ, "PYTHONPATH": str(outside.python_packages(*REQUIREMENTS)),
                   "PYTHONWARNINGS": "ignore", "TZ": "UTC"}
    with tempfile.TemporaryDirectory(prefix="moin-") as folder:
        port = outside.free_port()
        command = [sys.executable, Path(__file__).resolve().with_name("wiki.py"), str(port)]
        with outside.running(command, port, env=environment, cwd=folder) as base:
            yield base
