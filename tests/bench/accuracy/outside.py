"""Installs the benchmark's outside material into build/outside. Run it, or let run.py do so."""

import contextlib
import fcntl
import hashlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[3]
sys.path.append(str(REPOSITORY / "tests" / "fixtures"))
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


def _installed(kind, names, install):
    """Returns a folder that `install` has filled, once, for these names."""
    folder = FOLDER / f"{kind}-{hashlib.sha256(' '.join(names).encode()).hexdigest()[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / ".done").exists():
            install(folder)
            (folder / ".done").touch()
    return folder


def python_packages(*requirements):
    """Returns a folder for PYTHONPATH."""
    return _installed("pip", requirements, lambda folder: _run(
        [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--target", folder,
         *requirements], folder))


def node_modules(*packages):
    """Returns the node_modules folder that holds them, given as name@version."""
    return _installed("npm", packages, lambda folder: _run(
        ["npm", "install", "--loglevel=error", "--ignore-scripts", "--no-audit", "--no-fund",
         "--legacy-peer-deps", "--prefix", folder, *packages], folder)) / "node_modules"


def debian_files(*packages):
    """Returns a folder in which exactly these packages are unpacked."""
    def unpack(folder):
        _run(["apt-get", "-qq", "-o", "APT::Sandbox::User=root", "download", *packages], folder)
        for archive in folder.glob("*.deb"):
            _run(["dpkg-deb", "-x", archive, folder], folder)
            archive.unlink()
    return _installed("deb", packages, unpack)


def debian_programs(*packages):
    """Installs them on the machine, for what cannot run from an unpacked folder."""
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if subprocess.run(["dpkg", "-s", *packages], capture_output=True).returncode != 0:
        _run([*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o",
              "DPkg::Lock::Timeout=600", "install", "--no-install-recommends", *packages], "/")


def bundle(entry, *packages):
    """Returns a folder with app.js, and any app.css, built from `entry` and those npm packages."""
    modules = node_modules("esbuild@0.25.10", *packages)
    folder = FOLDER / f"bundle-{entry.parent.name}"
    subprocess.run([modules / ".bin/esbuild", entry, "--bundle", "--minify", "--jsx=automatic",
                    "--log-level=error", f"--outfile={folder}/app.js",
                    '--define:process.env.NODE_ENV="production"',
                    *(f"--loader:.{kind}=dataurl" for kind in
                      ("woff", "woff2", "ttf", "eot", "svg", "png", "gif"))],
                   env={**os.environ, "NODE_PATH": str(modules)}, check=True, timeout=300)
    return folder


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextlib.contextmanager
def running(command, port, **options):
    """Runs a server until the block ends. The block begins once it listens on that port."""
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options}
    with subprocess.Popen(command, start_new_session=True, **options) as server:
        try:
            deadline = time.monotonic() + 180
            while not _listens(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise subprocess.SubprocessError(f"{command} did not start.")
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/"
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _downloads():
    FOLDER.mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryDirectory(dir=FOLDER)


def _run(command, folder):
    subprocess.run(command, cwd=folder, check=True, timeout=900, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    miniwob()
    dokuwiki.install()
    for package in NPM_VERSIONS:
        npm_package(package)
