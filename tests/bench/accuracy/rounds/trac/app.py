"""Trac, the issue tracker and wiki by Edgewall Software, under the 3-clause BSD licence.

It runs on SQLite under its own server, with the project that seed.py makes. Trac has no sign-in
form: a journey signs in by requesting /login with HTTP Basic credentials, which sets a cookie.
"""

import base64
import contextlib
import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import outside

REQUIREMENTS = ("Trac==1.6", "Jinja2==3.1.6", "MarkupSafe==3.0.2", "setuptools==80.9.0")
USERS = ("admin", "marta", "owen", "priya")
PASSWORD = b"harbour"


@contextlib.contextmanager
def serve():
    environment = {**os.environ, "PYTHONPATH": str(outside.python_packages(*REQUIREMENTS)),
                   "PYTHONWARNINGS": "ignore", "TZ": "UTC"}
    with tempfile.TemporaryDirectory() as folder:
        project, passwords = Path(folder, "project"), Path(folder, "htpasswd")
        digest = base64.b64encode(hashlib.sha1(PASSWORD).digest()).decode()
        passwords.write_text("".join(f"{user}:{{SHA}}{digest}\n" for user in USERS))
        subprocess.run([sys.executable, Path(__file__).with_name("seed.py"), project],
                       env=environment, check=True, timeout=120)
        port = outside.free_port()
        command = [sys.executable, "-m", "trac.web.standalone", "--single-env",
                   "--hostname=127.0.0.1", f"--port={port}",
                   f"--basic-auth=*,{passwords},Harbour", project]
        with outside.running(command, port, env=environment) as base:
            yield base
