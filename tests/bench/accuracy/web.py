"""A loopback web server: a folder of files, with a function that may answer first."""

import contextlib
import functools
import http.server
import threading
import urllib.parse
from dataclasses import dataclass
from email.message import Message


@dataclass
class Request:
    method: str
    path: str
    query: dict[str, list[str]]
    headers: Message
    body: bytes


@dataclass
class Reply:
    text: str = ""
    content_type: str = "text/html"
    status: int = 200


class _Handler(http.server.SimpleHTTPRequestHandler):
    def _respond(self):
        url = urllib.parse.urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.answer(
            Request(self.command, url.path, urllib.parse.parse_qs(url.query), self.headers, body))
        if reply is None:
            super().do_GET()
            return
        content = reply.text.encode()
        self.send_response(reply.status)
        self.send_header("Content-Type", f"{reply.content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def do_GET(self):
        # A browser that closes mid-download is routine here.
        with contextlib.suppress(ConnectionError):
            self._respond()

    do_POST = do_DELETE = do_GET

    def log_message(self, *_):
        pass


class _Server(http.server.ThreadingHTTPServer):
    request_queue_size = 128


@contextlib.contextmanager
def serve(folder, answer=lambda request: None):
    """Yields the base URL. `answer` maps a Request to a Reply, or to None for a file."""
    with _Server(("127.0.0.1", 0), functools.partial(_Handler, directory=folder)) as server:
        server.answer = answer
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
