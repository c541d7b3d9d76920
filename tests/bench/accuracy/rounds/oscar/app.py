"""Oscar 4.0, the shop by Tangent Communications and contributors (BSD 3-Clause licence).

Its storefront and its own dashboard, on SQLite, for a made-up shop that is defined in shop/.
Each browser session has its own copy of the same records, so that journeys do not meet.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import outside

REQUIREMENTS = ("django-oscar==4.0", "Django==5.2.7", "sorl-thumbnail==12.11.0",
                "django-treebeard==4.7.1", "django-haystack==3.3.0", "Whoosh==2.7.4")


@contextlib.contextmanager
def serve():
    packages = outside.python_packages(*REQUIREMENTS)
    with tempfile.TemporaryDirectory() as folder:
        env = {**os.environ, "PYTHONPATH": f"{packages}{os.pathsep}{Path(__file__).parent}",
               "DJANGO_SETTINGS_MODULE": "shop.settings", "SHOP_DATA": folder}
        django, port = [sys.executable, "-m", "django"], outside.free_port()
        subprocess.run([*django, "shell", "-c", "from shop import seed; seed.fill()"], env=env,
                       cwd=folder, check=True, timeout=300, stdout=subprocess.DEVNULL)
        with outside.running([*django, "runserver", "--noreload", "--insecure", "--skip-checks",
                              f"127.0.0.1:{port}"], port, env=env, cwd=folder) as base:
            yield base
