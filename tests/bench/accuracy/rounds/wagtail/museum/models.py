from django.db import models
from django.http import HttpResponse
from django.utils.html import format_html
from modelcluster.contrib.taggit import ClusterTaggableManager
from modelcluster.fields import ParentalKey
from taggit.models import TaggedItemBase
from wagtail import blocks
from wagtail.fields import RichTextField, StreamField
from wagtail.models import Page
from wagtail.search import index


class Plain:
    """The public side of the site shows no more than a page's title."""

    preview_modes = []

    def serve(self, request):
        return HttpResponse(format_html("<title>{0}</title><h1>{0}</h1>", self.title))


class SectionPage(Plain, Page):
    intro = RichTextField(blank=True, features=["h2", "bold", "italic", "ul", "link"])
    content_panels = Page.content_panels + ["intro"]


class ArticlePage(Plain, Page):
    summary = models.TextField(blank=True)
    body = StreamField([
        ("heading", blocks.CharBlock(icon="title")),
        ("paragraph", blocks.RichTextBlock(features=["bold", "italic", "link"])),
        ("quote", blocks.StructBlock([("text", blocks.TextBlock()),
                                      ("source", blocks.CharBlock(required=False))],
                                     icon="openquote")),
    ], blank=True)
    content_panels = Page.content_panels + ["summary", "body"]


class EventTag(TaggedItemBase):
    content_object = ParentalKey("EventPage", related_name="tagged_items")


class EventPage(Plain, Page):
    date = models.DateField("Event date")
    audience = models.CharField(max_length=20, choices=[
        (name, name) for name in ("Adults", "Families", "Schools")])
    booking_required = models.BooleanField(default=False)
    venue = models.ForeignKey("Venue", models.SET_NULL, null=True, blank=True)
    tags = ClusterTaggableManager(through=EventTag, blank=True)
    content_panels = Page.content_panels + ["date", "audience", "booking_required", "venue", "tags"]


class Venue(index.Indexed, models.Model):
    name = models.CharField(max_length=80)
    building = models.CharField(max_length=20, choices=[
        (name, name) for name in ("Customs House", "Boatyard", "Lighthouse")])
    capacity = models.PositiveIntegerField()
    step_free = models.BooleanField("Step-free access", default=False)
    search_fields = [index.SearchField("name"), index.AutocompleteField("name"),
                     index.FilterField("building"), index.FilterField("name")]

    class Meta:
        ordering = ["name"]

    def __str__(self):
        return self.name


class Announcement(models.Model):
    text = models.CharField(max_length=120)

    def __str__(self):
        return self.text
