"""A training centre's office, written for this round with Vuetify, by John Leider and team, MIT.

Its data lives in the page, so every load starts afresh.
"""

import contextlib
import shutil
import tempfile
from pathlib import Path

import outside
import web

HERE = Path(__file__).parent
PACKAGES = ("vuetify@4.4.0", "vue@3.5.48", "vue-router@4.5.1", "@mdi/font@7.4.47",
            "@fontsource/roboto@5.2.6")


@contextlib.contextmanager
def serve():
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(outside.bundle(HERE / "app.js", *PACKAGES), folder, dirs_exist_ok=True)
        shutil.copy(HERE / "index.html", folder)
        with web.serve(folder) as base:
            yield base
