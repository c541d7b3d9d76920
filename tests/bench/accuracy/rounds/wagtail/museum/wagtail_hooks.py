from wagtail.snippets.models import register_snippet
from wagtail.snippets.views.snippets import SnippetViewSet

from museum.models import Announcement, Venue


class Venues(SnippetViewSet):
    model = Venue
    list_display = ["name", "building", "capacity"]
    list_filter = ["building"]


register_snippet(Venues)
register_snippet(Announcement)
