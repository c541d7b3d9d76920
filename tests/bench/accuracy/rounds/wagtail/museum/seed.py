"""Made-up content for a freshly migrated database."""

import datetime

from django.contrib.auth.models import Group, User
from django.db import transaction
from django.utils import timezone
from wagtail.contrib.redirects.models import Redirect
from wagtail.models import Collection, Page, Site

from museum.models import Announcement, ArticlePage, EventPage, SectionPage, Venue

PASSWORD = "low-tide-42"


def add_user(username, name, group=None, **fields):
    first, last = name.split()
    user = User.objects.create_user(username, f"{username}@example.test", PASSWORD,
                                    first_name=first, last_name=last, **fields)
    if group:
        user.groups.add(Group.objects.get_or_create(name=group)[0])
    return user


def add_page(parent, page, user, live=True):
    page.owner, page.live = user, False
    parent.add_child(instance=page)
    revision = page.save_revision(user=user, log_action=True)
    if live:
        revision.publish(user=user, skip_permission_checks=True)
    page.refresh_from_db()
    return page


def add_pages(admin, editor):
    Page.objects.get(depth=2).delete()
    home = add_page(Page.objects.get(depth=1), SectionPage(title="Home"), admin)
    news, events, visit, archive, learning = (
        add_page(home, SectionPage(title=title), admin)
        for title in ("News", "Events", "Visit", "Archive", "Learning"))
    for parent, title, live in (
            (news, "Figurehead restored", True), (news, "New cafe opens", True),
            (news, "Volunteers wanted", False), (news, "Roof appeal update", True),
            (visit, "Opening hours", True), (visit, "Getting here", True),
            (visit, "Group bookings", False), (archive, "Regatta 2019", True),
            (archive, "Winter fair 2020", True), (archive, "Old price list", True),
            (archive, "Flood closure", True), (learning, "Teacher packs", True)):
        add_page(parent, ArticlePage(title=title, summary=f"{title}: what you need to know."),
                 editor, live)
    for title, day, audience in (("Knot tying workshop", 8, "Families"),
                                 ("Shanty evening", 15, "Adults")):
        add_page(events, EventPage(title=title, date=datetime.date(2031, 3, day),
                                   audience=audience), editor)
    for title in ("Annual accounts", "Trustee minutes"):
        page = add_page(learning, ArticlePage(title=title), editor)
        Page.objects.filter(pk=page.pk).update(locked=True, locked_by=editor,
                                               locked_at=timezone.now())
    return home


@transaction.atomic
def fill(port):
    admin = add_user("admin", "Marnie Quillfeather", is_superuser=True)
    editor = add_user("tobin", "Tobin Ashgrave", "Editors")
    add_user("ilsa", "Ilsa Brackwater", "Moderators")
    add_user("corwin", "Corwin Dunmarrow", "Editors", is_active=False)
    add_user("petra", "Petra Fenwhistle", "Volunteers")
    Group.objects.create(name="Summer interns")
    for name, building, capacity, step_free in (
            ("Chart Room", "Customs House", 24, True), ("Long Gallery", "Customs House", 120, True),
            ("Sail Loft", "Boatyard", 60, False), ("Slipway", "Boatyard", 200, True),
            ("Lantern Room", "Lighthouse", 8, False), ("Rope Store", "Boatyard", 35, False)):
        Venue.objects.create(name=name, building=building, capacity=capacity, step_free=step_free)
    for text in ("Closed on Monday for maintenance", "Free entry for under 12s"):
        Announcement.objects.create(text=text)
    home = add_pages(admin, editor)
    Site.objects.create(hostname="127.0.0.1", port=port, site_name="Saltmarsh Museum",
                        root_page=home, is_default_site=True)
    for name in ("Exhibition photos", "Floor plans", "Press kit"):
        Collection.get_first_root_node().add_child(name=name)
    for path, title, permanent in (("/hours", "Opening hours", True), ("/blog", "News", True),
                                   ("/whats-on", "Events", False),
                                   ("/directions", "Getting here", True)):
        Redirect.objects.create(old_path=path, redirect_page=Page.objects.get(title=title),
                                is_permanent=permanent)
