"""Larkfield, a letting agent's office written for this round on Mantine (by Vitaly Rtishchev, MIT).

It also uses React, react-select, Day.js and Tabler Icons (all MIT). The data lives in the page, so
every load starts afresh.
"""

import contextlib
from pathlib import Path

import outside
import web

HERE = Path(__file__).resolve().parent
PACKAGES = (
    "react@19.1.1", "react-dom@19.1.1", "react-select@5.10.2", "dayjs@1.11.18",
    "@tabler/icons-react@3.35.0",
    *(f"@mantine/{part}@8.3.8"
      for part in ("core", "hooks", "form", "dates", "notifications", "modals")))


@contextlib.contextmanager
def serve():
    index = web.Reply((HERE / "index.html").read_text(encoding="utf-8"))
    with web.serve(outside.bundle(HERE / "app.jsx", *PACKAGES),
                   lambda request: index if request.path == "/" else None) as base:
        yield base
