"""An equipment hire desk, written for this round with MUI's components (by MUI, MIT licence).

Its data lives in the page, so every load starts afresh.
"""

import contextlib
from pathlib import Path

import outside
import web

HERE = Path(__file__).resolve().parent
PACKAGES = ("react@19.1.1", "react-dom@19.1.1", "@emotion/react@11.14.0", "@emotion/styled@11.14.1",
            "@mui/material@7.3.2", "@mui/system@7.3.2", "@mui/icons-material@7.3.2",
            "@mui/x-data-grid@8.11.3", "@mui/x-date-pickers@8.11.3", "@mui/x-tree-view@8.11.3",
            "dayjs@1.11.18")


@contextlib.contextmanager
def serve():
    folder = outside.bundle(HERE / "app.jsx", *PACKAGES)
    index = web.Reply((HERE / "index.html").read_text())
    with web.serve(folder, lambda request: None if request.path == "/app.js" else index) as base:
        yield base
