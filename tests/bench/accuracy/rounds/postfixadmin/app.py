"""Postfix Admin 3.3.13, the mail accounts manager, by its Development Team, under GPL-2.0-or-later.

It stands in for Kanboard, which Debian 12 does not carry. Debian's package on PHP's own server,
with SQLite. Each of the SITES has its own copy of the same records, so that journeys do not meet.
"""

import contextlib
import os
import shutil
import sqlite3
import subprocess
import tempfile
from pathlib import Path

import outside

SITES = [f"site{number}" for number in range(1, 13)]
CONFIGURATION = """<?php
$site = explode('/', $_SERVER['REQUEST_URI'] ?? '/seed')[1];
function without_welcome_mail($fields) {
    $fields['welcome_mail']['display_in_form'] = $fields['welcome_mail']['default'] = 0;
    return $fields;
}
$CONF = array_merge($CONF, [
    'database_type' => 'sqlite', 'database_name' => dirname(__DIR__) . "/$site.db",
    'encrypt' => 'md5', 'emailcheck_resolve_domain' => 'NO', 'sendmail' => 'NO',
    'fetchmail' => 'NO', 'forgotten_user_password_reset' => false,
    'mailbox_struct_hook' => 'without_welcome_mail', 'password_expiration' => 'NO',
    'quota' => 'YES', 'vacation' => 'YES', 'vacation_domain' => 'autoreply.example',
    'default_aliases' => ['postmaster' => 'admin@harbour.example'], 'show_footer_text' => 'NO',
]);
"""
# Debian's installer would write this file; the values that matter are in CONFIGURATION.
DATABASE_DEFAULTS = "<?php $dbtype = $dbuser = $dbpass = $dbname = '';"


def _install(home):
    files = outside.debian_files("postfixadmin=3.3.13-1+deb12u1")
    code = home / "postfixadmin"
    shutil.copytree(files / "usr/share/postfixadmin", code, symlinks=True)
    for link in ("config.inc.php", "config.local.php", "templates_c"):
        (code / link).unlink()
    (code / "templates_c").mkdir()
    shutil.copy(files / "etc/postfixadmin/config.inc.php", code)
    (code / "config.local.php").write_text(CONFIGURATION)
    (code / "dbconfig.inc.php").write_text(DATABASE_DEFAULTS)
    return code / "public"


def _seed(home, php, public):
    (home / "seed.db").touch()
    subprocess.run([*php, "upgrade.php"], cwd=public, check=True, timeout=120,
                   stdout=subprocess.DEVNULL)
    with contextlib.closing(sqlite3.connect(home / "seed.db")) as database:
        database.executescript(Path(__file__).with_name("seed.sql").read_text())


@contextlib.contextmanager
def serve(alter=None):
    """`alter` is given the folder of its source."""
    outside.debian_programs("php8.2-cli", "php8.2-sqlite3", "php8.2-mbstring")
    with tempfile.TemporaryDirectory() as temporary:
        home = Path(temporary)
        public = _install(home)
        if alter is not None:
            alter(public.parent)
        # Without fsockopen, a stray click can send no mail.
        settings = ["disable_functions=fsockopen", "allow_url_fopen=0", f"open_basedir={home}",
                    f"session.save_path={home}", "display_errors=0", "opcache.enable_cli=1"]
        php = ["php", *(f"-d{setting}" for setting in settings)]
        _seed(home, php, public)
        (home / "www").mkdir()
        for site in SITES:
            shutil.copy(home / "seed.db", home / f"{site}.db")
            (home / "www" / site).symlink_to(public)
        port = outside.free_port()
        with outside.running([*php, "-S", f"127.0.0.1:{port}"], port, cwd=home / "www",
                             env={**os.environ, "PHP_CLI_SERVER_WORKERS": "4"}) as base:
            yield base
