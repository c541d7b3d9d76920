"""A wholesaler's back office, written for this round with Ant Design 5 (Ant Group, MIT licence).

Its data lives in the page, so every load starts afresh.
"""

import contextlib
import shutil
import tempfile
from pathlib import Path

import outside
import web

HERE = Path(__file__).resolve().parent
PACKAGES = ("antd@5.27.4", "@ant-design/icons@5.6.1", "dayjs@1.11.13",
            "react@18.3.1", "react-dom@18.3.1")


@contextlib.contextmanager
def serve():
    built = outside.bundle(HERE / "app.jsx", *PACKAGES)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(built, folder, dirs_exist_ok=True)
        shutil.copy(HERE / "index.html", folder)
        with web.serve(folder) as base:
            yield base
