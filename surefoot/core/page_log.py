"""What a page logged, threw and requested. These models are stored: add fields, never change one.

Times are on the run's clock.
"""

import re
from collections.abc import Callable
from typing import Protocol, TypeAlias

from surefoot.core.clock import Deadline
from surefoot.core.results import Record


class ConsoleEntry(Record):
    at: float
    level: str
    """As the browser names it: "log", "info", "warning", "error" and others."""
    text: str
    source: str | None = None
    """The script's URL and line."""


class PageException(Record):
    """An error, or a rejected promise, that the page did not catch."""

    at: float
    text: str
    """Such as "TypeError: cart is undefined"."""
    stack: str = ""
    """One call a line, innermost first."""


class NetworkRequest(Record):
    """It has no headers, so that no cookie or authorization is stored."""

    at: float
    method: str
    url: str
    kind: str = "fetch"
    """The browser's resource type, such as "document", "xhr" or "script"."""
    status: int | None = None
    failure: str | None = None
    """Why it broke off. With neither this nor a status, it had no answer when the run ended."""
    duration_ms: int | None = None
    """Until the answer began, or the failure."""
    input_at: float | None = None
    """When the input was sent that it descends from, if one is known. Later steps may have run."""
    content_type: str | None = None
    request_body: str | None = None
    response_body: str | None = None
    """None if it is not text or was not kept. A body that was cut ends with an ellipsis."""

    @property
    def is_write(self) -> bool:
        return self.method not in ("GET", "HEAD", "OPTIONS")

    @property
    def went_wrong(self) -> bool:
        """A page cancels requests all the time, so that does not count."""
        broke_off = self.failure is not None and "ABORTED" not in self.failure
        return broke_off or (self.status or 0) >= 400

    def __str__(self) -> str:
        # Not `urlsplit`, which refuses a host that holds a placeholder.
        path = re.sub(r"^[^/]*//[^/?#]*|[?#].*", "", self.url)
        return f"{self.method} {path or '/'}"


class UrlChange(Record):
    """From now on, the tab that the run is in shows this URL."""

    at: float
    url: str


class OmittedEntries(Record):
    """So many entries, from this time on, were past a limit."""

    at: float
    count: int


PageLogEntry: TypeAlias = ConsoleEntry | PageException | NetworkRequest | UrlChange | OmittedEntries


class PageLog(Protocol):
    """Of all the run's tabs and frames. Tabs that only read a state check are left out."""

    def subscribe(self, listener: Callable[[PageException | NetworkRequest], None]) -> None:
        """Tell of each uncaught exception, and each request once it is answered or has failed.

        This is for checks: it is immediate and has no limit. Nothing is hidden, and requests have
        no bodies.
        """

    def record(self, store: Callable[[PageLogEntry], None]) -> None:
        """Hand over entries for a trace, soon after they are complete, in no fixed order.

        They are within limits, and without credentials or the scenario's secrets.
        """

    async def flush(self, deadline: Deadline, *, failed: bool) -> None:
        """End the recording: hand over what is left, with the requests that are still open.

        A run that has `failed` also gets the latest of the entries that were past a limit.
        """

    async def error_texts(self, deadline: Deadline) -> list[str]:
        """What the page has shown as an error since the last input."""
