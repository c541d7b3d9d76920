"""Installs the benchmark's outside material into build/outside. Run it, or let run.py do so."""

import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[3]
sys.path.insert(0, str(REPOSITORY / "tests" / "fixtures"))
import dokuwiki  # noqa: E402

FOLDER = REPOSITORY / "build" / "outside"
MINIWOB_VERSION = "1.1.0"
NPM_VERSIONS = {"tiddlywiki": "5.4.1", "swagger-ui-dist": "5.36.0", "govuk-frontend": "6.6.0"}


def npm_package(name):
    """Returns the package's folder, fetching it first if need be. No install script runs."""
    folder = FOLDER / f"packed-{name}-{NPM_VERSIONS[name]}"
    if not folder.exists():
        with _downloads() as downloads:
            _run(["npm", "pack", "--loglevel=error", f"{name}@{NPM_VERSIONS[name]}"], downloads)
            _run(["tar", "-xf", next(Path(downloads).glob("*.tgz"))], downloads)
            Path(downloads, "package").rename(folder)
    return folder


def miniwob():
    """Returns the folder of MiniWoB++'s pages, fetching it first if need be."""
    folder = FOLDER / f"miniwob-{MINIWOB_VERSION}"
    if not folder.exists():
        with _downloads() as downloads:
            _run([sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:",
                  f"miniwob=={MINIWOB_VERSION}"], downloads)
            with zipfile.ZipFile(next(Path(downloads).glob("*.whl"))) as wheel:
                wheel.extractall(downloads)
            Path(downloads, "miniwob", "html").rename(folder)
    return folder


def _downloads():
    FOLDER.mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryDirectory(dir=FOLDER)


def _run(command, folder):
    subprocess.run(command, cwd=folder, check=True, timeout=300, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    miniwob()
    dokuwiki.install()
    for package in NPM_VERSIONS:
        npm_package(package)
