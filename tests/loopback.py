"""A real HTTP server on loopback, which answers by a function and fails on demand."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from miner.sources.http import Limits

QUICK = Limits(attempts=3, timeout=1, backoff=0.001)


@dataclass
class Asked:
    path: str
    query: dict
    headers: Message
    body: object
    at: float = field(default_factory=time.monotonic)


@dataclass
class Answer:
    """`body` is text (sent as HTML), bytes, or anything else (sent as JSON)."""

    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


HANG = Answer()
HTML_ERROR = Answer("<html><body><h1>Something went wrong</h1><p>Try later.</p></body></html>")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, url = self.server, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        asked = Asked(url.path, dict(parse_qsl(url.query, True)), self.headers, body)
        server.asked.append(asked)
        answer = server.faults.pop(0) if server.faults else None
        answer = answer or server.answer(asked)
        if answer is HANG:
            server.closing.wait()
        else:
            self.send(answer if isinstance(answer, Answer) else Answer(answer))

    do_POST = do_GET

    def send(self, answer):
        body, kind = answer.body, "text/html"
        if not isinstance(body, str | bytes):
            body, kind = json.dumps(body), "application/json"
        data = body.encode() if isinstance(body, str) else body
        self.send_response(answer.status)
        headers = {"Content-Type": kind, "Content-Length": len(data)} | answer.headers
        for name, value in headers.items():
            self.send_header(name, str(value))
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def serving(answer):
    """Serve `answer(asked)`, which gives an Answer or just its body.

    The server has `url`, `asked` (every request so far) and `faults`: Answers that are sent
    first, one a request, where None lets a request through.
    """
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.answer, server.asked, server.faults = answer, [], []
    server.closing = threading.Event()
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
    try:
        yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()
