"""Generated apps: pages and panels of ordinary controls, a few of which hide a fault."""

import itertools
import json
import random
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

DEPTHS = (1, 2, 3, 3, 4, 5)
"""The fewest steps that set off each fault of an app."""
_SCRIPT = Path(__file__).with_name("app.js").read_text()
_EFFECTS = ("throws", "500", "NaN", "blank")
_TRIGGERS = [
    (1, {"kind": "button"}),
    (1, {"kind": "form", "type": "text", "edge": "empty"}),
    (2, {"kind": "form", "type": "number", "edge": "negative"}),
    (2, {"kind": "form", "type": "number", "edge": "zero"}),
    (2, {"kind": "form", "type": "text", "edge": "long"}),
    (2, {"kind": "form", "type": "text", "edge": "foreign"}),
    (2, {"kind": "switch"}),
    (2, {"kind": "list"}),
    (3, {"kind": "counter"}),
]
"""Each with the steps that it takes."""
_SYLLABLES = ("ba", "de", "ki", "lo", "mu", "ra", "so", "te", "vi", "zu")


class App:
    """The same seed gives the same app, with its faults or as its healthy twin."""

    def __init__(self, seed, *, faulty):
        self._random = chance = random.Random(seed)
        words = ["".join(parts) for parts in itertools.permutations(_SYLLABLES, 3)]
        self._words = iter(chance.sample(words, len(words)))
        self.pages = {"": self._ordinary_parts()}
        self.depths = {}
        """By the name of each fault."""
        self.set_off = set()
        self.faulty = faulty
        self._holders = [(0, self.pages[""])]
        for number, depth in enumerate(DEPTHS):
            self._hide(depth, _EFFECTS[(seed + number) % len(_EFFECTS)])
        for _ in range(2):
            self._deeper(*chance.choice(self._holders))
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler_for(self))
        self._server.handle_error = lambda *_: None
        self.url = f"http://127.0.0.1:{self._server.server_port}/"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def _ordinary_parts(self):
        kinds = self._random.choices([part for _, part in _TRIGGERS], [8, *[1] * 8], k=2)
        return [{**part, "label": next(self._words)} for part in kinds]

    def _hide(self, depth, effect):
        steps, trigger = self._random.choice([it for it in _TRIGGERS if it[0] <= depth])
        holder = self._random.choice([it for it in self._holders if it[0] <= depth - steps])
        while holder[0] < depth - steps:
            holder = self._deeper(*holder)
        self.depths[name := next(self._words)] = depth
        part = {**trigger, "label": next(self._words), "fault": {"name": name, "effect": effect}}
        holder[1].insert(self._random.randint(0, len(holder[1])), part)

    def _deeper(self, depth, parts):
        label, inner = next(self._words), self._ordinary_parts()
        if self._random.random() < 0.6:
            self.pages[label] = inner
            parts.append({"kind": "link", "label": label})
        else:
            parts.append({"kind": "panel", "label": label, "parts": inner})
        self._holders.append(holder := (depth + 1, inner))
        return holder


def _handler_for(app):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            first, _, name = self.path[1:].partition("/")
            if first == "set-off":
                app.set_off.add(name)
            page = first if first in app.pages else ""
            spec = {"title": page or "Start", "parts": app.pages[page], "faulty": app.faulty}
            body = (
                '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body>'
                f"<script>const spec = {json.dumps(spec)};{{{_SCRIPT}}}</script>"
            ).encode()
            self.send_response(500 if first == "api" else 200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    return Handler
