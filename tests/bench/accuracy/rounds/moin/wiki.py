"""Makes a wiki of made-up pages in the current folder, and serves it on the given port."""

import io
import os
import sys
from datetime import datetime, timezone

import moin
from moin import flaskg, user
from moin.app import before_wiki, create_app_ext
from moin.config import AclConfig, IndexStorageConfig
from moin.config.default import DefaultConfig
from moin.storage import create_mapping
from moin.utils import get_xstatic_module_path_map

PORT = int(sys.argv[1])
MEMBERS = ("Marta", "Owen", "Priya", "Felix", "Ingrid", "Noor", "Tomas")
PASSWORD = "runner-beans-42"
WATERING = """= Watering rota =
Water before nine in the morning.

 * Monday: Owen
 * Wednesday: {}
 * Friday: Marta
{}"""
FEES = "= Plot fees =\nA full plot costs {} pounds a year.\n\nPay the treasurer by March.\n"
# Name, author, comment, tags and text, oldest first. A name that comes again is a new revision.
REVISIONS = [
    ("Home", "Marta", "Front page", "", """= Millbrook Community Garden =
Welcome to the members' handbook. The gates are open from 7:00 until dusk.

== Growing ==
 * [[PlantingCalendar|What to sow and when]]
 * [[Compost|Making compost]]
 * [[WateringRota|Who waters this week]]

== Running the garden ==
 * [[PlotFees|Fees]]
 * [[ToolShed|Borrowing tools]]
 * [[Recipes|Members' recipes]]
 * [[BeeHives|Our bees]]
"""),
    ("PlantingCalendar", "Priya", "Dates for this year", "growing vegetables",
     """= Planting calendar =
||'''Crop'''||'''Sow'''||'''Harvest'''||'''Spacing'''||
||Broad beans||February||June||20 cm||
||Carrots||April||August||5 cm||
||Leeks||March||November||15 cm||
||Pumpkins||May||October||90 cm||

Dig in some [[Compost|compost]] two weeks before sowing.
"""),
    ("Compost", "Owen", "First notes", "growing soil", """= Making compost =
Turn the heap every two weeks.

== Welcome in the bins ==
 * Grass clippings
 * Coffee grounds
 * Cardboard

== Keep out ==
 * Meat
 * Bindweed roots
"""),
    ("Slugs", "Felix", "What worked", "growing pests",
     "= Slugs =\nCopper tape and coffee grounds keep them off the lettuces.\n"),
    ("WateringRota", "Marta", "First rota", "rota", WATERING.format("Felix", "")),
    ("WateringRota", "Priya", "Swapped with Felix", "rota", WATERING.format("Priya", "")),
    ("WateringRota", "Owen", "Weekend cover", "rota",
     WATERING.format("Priya", " * Sunday: Ingrid\n")),
    ("PlotFees", "Marta", "Agreed at the meeting", "money", FEES.format(40)),
    ("PlotFees", "Felix", "Price rise", "money", FEES.format(400)),
    ("ToolShed", "Owen", "Shed rules", "equipment", "= Tool shed =\nReturn tools by Friday.\n"),
    ("Recipes", "Ingrid", "Started", "kitchen", "= Recipes =\nWhat we cook with the glut.\n"),
    ("Recipes/Chutney", "Ingrid", "From my aunt", "kitchen",
     "= Green tomato chutney =\nSimmer for two hours with vinegar and raisins.\n"),
    ("Recipes/Soup", "Priya", "Winter lunch", "kitchen vegetables",
     "= Leek soup =\nServes six. Soften four leeks in butter, then add stock.\n"),
    ("SeedSwap", "Felix", "Announced", "events",
     "= Seed swap =\nBring labelled envelopes to the polytunnel.\n"),
    ("OldNotice", "Marta", "Pinned up", "", "= Gate repairs =\nUse the side entrance today.\n"),
    ("Pond", "Ingrid", "Survey", "wildlife draft", "= The pond =\nWe counted eleven newts.\n"),
    ("Hedgehogs", "Owen", "Sightings", "wildlife", "= Hedgehogs =\nLeave a gap in the fence.\n"),
    ("Greenhouse", "Marta", "Vents", "equipment", "= Greenhouse =\nClose the vents at night.\n"),
]


class Config(DefaultConfig):
    wikiconfig_dir = wiki_local_dir = instance_dir = os.getcwd()
    data_dir = os.path.abspath("data")
    index_storage = IndexStorageConfig("FileStorage", (os.path.abspath("index"),), {})
    create_backend = True
    email_tracebacks = False
    admin_emails = []
    sitename = interwikiname = "Millbrook"
    interwiki_map = dict.fromkeys(("Millbrook", "Self"), f"http://127.0.0.1:{PORT}/")
    theme_default = "topside"
    edit_locking_policy = None
    expanded_quicklinks_size = 5
    registration_only_by_superuser = False
    default_root = "Home"
    root_mapping = {"users": "UserHome"}
    uri = f"stores:fs:{data_dir}/%(backend)s/%(kind)s"
    namespaces = {"": "default", "users": "users", "userprofiles": "userprofiles"}
    backends = dict.fromkeys(namespaces.values(), uri)
    acls = {name: AclConfig(before="All:" if name == "userprofiles" else "", after="",
                            default="Known:read,write,create All:read", hierarchic=False)
            for name in namespaces}
    namespace_mapping, backend_mapping, acl_mapping = create_mapping(
        uri, namespaces, backends, acls)
    serve_files = get_xstatic_module_path_map(["font_awesome", "pygments"])
    # The search page of this release still asks for jQuery at its former address.
    serve_files["jquery"] = os.path.join(moin.__path__[0], "static", "js")


def seed():
    before_wiki()
    for name in MEMBERS:
        user.create_user(name, PASSWORD, f"{name.lower()}@millbrook.example", validate=False)
    numbers, parents = {}, {}
    for day, (name, author, comment, tags, text) in enumerate(REVISIONS, 1):
        numbers[name] = numbers.get(name, 0) + 1
        meta = {"name": [name], "namespace": "", "comment": comment, "tags": tags.split(),
                "contenttype": "text/x.moin.wiki;charset=utf-8", "itemtype": "default",
                "rev_number": numbers[name], "parentid": parents.get(name)}
        flaskg.data_mtime = int(datetime(2025, 3, day, 10, tzinfo=timezone.utc).timestamp())
        parents[name] = app.storage[name].store_revision(
            meta, io.BytesIO(text.replace("\n", "\r\n").encode()), return_rev=True,
            userid=user.User(name=author).itemid).revid


app = create_app_ext(flask_config_dict={"SECRET_KEY": os.urandom(16).hex()},
                     moin_config_class=Config)
with app.test_request_context():
    seed()
app.run("127.0.0.1", PORT, load_dotenv=False)
