"""A trial's page on a real HTTP server, which keeps what each run has saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from importlib.resources import files
from string import Template
from typing import Any
from urllib.parse import urlsplit

from surefoot.core.geometry import Box
from surefoot.lab import trials
from surefoot.lab.trials import Trial
from surefoot.scenarios.demo.server import QuietHandler, local_server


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
    with local_server(partial(_LabHandler, site)) as site.origin:
        yield site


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


class _LabHandler(QuietHandler):
    def __init__(self, site: LabSite, *connection: Any) -> None:
        self._site = site
        super().__init__(*connection)

    def do_GET(self) -> None:  # noqa: N802 - http.server calls it so
        if trial := self._site.pages.get(self.path):
            self.answer("text/html", _page(trial))
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:  # noqa: N802 - http.server calls it so
        if (saved := self.json_body()) is None:
            self.send_error(HTTPStatus.BAD_REQUEST)
        else:
            self._site.saved[self.path] = saved
            self.answer("text/html", "")
