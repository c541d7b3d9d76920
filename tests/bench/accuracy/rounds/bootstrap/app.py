"""A shop and its back office, written for this round with Bootstrap (The Bootstrap Authors, MIT).

It also uses Bootstrap Icons, flatpickr and DataTables (all MIT) and Tom Select (Apache-2.0).
The data lives in the page, so each load starts afresh.
"""

import contextlib
import shutil
import tempfile
from pathlib import Path

import outside
import web

HERE = Path(__file__).resolve().parent
PACKAGES = ("bootstrap@5.3.8", "@popperjs/core@2.11.8", "bootstrap-icons@1.13.1",
            "tom-select@2.4.3", "flatpickr@4.6.13", "datatables.net@2.3.4",
            "datatables.net-bs5@2.3.4", "jquery@3.7.1")


@contextlib.contextmanager
def serve():
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(outside.bundle(HERE / "app.js", *PACKAGES), folder, dirs_exist_ok=True)
        shutil.copy(HERE / "index.html", folder)
        with web.serve(folder) as base:
            yield base
