"""Makes the Trac project of a made-up ferry booking site, in the folder given as the argument."""

import sys
from datetime import datetime, timedelta, timezone
from pathlib import Path

import trac
from trac.env import Environment
from trac.perm import PermissionSystem
from trac.ticket import model
from trac.wiki.admin import WikiAdmin
from trac.wiki.model import WikiPage

START = datetime(2024, 3, 4, 9, tzinfo=timezone.utc)
OPTIONS = [
    ("project", "name", "Harbour Ferries"),
    ("trac", "database", "sqlite:db/trac.db"),
    ("header_logo", "src", ""),
    ("header_logo", "link", "/"),
    ("ticket", "default_component", "Booking"),
    ("ticket-custom", "regression", "checkbox"),
    ("ticket-custom", "regression.label", "Regression"),
    ("ticket-custom", "platform", "radio"),
    ("ticket-custom", "platform.label", "Platform"),
    ("ticket-custom", "platform.options", "Web|Mobile|Kiosk"),
    ("ticket-custom", "platform.value", "Web"),
]
COMPONENTS = {"Accounts": "priya", "Booking": "marta", "Payments": "owen", "Timetable": "priya"}
MILESTONES = {"Launch": 2024, "Spring release": 2040, "Summer release": 2041, "Backlog": None}
FIELDS = "summary type priority component milestone owner reporter status resolution".split()
TICKETS = """\
Card is charged twice on retry|defect|blocker|Payments|Spring release|owen|marta|assigned|
Seat map overlaps the footer|defect|minor|Booking|Spring release|marta|priya|new|
Add a bicycle fare|enhancement|major|Booking|Spring release|marta|owen|accepted|
Night sailings show the wrong day|defect|critical|Timetable|Spring release|priya|marta|new|
Password reset link expires early|defect|major|Accounts|Spring release|priya|owen|closed|fixed
Export receipts as PDF|enhancement|minor|Payments|Summer release|owen|priya|new|
Update the winter timetable|task|trivial|Timetable|Summer release|priya|marta|new|
Refund total ignores the booking fee|defect|critical|Payments|Summer release|owen|priya|assigned|
Remember favourite routes|enhancement|trivial|Accounts|Summer release|priya|owen|closed|wontfix
Renew the certificate|task|major|Accounts|Launch|owen|marta|closed|fixed
Pet tickets cannot be removed|defect|major|Booking|Backlog|marta|owen|new|
Translate the help pages|task|minor|Accounts|Backlog|priya|marta|new|
Kiosk printer cuts off the barcode|defect|major|Booking|Backlog|marta|priya|new|
Review the cookie notice|task|minor|Accounts|Backlog|priya|owen|new|"""
PAGES = {
    "WikiStart": """= Welcome aboard
This is where the team plans the ferry booking site.
 * [wiki:ReleaseChecklist Release checklist]
 * [wiki:FareTable Fares]
 * [wiki:OnCall Who is on call]
""",
    "ReleaseChecklist": """= Release checklist
 1. Freeze the branch
 1. Run the smoke tests
 1. Tell the harbour office
""",
    "FareTable": """= Fares
||= Route =||= Adult =||= Child =||= Car =||
|| Gull Island || £12.50 || £6.00 || £34.00 ||
|| North Quay || £4.20 || Free || No cars ||
|| Seal Point || £18.00 || £9.50 || £47.00 ||

A refund takes five working days.
""",
    "OnCall": "= On call\nOwen has the phone this week.\n",
}


def add_choices(env):
    for kind in (model.Component, model.Milestone):
        for sample in list(kind.select(env)):
            sample.delete()
    for name, owner in COMPONENTS.items():
        component = model.Component(env)
        component.name, component.owner = name, owner
        component.insert()
    for name, year in MILESTONES.items():
        milestone = model.Milestone(env)
        milestone.name, milestone.due = name, year and START.replace(year=year)
        milestone.completed = START if year == START.year else None
        milestone.insert()


def add_tickets(env):
    for day, line in enumerate(TICKETS.splitlines()):
        ticket = model.Ticket(env)
        ticket.populate(dict(zip(FIELDS, line.split("|")), platform="Web", regression="0",
                             version="1.0", description="Raised at the weekly support meeting."))
        ticket.insert(when=START + timedelta(days=day))
    model.Ticket(env, 13).save_changes("owen", "It only happens with the narrow paper roll.",
                                       when=START + timedelta(days=20))


def add_pages(env):
    WikiAdmin(env).load_pages(str(Path(trac.__file__).parent / "wiki" / "default-pages"))
    for name, text in PAGES.items():
        page = WikiPage(env, name)
        page.text = text
        page.save("marta", "First draft", t=START)


if __name__ == "__main__":
    project = Environment(sys.argv[1], create=True, options=OPTIONS)
    PermissionSystem(project).grant_permission("admin", "TRAC_ADMIN")
    add_choices(project)
    add_tickets(project)
    add_pages(project)
