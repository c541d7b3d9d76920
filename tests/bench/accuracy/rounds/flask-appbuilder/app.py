"""Flask-AppBuilder, by Daniel Vaz Gaspar and contributors, under the 3-clause BSD licence.

It generates every page from the models in museum.py, which keeps its data in SQLite. Journeys
share one server, so none of them reads a record or a count that another one changes.
"""

import contextlib
import os
import sys
import tempfile
from pathlib import Path

import outside

REQUIREMENTS = ("Flask-AppBuilder==5.3.1", "Flask==3.1.3", "Flask-SQLAlchemy==3.1.1",
                "SQLAlchemy==2.0.43", "SQLAlchemy-Utils==0.42.0", "WTForms==3.2.1",
                "marshmallow-sqlalchemy==1.4.2")


@contextlib.contextmanager
def serve():
    environment = {**os.environ, "PYTHONPATH": str(outside.python_packages(*REQUIREMENTS)),
                   "TZ": "UTC"}
    with tempfile.TemporaryDirectory() as folder:
        port = outside.free_port()
        command = [sys.executable, Path(__file__).with_name("museum.py"), folder, str(port)]
        with outside.running(command, port, env=environment, cwd=folder) as base:
            yield base
