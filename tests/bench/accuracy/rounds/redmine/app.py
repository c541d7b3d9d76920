"""Redmine, the project manager and issue tracker, by Jean-Philippe Lang and others (GPL-2.0+).

Debian's package, run as an instance of its own with an SQLite database in a temporary folder.
"""

import contextlib
import json
import os
import secrets
import tempfile
from pathlib import Path

import outside

REDMINE = Path("/usr/share/redmine")


@contextlib.contextmanager
def serve():
    outside.debian_programs("redmine", "redmine-sqlite", "ruby-webrick")
    with tempfile.TemporaryDirectory() as temporary:
        instance = Path(temporary)
        for name in ("config", "files", "log", "public", "tmp"):
            (instance / name).mkdir()
        (instance / "config/secret_key.txt").write_text(secrets.token_hex(32))
        (instance / "config/database.yml").write_text(json.dumps({"production": {
            "adapter": "sqlite3", "database": str(instance / "redmine.db"), "timeout": 10000}}))
        port = outside.free_port()
        # Debian looks for an instance by its path from the "instances" folder.
        environment = {**os.environ, "RAILS_ENV": "production", "RAILS_SERVE_STATIC_FILES": "1",
                       "REDMINE_INSTANCE": os.path.relpath(instance, REDMINE / "instances")}
        command = ["/usr/bin/ruby", Path(__file__).resolve().with_name("start.rb"), str(port)]
        with outside.running(command, port, cwd=REDMINE, env=environment) as base:
            yield base
