"""A real HTTP server for pages that a test writes, with its own record of what was sent to it."""

import itertools
import json
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import surefoot


@dataclass
class Received:
    method: str
    path: str
    data: object


class Site:
    """Anything under /api/ is a write, except GET /api/state, which gives the merged writes.

    A write's query can ask for `delay` (seconds), `status`, `lose` (answer, but store nothing)
    or `then` (a redirect). `post(path, data)` is defined in every page.
    """

    def __init__(self):
        self.pages = {}
        self.writes = []
        self.state = {}
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler_for(self))
        self._server.daemon_threads = True
        self._server.handle_error = lambda *_: None  # Browsers hang up whenever they like.
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        self.other_origin = f"http://localhost:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def page(self, body, path="/", headers=None):
        """`body` may be a function of the stored state."""
        self.pages[path] = (body, headers or {})
        return self.url + path

    def sent_to(self, path):
        return [write.data for write in self.writes if write.path == path]

    def stored(self, **values):
        """A state check that these values are stored."""
        return {"http": f"{self.url}/api/state", "json": values}

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


_PRELUDE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script>
const $ = (css) => document.querySelector(css);
const post = (path, data = {}) => fetch(path, {method: "POST", body: JSON.stringify(data)});
</script>
"""


def _handler_for(site):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle_any(self):
            url = urlsplit(self.path)
            query = dict(parse_qsl(url.query))
            body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
            if url.path == "/api/state" and self.command == "GET":
                site.closing.wait(float(query.get("delay", 0)))
                return self.answer(
                    200, json.dumps(site.state), {"Content-Type": "application/json"}
                )
            if url.path.startswith("/api/"):
                return self.store(url.path, query, _parsed(body))
            if url.path not in site.pages:
                return self.answer(404, "Not found")
            site.closing.wait(float(query.get("delay", 0)))
            page, headers = site.pages[url.path]
            text = page(site.state) if callable(page) else page
            is_html = "Content-Type" not in headers
            return self.answer(200, (_PRELUDE if is_html else "") + text, headers)

        do_GET = do_POST = do_PUT = do_DELETE = handle_any  # noqa: N815 - http.server's names

        def store(self, path, query, data):
            site.writes.append(Received(self.command, path, data))
            site.closing.wait(float(query.get("delay", 0)))
            status = int(query.get("status", 200))
            if status < 400 and "lose" not in query and isinstance(data, dict):
                site.state.update(data)
            if "then" in query:
                return self.answer(303, "", {"Location": query["then"]})
            return self.answer(status, "{}", {"Content-Type": "application/json"})

        def answer(self, status, text, headers=None):
            data = text.encode()
            self.send_response(status)
            for name, value in {"Content-Type": "text/html", **(headers or {})}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    return Handler


def _parsed(body):
    try:
        return json.loads(body)
    except ValueError:
        return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))


def driver_for(site, folder):
    """A function that runs steps on the site's page in real Chromium.

    `stored` is the state that must be on the server. A test that is only about the steps gives
    none, and gets a check that the server answers.
    """
    numbers = itertools.count(1)

    def run(steps, stored=None, *, settings=None, **keys):
        scenario = {"url": site.url + "/", "steps": steps, "verify": [site.stored(**stored or {})]}
        if not stored:
            scenario["verify"] = [{"http": f"{site.url}/api/state"}]
        out = folder / f"out-{next(numbers)}"
        return surefoot.run({**scenario, **keys}, out=out, **settings or {})

    return run


def eventually(test, seconds=10):
    """Wait for something that another process does."""
    deadline = time.monotonic() + seconds
    while not (outcome := test()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return outcome
