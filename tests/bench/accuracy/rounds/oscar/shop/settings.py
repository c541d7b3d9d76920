import os
from pathlib import Path

import oscar
from oscar.defaults import *  # noqa: F401, F403

DATA = Path(os.environ["SHOP_DATA"])
SECRET_KEY = "made-up"
ALLOWED_HOSTS = ["127.0.0.1"]
SITE_ID = 1
ROOT_URLCONF = "shop.urls"
LANGUAGE_CODE, TIME_ZONE = "en-gb", "UTC"
LANGUAGES = [("en-gb", "British English"), ("de", "German"), ("fr", "French")]
INSTALLED_APPS = [app for app in oscar.INSTALLED_APPS if app != "django.contrib.admin"]
INSTALLED_APPS += ["sorl.thumbnail"]
# The tables are made straight from the models, which is much quicker.
MIGRATION_MODULES = dict.fromkeys(
    "auth contenttypes sessions sites flatpages analytics address shipping catalogue reviews "
    "communication partner basket payment offer order customer voucher wishlists thumbnail".split())
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA / "seed.db",
                         "OPTIONS": {"init_command": "PRAGMA synchronous=OFF", "timeout": 30}}}
MIDDLEWARE = [
    "shop.copies.per_browser",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "oscar.apps.basket.middleware.BasketMiddleware",
]
TEMPLATES = [{
    "BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True,
    "DIRS": [Path(__file__).with_name("templates")],
    "OPTIONS": {"context_processors": [
        "django.template.context_processors.request",
        "django.template.context_processors.i18n",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
        "oscar.apps.search.context_processors.search_form",
        "oscar.apps.checkout.context_processors.checkout",
        "oscar.apps.communication.notifications.context_processors.notifications",
        "oscar.core.context_processors.metadata",
    ]},
}]
AUTHENTICATION_BACKENDS = ["oscar.apps.customer.auth_backends.EmailBackend"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
LOGIN_REDIRECT_URL = "/accounts/"
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
STATIC_URL, MEDIA_URL, MEDIA_ROOT = "/static/", "/media/", DATA / "media"
HAYSTACK_CONNECTIONS = {"default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine",
                                    "PATH": str(DATA / "index")}}

OSCAR_SHOP_NAME, OSCAR_SHOP_TAGLINE = "Fernleigh", "Home and garden"
OSCAR_PRODUCTS_PER_PAGE = 8
OSCAR_ALLOW_ANON_CHECKOUT = True
OSCAR_SEARCH_FACETS = {"fields": {"product_class": {"name": "Type", "field": "product_class"}},
                       "queries": {}}
OSCAR_INITIAL_ORDER_STATUS = OSCAR_INITIAL_LINE_STATUS = "Pending"
OSCAR_ORDER_STATUS_PIPELINE = {"Pending": ("Being processed", "Cancelled"),
                               "Being processed": ("Complete", "Cancelled"),
                               "Complete": (), "Cancelled": ()}
