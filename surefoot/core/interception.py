"""A page's request before it leaves the browser, and what may be done with it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from surefoot.core.actions import Location
from surefoot.core.conditions import Requested
from surefoot.core.evidence import Json


@dataclass(frozen=True, slots=True)
class PageRequest:
    """Each hop of a redirect is one, and so is a CORS preflight."""

    method: str
    url: str
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    """With names in lower case."""
    body: bytes = field(default=b"", repr=False)
    """Without the files of a form."""
    navigation: bool = False
    """It fetches the document of a tab or a frame."""
    for_check: bool = False
    """It comes from a tab that a `reload` check opened."""

    @property
    def preflight_for(self) -> str | None:
        """The method of the request to come, if this is its preflight."""
        is_options = self.method == "OPTIONS"
        return self.headers.get("access-control-request-method") if is_options else None


@dataclass(frozen=True, slots=True)
class PassOn:
    headers: Mapping[str, str] = field(default_factory=dict)
    """Added to this hop alone."""
    on_reply: "Callable[[Fulfill], None] | None" = None
    """Gets the server's whole reply, before the page does."""
    twice: bool = False
    """A copy is sent first, and its reply is dropped."""


@dataclass(frozen=True, slots=True)
class Fulfill:
    """The server never sees the request. A redirect is followed."""

    status: int
    headers: Mapping[str, str] = field(default_factory=dict)
    """A header that comes several times has a line for each."""
    body: bytes = b""


@dataclass(frozen=True, slots=True)
class Abort:
    """The request fails as on a broken network."""


Handling: TypeAlias = PassOn | Fulfill | Abort
RequestHandler: TypeAlias = Callable[[PageRequest], Awaitable[Handling]]
"""The request waits for as long as this takes. If it raises, the request is aborted."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Mock:
    request: Requested
    status: int | None = None
    """None if it gives no reply of its own."""
    json: tuple[Json, ...] = ()
    """The value, if there is one. It may be null."""
    body: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)
    abort: bool = False
    delay: float = 0.0
    times: int | None = None
    keep_on_reload: bool = False
    location: Location | None = None

    def __str__(self) -> str:
        return " ".join(filter(None, (self.request.method, self.request.url)))


def cors_headers(request: PageRequest) -> dict[str, str]:
    """A made-up reply from another origin lets the page have whatever it asks for."""
    granted = {
        "origin": "access-control-allow-origin",
        "access-control-request-method": "access-control-allow-methods",
        "access-control-request-headers": "access-control-allow-headers",
    }
    headers = {granted[name]: value for name, value in request.headers.items() if name in granted}
    more = {"access-control-allow-credentials": "true", "access-control-max-age": "0"}
    return headers | more if headers else {}
