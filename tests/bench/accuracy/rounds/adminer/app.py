"""Adminer 4.8.1, the database manager, by Jakub Vrana, under Apache-2.0 or GPL-2.0.

Debian's package on PHP's own server, with SQLite. Each of the DATABASES is a copy of the same
garden nursery's records, so that journeys do not meet.
"""

import contextlib
import os
import shutil
import sqlite3
import tempfile
from pathlib import Path

import outside

DATABASES = ["nursery.db", *(f"nursery{number}.db" for number in range(2, 16))]
# Adminer's own plugins: one gives SQLite a password, the other stops the check for updates.
INDEX = """<?php
function adminer_object() {
    foreach (['plugin', 'login-password-less', 'version-noverify'] as $name) {
        include_once "../adminer/plugins/$name.php";
    }
    return new AdminerPlugin([
        new AdminerLoginPasswordLess(password_hash('potting-shed', PASSWORD_BCRYPT, ['cost' => 4])),
        new AdminerVersionNoverify(),
    ]);
}
include '../adminer/adminer.php';
"""


@contextlib.contextmanager
def serve():
    outside.debian_programs("php8.2-cli", "php8.2-sqlite3")
    files = outside.debian_files("adminer=4.8.1-1")
    with tempfile.TemporaryDirectory() as temporary:
        home = Path(temporary)
        shutil.copytree(files / "usr/share/adminer", home / "adminer")
        site = home / "site"
        site.mkdir()
        (site / "index.php").write_text(INDEX)
        with contextlib.closing(sqlite3.connect(home / "seed.db")) as database:
            database.execute("PRAGMA synchronous = OFF")
            database.executescript(Path(__file__).with_name("seed.sql").read_text())
        for name in DATABASES:
            shutil.copy(home / "seed.db", site / name)
        port = outside.free_port()
        # With no driver but SQLite's, a stray login can reach no other server or file.
        settings = ["extension=sqlite3", "allow_url_fopen=0", f"open_basedir={home}",
                    f"sys_temp_dir={home}", f"session.save_path={home}", "display_errors=0"]
        php = ["php", "-n", *(f"-d{setting}" for setting in settings), "-S", f"127.0.0.1:{port}"]
        with outside.running(php, port, cwd=site,
                             env={**os.environ, "PHP_CLI_SERVER_WORKERS": "4"}) as base:
            yield base
