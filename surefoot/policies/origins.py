"""Where a model may take the browser."""

import posixpath
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from surefoot.core.actions import Goto
from surefoot.core.scenario import Scenario
from surefoot.core.urls import origin_of

_EMPTY_PAGES = ("about:blank", "about:srcdoc", "chrome-error:")


class Origins:
    """The origins of these URLs. A local file stands for the files in and under its folder."""

    def __init__(self, urls: Iterable[str]) -> None:
        self.web: list[str] = []
        self._folders: list[str] = []
        for url in urls:
            with suppress(ValueError):
                if url.lower().startswith("file:"):
                    self._folders.append(posixpath.dirname(_path(url)).rstrip("/") + "/")
                elif url.lower().startswith(("http:", "https:")) and origin_of(url) not in self.web:
                    self.web.append(origin_of(url))

    def allows(self, url: str) -> bool:
        if url.startswith(_EMPTY_PAGES) or not url:
            return True
        url = url.removeprefix("blob:")
        try:
            if url.lower().startswith("file:"):
                return _path(url).startswith(tuple(self._folders))
            # A browser reads a backslash as a slash, and so would see another host.
            return origin_of(url.replace("\\", "/")) in self.web
        except ValueError:
            return False


def own_urls(scenario: Scenario) -> list[str]:
    """The addresses that the scenario's author wrote."""
    visited = [step.action.url for step in scenario.steps if isinstance(step.action, Goto)]
    return [*filter(None, [scenario.url]), *visited, *scenario.allowed_origins]


def _path(url: str) -> str:
    return posixpath.normpath(unquote(urlsplit(url).path))
