"""Seeds and serves the forum. Its arguments are an empty folder and a port."""

import collections.abc
import datetime
import re
import sys

# FlaskBB looks for these where they were before Python 3.10.
for _name in collections.abc.__all__:
    setattr(collections, _name, getattr(collections.abc, _name))

from flaskbb import create_app  # noqa: E402
from flaskbb.extensions import db  # noqa: E402
from flaskbb.forum.models import Category, Forum, Post, Report, Topic  # noqa: E402
from flaskbb.management.models import Setting  # noqa: E402
from flaskbb.utils import populate  # noqa: E402

PASSWORD = "rhubarb42"
USERS = {"hazel": "admin", "tomasz": "mod", "ingrid": "member", "kwame": "member",
         "lucia": "member", "desmond": "member", "noor": "member", "bargainbob": "member"}
FORUMS = {
    "Growing": {"Vegetables": "From sowing to harvest", "Fruit": "Trees, canes and bushes",
                "Pests and Weeds": "What is eating it?"},
    "Society": {"Notices": "News from the committee", "Swap Shop": "Seeds and tools on offer",
                "Shed Talk": "Everything else"},
}
TOPICS = [
    ("Vegetables", "When to plant garlic",
     ("ingrid", "Is November too late for garlic on heavy clay?"),
     ("kwame", "Not at all. Mine goes in on the shortest day."),
     ("lucia", "Add some grit so that the cloves stay dry.")),
    ("Vegetables", "Best early potatoes",
     ("desmond", "Which variety crops first?"), ("noor", "Rocket, in ten weeks.")),
    ("Vegetables", "Leeks going to seed", ("kwame", "Half of my row has bolted.")),
    ("Fruit", "Pruning old apples",
     ("lucia", "How much can I cut in one winter?"), ("tomasz", "A quarter at most.")),
    ("Fruit", "Raspberry supports", ("noor", "Posts and wire, or netting?")),
    ("Pests and Weeds", "Slugs in the lettuce",
     ("desmond", "They took twelve seedlings overnight."),
     ("ingrid", "Copper tape works for me."), ("bargainbob", "Cheap watches, message me today!")),
    ("Pests and Weeds", "Bindweed by the fence",
     ("noor", "It keeps coming back."), ("kwame", "Just give up your plot.")),
    ("Notices", "Water off for winter", ("hazel", "The taps are off until March.")),
    ("Notices", "Annual rent is due", ("hazel", "A full plot is 48 pounds.")),
    ("Notices", "New gate code", ("tomasz", "Ask a committee member for it.")),
    ("Swap Shop", "Spare wheelbarrow", ("desmond", "Free to a good home.")),
    ("Swap Shop", "Bean seeds to share", ("ingrid", "I have three packets left.")),
    ("Swap Shop", "Summer barbecue", ("lucia", "Who is bringing the charcoal?")),
    ("Shed Talk", "Favourite flask", ("kwame", "Mine keeps tea hot all day.")),
]
REPORTS = [("Cheap watches", "lucia", "Advertising"), ("Just give up", "noor", "Unkind reply")]


def seed():
    db.create_all()
    populate.create_default_groups()
    populate.create_default_settings()
    Setting.update({"project_title": "Millbrook Allotments", "project_subtitle": "Dig and chat",
                    "activate_account": False, "auth_ratelimit_enabled": False,
                    "title_length": 30})
    users = {name: populate.create_user(name, PASSWORD, f"{name}@millbrook.example", group)
             for name, group in USERS.items()}
    forums = {}
    for position, (title, children) in enumerate(FORUMS.items(), 1):
        category = Category(title=title, position=position).save()
        for place, (name, description) in enumerate(children.items(), 1):
            forums[name] = Forum(title=name, description=description, position=place,
                                 category_id=category.id).save()
    for forum, title, (author, text), *replies in TOPICS:
        topic = Topic(title=title).save(users[author], forums[forum], Post(content=text))
        for author, text in replies:
            Post(content=text).save(users[author], topic)
    for start, reporter, reason in REPORTS:
        post = Post.query.filter(Post.content.startswith(start)).one()
        Report(reason=reason).save(post, users[reporter])
    for number, user in enumerate(users.values(), 1):
        user.date_joined = datetime.datetime(2024, number, 9, tzinfo=datetime.timezone.utc)
    db.session.commit()


def stay_on_loopback(response):
    """Drops the layout's web font and stands in for its emoji script."""
    if response.mimetype == "text/html" and not response.direct_passthrough:
        page = re.sub(r'<link href="https://fonts\.[^>]*>', "", response.get_data(as_text=True))
        response.set_data(re.sub(r'<script src="https://twemoji[^>]*>',
                                 "<script>var twemoji = {parse: what => what};", page))
    return response


def main(folder, port):
    config = type("Config", (), {
        "SQLALCHEMY_DATABASE_URI": f"sqlite:///{folder}/forum.sqlite",
        "WHOOSHEE_DIR": f"{folder}/index", "USE_DEFAULT_LOGGING": False,
        "CELERY_BROKER_URL": "memory://", "CELERY_RESULT_BACKEND": "cache+memory://",
        "MAIL_SUPPRESS_SEND": True, "CACHE_TYPE": "null"})
    app = create_app(config, instance_path=folder)
    app.after_request(stay_on_loopback)
    with app.test_request_context():
        seed()
    app.run("127.0.0.1", int(port), threaded=True, load_dotenv=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
