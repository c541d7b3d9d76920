"""Roundcube webmail 1.6, by the Roundcube Dev Team, GPL-3.0-or-later.

Debian's package with SQLite, on PHP's own server, over a private Dovecot. Each of the ACCOUNTS
has its own copy of the same mail and contacts, so that journeys do not meet. No mail is sent.
"""

import contextlib
import grp
import os
import pwd
import shutil
import socket
import sqlite3
import tempfile
from datetime import datetime, timezone
from email.message import EmailMessage
from pathlib import Path

import outside

PACKAGES = """
    roundcube-core dovecot-imapd libjs-bootstrap4 libjs-jquery libjs-jquery-minicolors
    libjs-jquery-ui libjs-jstimezonedetect php-pear php-auth-sasl php-mail-mime php-net-smtp
    php-net-socket php-masterminds-html5 php-guzzlehttp-guzzle php-guzzlehttp-promises
    php-guzzlehttp-psr7 php-getallheaders php-psr-http-client php-psr-http-factory
    php-psr-http-message php-symfony-deprecation-contracts""".split()
ACCOUNTS = [f"robin{number}" for number in range(1, 15)]
PASSWORD = "harbour-lights"
ME = "Robin Ashgrove <robin@fernway.example>"
MARTA = "Marta Quillon <marta@fernway.example>"
DEV = "Devan Orlick <devan@fernway.example>"
INES = "Ines Tarrow <ines@bluekiln.example>"
BILLING = "Paperloft Billing <billing@paperloft.example>"
TOBIAS = "Tobias Wrenfield <tobias@oakmoor.example>"
FOLDERS = ["Drafts", "Sent", "Junk", "Trash", "Projects", "Projects.Lighthouse", "Receipts"]
# Folder, day of March 2024, Maildir flags, sender, recipient, subject, text, attachment.
MAIL = [
    ("", 4, "S", MARTA, ME, "Welcome to the team", "Your desk is on the second floor.", None),
    ("", 5, "S", BILLING, ME, "Invoice 2041 for February",
     "Amount due: 184.50 EUR\nPlease pay by 31 March.", "invoice-2041.csv"),
    ("", 6, "RS", DEV, ME, "Lunch on Friday?", "Shall we try the noodle bar at noon?", None),
    ("", 7, "FS", INES, ME, "Contract renewal", "Our contract ends on 30 April.", None),
    ("", 8, "S", TOBIAS, ME, "Delivery delayed", "The shelves will now arrive on Tuesday.", None),
    ("", 11, "S", MARTA, ME, "Budget review", "We meet in room Cedar at 14:00.", "budget.csv"),
    ("", 12, "", BILLING, ME, "Invoice 2077 for March", "Amount due: 96.00 EUR", None),
    ("", 13, "", DEV, ME, "Server maintenance", "The wiki is down on Saturday morning.", None),
    ("", 14, "", INES, ME, "Catalogue photos", "Twelve of the photos are ready.", None),
    ("Drafts", 10, "DS", ME, TOBIAS, "Shelf measurements", "The wall is 240 cm wide.", None),
    ("Sent", 6, "S", ME, DEV, "Re: Lunch on Friday?", "Noon suits me.", None),
    ("Sent", 9, "S", ME, MARTA, "Holiday request", "I would like the first week of May.", None),
    ("Junk", 3, "S", "Prize Desk <win@prizes.example>", ME, "You won a cruise", "Claim it.", None),
    ("Trash", 1, "S", DEV, ME, "Old parking rules", "Use the north gate.", None),
    ("Trash", 2, "S", MARTA, ME, "Fire drill", "It starts at ten.", None),
    ("Projects.Lighthouse", 2, "S", INES, ME, "Kickoff notes", "We launch in June.", None),
    ("Receipts", 1, "S", BILLING, ME, "Receipt for January", "Paid with thanks.", None),
]
# First name, surname, address, phone, organisation, group.
CONTACTS = [
    ("Marta", "Quillon", "marta@fernway.example", "555-0101", "Fernway", "Colleagues"),
    ("Devan", "Orlick", "devan@fernway.example", "555-0102", "Fernway", "Colleagues"),
    ("Ines", "Tarrow", "ines@bluekiln.example", "555-0143", "Blue Kiln", "Suppliers"),
    ("Tobias", "Wrenfield", "tobias@oakmoor.example", "555-0177", "Oakmoor", "Suppliers"),
    ("Petra", "Halloway", "petra@homepost.example", "555-0190", "Town Choir", None),
]
GROUPS = ["Colleagues", "Suppliers"]

DOVECOT = """
base_dir = {home}/run
libexec_dir = {home}/libexec
state_dir = {home}/state
log_path = {home}/dovecot.log
protocols = imap
listen = 127.0.0.1
ssl = no
default_internal_user = {user}
default_login_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:{home}/mail/%u
mail_fsync = never
mail_max_userip_connections = 50
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={home}/mail/%u
}}
service anvil {{
  chroot =
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = 0
  }}
}}
"""
ROUNDCUBE = """<?php
$config['db_dsnw'] = 'sqlite:///{home}/roundcube.db';
$config['imap_host'] = '127.0.0.1:{port}';
$config['smtp_host'] = '127.0.0.1:{closed_port}';
$config['des_key'] = 'a-key-for-made-up-mail-1';
$config['temp_dir'] = $config['log_dir'] = '{home}';
$config['plugins'] = [];
$config['skin'] = 'elastic';
$config['language'] = 'en_US';
$config['timezone'] = 'UTC';
$config['enable_spellcheck'] = false;
"""


def _install(files, site):
    """Copies Roundcube into `site`, with what Debian links to in place of the links."""
    def copy(source, target):
        while source.is_symlink():
            link = source.readlink()
            source = files / link.relative_to("/") if link.is_absolute() else source.parent / link
        if source.is_dir():
            target.mkdir()
            for child in source.iterdir():
                copy(child, target / child.name)
        elif source.exists():
            shutil.copy(source, target)
    copy(files / "usr/share/roundcube", site)
    copy(files / "etc/roundcube", site / "config")
    (site.parent / "prepend.php").write_text(f"<?php define('INSTALL_PATH', '{site}/');")


def _seed_mail(maildir):
    for folder in ["", *FOLDERS]:
        for part in ("cur", "new", "tmp"):
            (maildir / f".{folder}" / part).mkdir(parents=True)
    (maildir / "subscriptions").write_text("".join(f"{folder}\n" for folder in FOLDERS))
    for number, (folder, day, flags, sender, to, subject, text, attached) in enumerate(MAIL):
        date = datetime(2024, 3, day, 9, 15, tzinfo=timezone.utc)
        message = EmailMessage()
        for name, value in {"From": sender, "To": to, "Subject": subject, "Date": date,
                            "Message-ID": f"<{number}@fernway.example>"}.items():
            message[name] = value
        message.set_content(f"Hello,\n\n{text}\n\nRegards,\n{sender.split(' <')[0]}\n")
        if attached:
            message.add_attachment("item,amount\npaper,184.50\n", subtype="csv", filename=attached)
        stamp = int(date.timestamp())
        path = maildir / f".{folder}" / "cur" / f"{stamp}.M{number}.seed:2,{flags}"
        path.write_bytes(bytes(message))
        os.utime(path, (stamp, stamp))


def _seed_account(database, account):
    def insert(table, **row):
        return database.execute(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})",
            list(row.values())).lastrowid
    user = insert("users", username=account, mail_host="127.0.0.1", language="en_US")
    insert("identities", user_id=user, standard=1, name="Robin Ashgrove",
           email="robin@fernway.example")
    groups = {name: insert("contactgroups", user_id=user, name=name) for name in GROUPS}
    for first, last, address, phone, company, group in CONTACTS:
        card = ["BEGIN:VCARD", "VERSION:3.0", f"N:{last};{first};;;", f"FN:{first} {last}",
                f"EMAIL;TYPE=WORK:{address}", f"TEL;TYPE=WORK:{phone}", f"ORG:{company}",
                "END:VCARD"]
        contact = insert("contacts", user_id=user, name=f"{first} {last}", email=address,
                         firstname=first, surname=last, vcard="\r\n".join(card),
                         words=f" {first} {last} {address} {company}".lower())
        if group:
            insert("contactgroupmembers", contactgroup_id=groups[group], contact_id=contact)


@contextlib.contextmanager
def serve():
    # Without its IMAP package, which is only unpacked, the machine's own Dovecot opens no port.
    outside.debian_programs("dovecot-core", "php8.2-intl", "php8.2-mbstring", "php8.2-sqlite3",
                            "php8.2-xml")
    files = outside.debian_files(*PACKAGES)
    owner = pwd.getpwuid(os.geteuid()) if os.geteuid() else pwd.getpwnam("nobody")
    with tempfile.TemporaryDirectory() as temporary, socket.socket() as closed:
        # Bound and never listening, so that a stray Send can reach no other server.
        closed.bind(("127.0.0.1", 0))
        home = Path(temporary)
        home.chmod(0o755)
        site, imap_port = home / "site", outside.free_port()
        _install(files, site)
        (site / "config/config.inc.php").write_text(
            ROUNDCUBE.format(home=home, port=imap_port, closed_port=closed.getsockname()[1]))
        for root in (Path("/"), files):
            shutil.copytree(root / "usr/lib/dovecot", home / "libexec", dirs_exist_ok=True,
                            ignore=shutil.ignore_patterns("modules", "*.so*"))
        (home / "dovecot.conf").write_text(DOVECOT.format(
            home=home, port=imap_port, password=PASSWORD, user=owner.pw_name,
            group=grp.getgrgid(owner.pw_gid).gr_name))
        with contextlib.closing(sqlite3.connect(home / "roundcube.db")) as database, database:
            database.execute("PRAGMA synchronous = OFF")
            database.executescript((site / "SQL/sqlite.initial.sql").read_text())
            for account in ACCOUNTS:
                _seed_account(database, account)
                _seed_mail(home / "mail" / account)
        for path in (home / "mail").rglob("*"):
            os.chown(path, owner.pw_uid, owner.pw_gid)
        with outside.running(["/usr/sbin/dovecot", "-F", "-c", home / "dovecot.conf"], imap_port):
            port = outside.free_port()
            php = ["php", "-d", f"auto_prepend_file={home}/prepend.php",
                   "-d", f"include_path={files}/usr/share/php",
                   "-S", f"127.0.0.1:{port}", "-t", site]
            with outside.running(php, port,
                                 env={**os.environ, "PHP_CLI_SERVER_WORKERS": "4"}) as base:
                yield base
