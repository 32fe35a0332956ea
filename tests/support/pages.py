"""A loopback server whose pages a test writes, and which keeps every request."""

import io
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    type: str = "text/html; charset=utf-8"
    headers: dict = field(default_factory=dict)
    delay: float = 0


def redirect(to, status=302):
    return Reply(status=status, headers={"Location": to})


def png(color="teal", size=(40, 40), **reply):
    stored = io.BytesIO()
    Image.new("RGB", size, color).save(stored, "PNG")
    return Reply(stored.getvalue(), type="image/png", **reply)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        """The browser hangs up on pages that it leaves."""


class Pages(dict):
    """Maps a path to markup, a `Reply`, or a function of the request that gives either."""

    def __init__(self, tls=None):
        super().__init__()
        self.asked = []
        self._closed = threading.Event()
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                answer(self)

            def do_POST(self):
                answer(self)

            def log_message(self, *_):
                pass

        self._server = _Server(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, request):
        self.asked.append(request.path)
        reply = self.get(request.path.partition("?")[0], Reply("<h1>Not found</h1>", 404))
        reply = reply(request) if isinstance(reply, Callable) else reply
        reply = Reply(f"<!doctype html>{reply}") if isinstance(reply, str) else reply
        self._closed.wait(reply.delay)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        request.send_response(reply.status)
        headers = {"Content-Type": reply.type, "Content-Length": len(body), **reply.headers}
        for name, value in headers.items():
            request.send_header(name, value)
        request.end_headers()
        request.wfile.write(body)
