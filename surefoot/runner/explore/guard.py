"""What the page of an exploring run may send, and the faults that it logs."""

from urllib.parse import urlsplit

from surefoot.checks.faults import AppFault, fault_in
from surefoot.core.interception import Abort, Fulfill, Handling, PageRequest, PassOn
from surefoot.core.page_log import NetworkRequest, PageException
from surefoot.core.urls import origin_of, path_pattern
from surefoot.policies.crawl import is_dangerous, signs_out
from surefoot.runner.listener import RunListener

_STAY = Fulfill(204)
"""A browser that gets this for a page keeps the one that it has."""


class ExploreGuard(RunListener):
    """For one run. Its lists are emptied by whoever reads them."""

    def __init__(self, url: str, *, allow_writes: bool) -> None:
        self.faults: list[AppFault] = []
        self.held_back: list[str] = []
        self.turned_back: list[str] = []
        """Pages on other origins."""
        self._url = url
        self._allow_writes = allow_writes

    async def on_request(self, request: PageRequest) -> Handling:
        parts, method = urlsplit(request.url), request.preflight_for or request.method
        if request.navigation and origin_of(request.url) != origin_of(self._url):
            self.turned_back.append(origin_of(request.url))
            return _STAY
        is_first_page = parts.path == urlsplit(self._url).path and not parts.query
        may_write = method not in ("GET", "HEAD") or (
            request.navigation and not is_first_page and is_dangerous(parts.path)
        )
        is_file = "." in parts.path.rpartition("/")[2] and not request.navigation
        ends_session = signs_out(f"{parts.path} {parts.query}") and not (is_file and not may_write)
        if ends_session or (may_write and not self._allow_writes):
            self.held_back.append(f"{method} {path_pattern(request.url)}")
            return _STAY if request.navigation else Abort()
        return PassOn()

    def on_logged(self, entry: PageException | NetworkRequest) -> None:
        if fault := fault_in(entry):
            self.faults.append(fault)
