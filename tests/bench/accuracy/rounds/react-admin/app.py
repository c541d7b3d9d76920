"""A tool hire back office written for this round with react-admin 5, by Marmelab (MIT).

Its data lives in the page (ra-data-fakerest), so every page load starts from the same records.
"""

import contextlib
import shutil
import tempfile
from pathlib import Path

import outside
import web

HERE = Path(__file__).resolve().parent
PACKAGES = (
    "react@18.3.1", "react-dom@18.3.1", "react-is@18.3.1", "react-admin@5.12.3",
    "ra-core@5.12.3", "ra-ui-materialui@5.12.3", "ra-i18n-polyglot@5.12.3",
    "ra-language-english@5.12.3", "ra-data-fakerest@5.12.3", "@mui/material@6.5.0",
    "@mui/icons-material@6.5.0", "@mui/system@6.5.0", "@mui/utils@6.4.9",
    "@emotion/react@11.14.0", "@emotion/styled@11.14.1", "@tanstack/react-query@5.90.2",
    "react-hook-form@7.62.0", "react-router@6.30.1", "react-router-dom@6.30.1",
)


@contextlib.contextmanager
def serve():
    built = outside.bundle(HERE / "app.jsx", *PACKAGES)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(built / "app.js", folder)
        shutil.copy(HERE / "index.html", folder)
        with web.serve(folder) as base:
            yield base
