"""A trial's page on a real HTTP server, which keeps what each run has saved."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from string import Template
from typing import Any
from urllib.parse import urlsplit

from surefoot.core.geometry import Box
from surefoot.lab import trials
from surefoot.lab.trials import Trial

_LARGEST_BODY = 10_000


@dataclass
class LabSite:
    origin: str = ""
    pages: dict[str, Trial] = field(default_factory=dict)
    saved: dict[str, object] = field(default_factory=dict)

    def add(self, trial: Trial) -> str:
        """The address of a new copy of this trial's page, with nothing saved."""
        path = f"/{len(self.pages)}"
        self.pages[path] = trial
        return self.origin + path

    def stored(self, url: str) -> object:
        return self.saved.get(urlsplit(url).path)


@contextmanager
def serve() -> Iterator[LabSite]:
    site = LabSite()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, site)) as server:
        site.origin = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()


def _page(trial: Trial) -> str:
    def style(box: Box | None) -> str:
        if box is None:
            return "display:none"
        return f"left:{box.x}px;top:{box.y}px;width:{box.width}px;height:{box.height}px"

    boxes = {
        "header_left": trials.HEADER_LEFT,
        "header_right": trials.HEADER_RIGHT,
        "toggle": trial.toggle,
        "field": trial.field,
        "save": trial.save,
        "popup": trial.popup,
        "close": trial.popup_buttons.get(trials.CLOSE),
        "subscribe": trial.popup_buttons.get(trials.SUBSCRIBE),
    }
    folder = files("surefoot.lab") / "site"
    page, script = ((folder / name).read_text("utf-8") for name in ("page.html", "page.js"))
    return Template(page).substitute({k: style(box) for k, box in boxes.items()}, script=script)


class _Handler(BaseHTTPRequestHandler):
    timeout = 30

    def __init__(self, site: LabSite, *connection: Any) -> None:
        self._site = site
        with suppress(ConnectionError):  # The browser left in the middle of a request.
            super().__init__(*connection)

    def do_GET(self) -> None:
        if trial := self._site.pages.get(self.path):
            self._answer(_page(trial))
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        try:
            length = min(abs(int(self.headers.get("Content-Length", ""))), _LARGEST_BODY)
            self._site.saved[self.path] = json.loads(self.rfile.read(length))
        except ValueError:
            self.send_error(HTTPStatus.BAD_REQUEST)
        else:
            self._answer("")

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal belongs to the tables."""

    def _answer(self, html: str) -> None:
        body = html.encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
