"""Wagtail, the content management system by Torchbox and contributors (BSD 3-Clause licence).

Its admin, for the small site of a made-up museum that is defined in museum/.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import outside

REQUIREMENTS = ("wagtail==7.0.3", "Django==5.2.7")


@contextlib.contextmanager
def serve():
    packages = outside.python_packages(*REQUIREMENTS)
    with tempfile.TemporaryDirectory() as folder:
        env = {**os.environ, "PYTHONPATH": f"{packages}{os.pathsep}{Path(__file__).parent}",
               "DJANGO_SETTINGS_MODULE": "museum.settings", "MUSEUM_DATA": folder}
        django, port = [sys.executable, "-m", "django"], outside.free_port()
        Path(folder, "generated").mkdir()
        Path(folder, "generated", "__init__.py").touch()
        for command in (["makemigrations", "museum", "--skip-checks"], ["migrate", "--skip-checks"],
                        ["shell", "-c", f"from museum import seed; seed.fill({port})"]):
            subprocess.run([*django, *command], env=env, cwd=folder, check=True, timeout=300,
                           stdout=subprocess.DEVNULL)
        with outside.running([*django, "runserver", "--noreload", "--insecure", "--skip-checks",
                              f"127.0.0.1:{port}"], port, env=env, cwd=folder) as base:
            yield base
