"""A small HTTP server on a free local port, for the demo and the lab."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

_LARGEST_BODY = 10_000


class QuietHandler(BaseHTTPRequestHandler):
    timeout = 30

    def handle(self) -> None:
        with suppress(ConnectionError):  # The browser was closed in the middle of a request.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal belongs to the command's own output."""

    def json_body(self) -> Any:
        """None if it is missing, too long or not JSON."""
        with suppress(ValueError):
            if 0 < (length := int(self.headers.get("Content-Length", ""))) <= _LARGEST_BODY:
                return json.loads(self.rfile.read(length))
        return None

    def answer(self, kind: str, text: str) -> None:
        body = text.encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def local_server(handler: Callable[..., QuietHandler]) -> Iterator[str]:
    """Gives its origin."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
