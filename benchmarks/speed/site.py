"""A settings page that answers at once, with any number of sections and of other elements."""

import itertools
import json
import threading
from collections import defaultdict
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template

NAME = "Calm R"
_PANEL = """<form id="{0}" hidden><h2>Section {0}</h2>
<label><input type="checkbox" name="option"> Option {0}</label>
<label>Name {0} <input name="person" autocomplete="off"></label><button>Save {0}</button></form>"""
_ROW = '<li><span>Item {0}</span> <a href="#{0}">Details {0}</a> <button>Edit {0}</button></li>'
_runs = itertools.count()


@dataclass(frozen=True)
class Task:
    """Four steps for each section: open it, tick a box, type a name, save."""

    sections: int
    elements: int = 0

    def __str__(self):
        crowd = f", {self.elements:,} elements" if self.elements else ""
        return f"{4 * self.sections} steps{crowd}"

    @property
    def numbers(self):
        return range(1, self.sections + 1)

    def scenario(self, origin):
        """With an address of its own, at which nothing is stored yet."""
        url = f"{origin}/{self.sections}/{self.elements}/{next(_runs)}"
        steps = [
            step
            for n in self.numbers
            for step in (
                {"click": f"Open {n}", "expect": {"visible": f"Section {n}"}},
                {"turn_on": f"Option {n}"},
                {"type": {"into": f"Name {n}", "text": NAME}},
                {"click": f"Save {n}", "expect": {"visible": f"Saved section {n}"}},
            )
        ]
        stored = {str(n): {"on": True, "name": NAME} for n in self.numbers}
        verify = [{"http": f"{url}/state", "json": stored, "within": 60}]
        return {"name": str(self), "url": url, "within": 60, "steps": steps, "verify": verify}


@cache
def _page(task):
    return Template(Path(__file__).with_name("page.html").read_text()).substitute(
        tabs=" ".join(f"<button>Open {n}</button>" for n in task.numbers),
        panels="\n".join(map(_PANEL.format, task.numbers)),
        rows="\n".join(map(_ROW.format, range(task.elements // 4))),
    )


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        if self.path.endswith("/state"):
            self._answer("application/json", json.dumps(self.server.stored.get(self.path, {})))
        else:
            _, sections, elements, _ = self.path.split("/")
            self._answer("text/html", _page(Task(int(sections), int(elements))))

    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.stored[self.path].update(sent)
        self._answer("application/json", "{}")

    def log_message(self, *_):
        pass

    def _answer(self, kind, text):
        body = text.encode()
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class _Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.stored = defaultdict(dict)

    def loaded_at(self, url):
        """When the page's load event came, by its own word. Forgets the run."""
        return self.stored.pop(f"{url.removeprefix(self.origin)}/state")["loadedAt"]


@contextmanager
def serve():
    with _Site() as site:
        threading.Thread(target=site.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()
