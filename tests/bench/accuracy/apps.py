"""Serves the four front ends. Every browser session starts from the same state."""

import contextlib
import html
import json
import subprocess
import tempfile
from pathlib import Path

import yaml

import outside
import web

CONTENT = Path(__file__).with_name("content")


def _content(name):
    return yaml.safe_load((CONTENT / f"{name}.yaml").read_text())


def dokuwiki():
    return outside.dokuwiki.serve(_content("dokuwiki"), per_browser=True)


@contextlib.contextmanager
def tiddlywiki():
    """A single-file wiki, so edits live only in the page."""
    package = outside.npm_package("tiddlywiki")
    with tempfile.TemporaryDirectory(prefix="tiddlywiki-") as folder:
        tiddlers = Path(folder, "tiddlers.json")
        tiddlers.write_text(json.dumps(_content("tiddlywiki")))
        subprocess.run(["node", package / "tiddlywiki.js", package / "editions/empty",
                        "--load", tiddlers, "--output", folder,
                        "--render", "$:/core/save/all", "index.html", "text/plain"],
                       check=True, timeout=120)
        with web.serve(folder) as url:
            yield url


SWAGGER_START = """window.onload = () => SwaggerUIBundle({
  url: '/openapi.json', dom_id: '#swagger-ui', deepLinking: true, filter: true, validatorUrl: null,
  presets: [SwaggerUIBundle.presets.apis, SwaggerUIStandalonePreset], layout: 'StandaloneLayout',
});"""
BOOKS = {
    "1": {"title": "Middlemarch", "genre": "novel"},
    "2": {"title": "Leaves of Grass", "genre": "poetry"},
    "3": {"title": "The Histories", "genre": "history"},
}


def _library_api(request):
    """Returns a status and a body. Nothing is stored."""
    match request.method, request.path.split("/")[2:]:
        case "GET", ["books"]:
            genres = request.query.get("genre")
            books = [book for book in BOOKS.values() if not genres or book["genre"] in genres]
            return 200, books[:int(request.query.get("limit", [len(books)])[0])]
        case "POST", ["books"]:
            return 201, {"message": f"Added {json.loads(request.body)['title']}"}
        case "GET", ["books", number] if number in BOOKS:
            return 200, BOOKS[number]
        case "DELETE", ["books", number] if number in BOOKS:
            return 200, {"message": f"Withdrew {BOOKS[number]['title']}"}
        case "GET", ["loans"] if request.headers.get("X-Api-Key") == "shelf-key-42":
            return 200, [{"book": "Middlemarch", "due": "2027-03-03"}]
        case "GET", ["loans"]:
            return 401, {"message": "A valid key is needed"}
    return 404, {"message": "Nothing with that number"}


def swagger_ui():
    description = json.dumps(_content("openapi"))

    def answer(request):
        if request.path == "/swagger-initializer.js":
            return web.Reply(SWAGGER_START, "text/javascript")
        if request.path == "/openapi.json":
            return web.Reply(description, "application/json")
        if request.path.startswith("/api/"):
            status, body = _library_api(request)
            return web.Reply(json.dumps(body), "application/json", status)
        return None

    return web.serve(outside.npm_package("swagger-ui-dist"), answer)


GOVUK_PAGE = """<!DOCTYPE html>
<html lang="en" class="govuk-template">
<title>{title} - GOV.UK Frontend</title>
<link rel="stylesheet" href="/govuk-frontend.min.css">
<body class="govuk-template__body js-enabled govuk-frontend-supported">
<div class="govuk-width-container">
<nav class="govuk-body govuk-!-padding-top-3" aria-label="Examples">{links}</nav>
<main class="govuk-main-wrapper"><h1 class="govuk-heading-l">{title}</h1>
<form action="/answers" novalidate>{examples}</form></main></div>
<script type="module">import {{ initAll }} from '/govuk-frontend.min.js'; initAll();</script>
"""
GOVUK_ANSWER = """<div class="govuk-summary-list__row"><dt class="govuk-summary-list__key">{}</dt>
<dd class="govuk-summary-list__value">{}</dd></div>"""


def govuk():
    """Pages of the package's own example markup. A submitted form is echoed back."""
    folder = outside.npm_package("govuk-frontend") / "dist/govuk"
    pages = _content("govuk")
    links = " · ".join(f'<a class="govuk-link" href="{path}">{page["title"]}</a>'
                       for path, page in pages.items())

    def example(reference):
        component, name = reference.split("/", 1)
        fixtures = json.loads((folder / "components" / component / "fixtures.json").read_text())
        return next(item["html"] for item in fixtures["fixtures"] if item["name"] == name)

    def render(title, examples):
        return web.Reply(GOVUK_PAGE.format(title=title, links=links, examples=examples))

    def answer(request):
        if page := pages.get(request.path):
            return render(page["title"], "\n".join(map(example, page["examples"])))
        if request.path == "/answers":
            rows = "".join(GOVUK_ANSWER.format(html.escape(name), html.escape(", ".join(values)))
                           for name, values in request.query.items())
            return render("Your answers", f'<dl class="govuk-summary-list">{rows}</dl>')
        # The examples link to pages that the package does not ship.
        return None if Path(request.path).suffix else render("Placeholder", "")

    return web.serve(folder, answer)


SERVERS = {"dokuwiki": dokuwiki, "tiddlywiki": tiddlywiki, "swagger-ui": swagger_ui, "govuk": govuk}
