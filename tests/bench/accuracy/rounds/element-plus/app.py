"""An equipment hire desk written for this round with Vue and Element Plus, by their teams, MIT.

Its data lives in the page, so every load starts afresh.
"""

import contextlib
import shutil
import tempfile
from pathlib import Path

import outside
import web

HERE = Path(__file__).parent
PACKAGES = ("vue@3.5.48", "element-plus@2.14.9", "@element-plus/icons-vue@2.3.2")


@contextlib.contextmanager
def serve():
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(outside.bundle(HERE / "app.js", *PACKAGES), folder, dirs_exist_ok=True)
        shutil.copy(HERE / "index.html", folder)
        with web.serve(folder) as base:
            yield base
