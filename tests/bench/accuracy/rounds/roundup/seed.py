"""Makes a made-up bike hire firm's tracker, once for each site. Arguments: template, URL, sites."""

import shutil
import sys
from pathlib import Path

from roundup import configuration, init, instance
from roundup.date import Date
from roundup.password import Password

PASSWORD = "saddle42"
USERS = [
    ("nadia", "Nadia Karim", "Workshop", "555-0141"),
    ("tomas", "Tomas Berg", "Front Desk", "555-0152"),
    ("ines", "Ines Duarte", "Accounts", "555-0163"),
    ("callum", "Callum Reid", "Workshop", "555-0174"),
]
KEYWORDS = ["billing", "docks", "mobile", "website"]
# Title, priority, status, creator, assignee, keywords, and the messages with their authors.
ISSUES = [
    ("Card charged twice for one ride", "critical", "in-progress", "tomas", "ines", ["billing"],
     [("tomas", "A customer paid 4.50 twice on Saturday."),
      ("ines", "The bank confirms a duplicate request."),
      ("nadia", "The dock sent two return signals.")]),
    ("Dock 12 does not release bikes", "urgent", "chatting", "tomas", "nadia", ["docks"],
     [("tomas", "The latch clicks but stays shut."), ("nadia", "A new latch is on order.")]),
    ("Map shows closed stations", "bug", "unread", "callum", None, ["mobile", "website"],
     [("callum", "Mill Lane closed in May and is still on the map.")]),
    ("Receipt lacks the VAT number", "bug", "testing", "ines", "ines", ["billing"],
     [("ines", "Business customers need it for expenses.")]),
    ("Offer a family pass", "feature", "deferred", "tomas", None, ["billing", "website"],
     [("tomas", "Two adults and two children on one ticket.")]),
    ("Dark theme for night riders", "wish", "unread", "callum", "callum", ["mobile"],
     [("callum", "The white screen dazzles after sunset.")]),
    ("App freezes when scanning a bike", "urgent", "in-progress", "nadia", "callum", ["mobile"],
     [("nadia", "It happens on older phones.")]),
    ("Typo on the prices page", "bug", "resolved", "ines", "tomas", ["website"],
     [("ines", "Weekly is misspelt."), ("tomas", "Corrected this morning.")]),
    ("Dock screen unreadable in sunlight", "bug", "need-eg", "tomas", "nadia", ["docks"],
     [("tomas", "Three complaints from the harbour station.")]),
    ("Export rides as a spreadsheet", "feature", "unread", "ines", None, ["website"],
     [("ines", "It would help with the monthly report.")]),
]


def fill(db):
    db.user.set("1", realname="Olive Hart")
    for name, real_name, organisation, phone in USERS:
        db.user.create(username=name, realname=real_name, organisation=organisation, phone=phone,
                       address=f"{name}@pedal.example", roles="User",
                       password=Password(PASSWORD, config=db.config))
    for name in KEYWORDS:
        db.keyword.create(name=name)
    for day, (title, priority, status, creator, assignee, keywords, notes) in enumerate(ISSUES, 1):
        messages = []
        for hour, (author, text) in enumerate(notes, 9):
            db.setCurrentUser(author)
            messages.append(db.msg.create(author=db.getuid(), content=text,
                                          date=Date(f"2025-06-{day:02}.{hour:02}:15")))
        db.setCurrentUser(creator)
        files = [db.file.create(name=name, type="text/plain", content="Latch opened 0 of 5 times.")
                 for name in ("latch-test.txt", "dock-log.txt") if day == 2]
        issue = db.issue.create(title=title, priority=priority, status=status,
                                assignedto=assignee and db.user.lookup(assignee),
                                keyword=keywords, messages=messages, files=files)
        when = Date(f"2025-06-{day:02}.12:00").serialise()
        db.sql("update _issue set _creation=?, _activity=? where id=?", (when, when, issue))
    db.commit()


def main(template, base, *sites):
    seed = Path("seed").resolve()
    init.install(str(seed), template)
    config = configuration.CoreConfig(settings={
        "RDBMS_BACKEND": "sqlite", "TRACKER_NAME": "Pedal Hire tracker", "TRACKER_WEB": base,
        "MAIL_DOMAIN": "pedal.example", "MAIL_HOST": "127.0.0.1", "MAIL_DEBUG": "mail.log",
        "INDEXER": "native", "PASSWORD_PBKDF2_DEFAULT_ROUNDS": 1000, "WEB_LOGIN_ATTEMPTS_MIN": 0})
    config.save(str(seed / "config.ini"))
    tracker = instance.open(str(seed))
    tracker.init(Password(PASSWORD, config=config))
    db = tracker.open("admin")
    fill(db)
    db.close()
    for site in sites:
        shutil.copytree(seed, site)
        config["TRACKER_WEB"] = f"{base}{site}/"
        config.save(f"{site}/config.ini")


if __name__ == "__main__":
    main(*sys.argv[1:])
