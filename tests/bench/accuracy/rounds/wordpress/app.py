"""WordPress, the publishing system, by the WordPress contributors, under the GPL 2 or later.

Debian's package with the Twenty Twenty-One theme, on a private MariaDB that has only a socket.
"""

import contextlib
import getpass
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import outside

HERE = Path(__file__).parent
CONFIG = """<?php
define('DB_NAME', 'wordpress');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:{socket}');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '{url}');
define('WP_SITEURL', '{url}');
define('WP_DEFAULT_THEME', 'twentytwentyone');
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
define('DISALLOW_FILE_MODS', true);
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
"""


def _listens(path):
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(path)) == 0


@contextlib.contextmanager
def _database(folder):
    """Yields the socket of a server that holds an empty database."""
    path = folder / "mariadb.sock"
    options = ["--no-defaults", f"--datadir={folder}/data", f"--user={getpass.getuser()}",
               "--innodb-log-file-size=8M", "--innodb-flush-log-at-trx-commit=0"]
    subprocess.run(["mariadb-install-db", *options, "--auth-root-authentication-method=normal",
                    "--skip-test-db", "--skip-name-resolve"],
                   check=True, timeout=120, stdout=subprocess.DEVNULL)
    (folder / "data/wordpress").mkdir()
    with subprocess.Popen(["/usr/sbin/mariadbd", *options, "--skip-networking", f"--socket={path}"],
                          stderr=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + 60
            while not _listens(path):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise subprocess.SubprocessError("MariaDB did not start.")
                time.sleep(0.2)
            yield path
        finally:
            server.kill()


@contextlib.contextmanager
def serve():
    outside.debian_programs("mariadb-server-core", "mariadb-client-core", "php-mysql")
    files = outside.debian_files("wordpress", "wordpress-theme-twentytwentyone", "libjs-underscore")
    with tempfile.TemporaryDirectory() as name, _database(Path(name)) as database:
        # All of usr/share is copied, since WordPress links to its neighbours there.
        site = shutil.copytree(files / "usr/share", Path(name, "share"), symlinks=True)
        site /= "wordpress"
        port = outside.free_port()
        (site / "wp-config.php").write_text(
            CONFIG.format(socket=database, url=f"http://127.0.0.1:{port}"))
        (site / "wp-content/mu-plugins").mkdir()
        shutil.copy(HERE / "offline.php", site / "wp-content/mu-plugins")
        subprocess.run(["php", HERE / "seed.php"], cwd=site, check=True, timeout=120)
        with outside.running(["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}"], port,
                             cwd=site, env={**os.environ, "PHP_CLI_SERVER_WORKERS": "4"}) as base:
            yield base
