"""The applications under test. Our own server keeps what each test sent, to confirm its work."""

import contextlib
import http.server
import json
import runpy
import threading
import urllib.parse
from dataclasses import dataclass, field
from pathlib import Path

import yaml

import packages

HERE = Path(__file__).parent
JOURNEYS = yaml.safe_load((HERE / "journeys.yaml").read_text())
# Elements and runs of text.
ROW = "<tr><td>Part {0}</td><td>Shelf {1}</td><td>{2}.50</td><td><button>Edit</button></td></tr>"
NODES_IN_ROW = 10
ORDER = {"email": "ada@example.com", "street": "12 Mill Lane", "city": "Leeds",
         "delivery": "Express", "gift": "on"}
SWAGGER_START = "SwaggerUIBundle({url: '/openapi.json', dom_id: '#swagger-ui', validatorUrl: null})"
TYPES = {".js": "text/javascript", ".css": "text/css", ".json": "application/json",
         ".txt": "text/plain"}


@dataclass
class Borrowed:
    """An application of the accuracy benchmark. Only the journey's checks confirm the work."""
    journey: list
    round: str
    url: str = ""

    @contextlib.contextmanager
    def serve(self):
        module = runpy.run_path(str(HERE.parent / "accuracy/rounds" / self.round / "app.py"))
        with module["serve"]() as self.url:
            yield self

    def confirm(self, names):
        pass


@dataclass
class App:
    journey: list
    files: dict[str, bytes]
    name_field: str
    other_fields: dict[str, str]
    answer: str = "{}"
    url: str = ""
    received: list[dict] = field(default_factory=list)

    @contextlib.contextmanager
    def serve(self):
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
            server.app = self
            self.url = f"http://127.0.0.1:{server.server_port}/"
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                yield self
            finally:
                server.shutdown()

    def confirm(self, names):
        """Each test must have sent its own values, once."""
        sent = sorted(self.received, key=lambda fields: fields.get(self.name_field, ""))
        self.received.clear()
        if sent != [{self.name_field: name, **self.other_fields} for name in sorted(names)]:
            raise RuntimeError(f"The server did not get the work of {len(names)} tests: {sent[:3]}")


def order(nodes=0):
    rows = "".join(ROW.format(i, i % 40, i % 90) for i in range(nodes // NODES_IN_ROW))
    page = (HERE / "order.html").read_text().replace("<!-- stock -->", f"<table>{rows}</table>")
    return App(JOURNEYS["order"], {"/": page.encode()}, "name", ORDER)


def visit():
    return App(JOURNEYS["visit"], order().files, "name", {"delivery": "Standard"})


def mui():
    return Borrowed(JOURNEYS["mui"], "mui")


def museum():
    return Borrowed(JOURNEYS["museum"], "flask-appbuilder")


def swagger():
    """Swagger UI, which is React and Redux, with an API of 31 operations."""
    folder = packages.npm_package("swagger-ui-dist", "5.36.0")
    files = {f"/{path.name}": path.read_bytes() for path in folder.iterdir() if path.is_file()}
    responses = {"200": {"description": "The answer"}}
    paths = {"/done": {"get": {
        "tags": ["books"], "operationId": "find", "summary": "Find a book by title",
        "parameters": [{"name": "title", "in": "query", "schema": {"type": "string"}}],
        "responses": responses}}}
    for noun in ["authors", "loans", "members", "shelves", "fines", "branches"]:
        paths[f"/{noun}"] = {
            method: {"tags": [noun], "summary": f"{verb} {noun}", "responses": responses}
            for method, verb in [("get", "List"), ("post", "Add"), ("put", "Replace"),
                                 ("patch", "Amend"), ("delete", "Remove")]}
    description = {"openapi": "3.0.3", "info": {"title": "Library", "version": "1"}, "paths": paths}
    files |= {"/": files["/index.html"], "/swagger-initializer.js": SWAGGER_START.encode(),
              "/openapi.json": json.dumps(description).encode()}
    return App(JOURNEYS["swagger"], files, "title", {}, "Found {}")


class _Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        # Browsers are killed with their connections open.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        app, url = self.server.app, urllib.parse.urlsplit(self.path)
        body, suffix = app.files.get(url.path), Path(url.path).suffix
        if url.path == "/done":
            fields = dict(urllib.parse.parse_qsl(url.query))
            app.received.append(fields)
            body, suffix = app.answer.format(fields.get(app.name_field)).encode(), ".txt"
        self.send_response(200 if body else 404)
        self.send_header("Content-Type", f"{TYPES.get(suffix, 'text/html')}; charset=utf-8")
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass
