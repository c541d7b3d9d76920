"""Middleware that gives each browser session its own copy of the seeded database."""

import shutil
import uuid

from django.conf import settings
from django.db import connection


def per_browser(get_response):
    def respond(request):
        name = request.COOKIES.get("copy", "")
        if not name.isalnum() or not (settings.DATA / f"{name}.db").exists():
            name = uuid.uuid4().hex
            shutil.copy(settings.DATA / "seed.db", settings.DATA / f"{name}.db")
        connection.close()
        connection.settings_dict = {**connection.settings_dict,
                                    "NAME": settings.DATA / f"{name}.db"}
        response = get_response(request)
        response.set_cookie("copy", name)
        return response
    return respond
