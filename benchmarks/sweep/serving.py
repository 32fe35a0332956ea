"""Serving a set of pages on loopback, with the assets and API that they use."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from benchmarks.sweep.designs import STYLE, photo
from benchmarks.sweep.faults import Served

Answer = tuple[int, str, bytes]
Fallback = Callable[[str], Answer]


def not_found(_: str) -> Answer:
    return 404, "text/plain", b"Not found"


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser hangs up on a page that it leaves."""


def _own(path: str) -> Answer | None:
    if path == "/api/slow":
        time.sleep(0.3)
    if path in ("/api/slow", "/api/time"):
        return 200, "text/plain", f"{time.time():.3f}".encode()
    if path.startswith("/assets/photo-"):
        return 200, "image/png", photo(int(path[-5]))
    return {
        "/assets/site.css": (200, "text/css", STYLE.encode()),
        "/assets/cut.png": (200, "image/png", photo(0)[:20]),
        "/api/broken": (500, "text/plain", b"Failed"),
        "/api/me": (401, "text/plain", b"Nobody"),
    }.get(path)


@contextmanager
def serving(
    pages: Mapping[str, Served], fallback: Fallback = not_found, latency: float = 0
) -> Iterator[str]:
    """Gives the site's URL. `latency` delays each page, as a server's own work would."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            if page := pages.get(self.path):
                time.sleep(latency)
                status, kind, body = page.status, "text/html; charset=utf-8", page.html.encode()
            else:
                status, kind, body = _own(self.path) or fallback(self.path)
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            if status == 200 and self.path.startswith(("/assets/", "/static/")):
                self.send_header("Cache-Control", "max-age=3600")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    with _Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
