"""A route to sweep, and the evidence that a browser gathers about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from surefoot.core.geometry import Box, Size


@dataclass(frozen=True, slots=True)
class Route:
    path: str
    expect_text: tuple[str, ...] = ()
    require: tuple[str, ...] = ()
    """CSS selectors, each of which must match."""
    status: int | None = None
    """The status of the first answer. None accepts any last answer under 400."""
    allow: tuple[str, ...] = ()
    """Patterns of harmless messages and URLs."""
    mask: tuple[str, ...] = ()
    """CSS selectors of what the visual diff ignores."""
    linked_from: tuple[str, ...] = ()
    """The pages on which discovery found it. Empty for a route that the user named."""
    link_texts: tuple[str, ...] = ()
    source: str | None = None
    """The file and line that named it."""


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    label: str = ""
    """Its text, title and accessible name."""
    acts: bool = False
    """Its markup says that it is an action: it names a method, or asks for confirmation."""
    routes: bool = False
    """Its page takes a plain fragment, such as "#about", for a route."""


@dataclass(frozen=True, slots=True)
class Overflow:
    pixels: float
    culprit: str
    clipped: bool = False
    """The page cannot be scrolled sideways, so the culprit is cut off."""
    box: Box | None = None
    """The culprit's, from the top left of the page."""


@dataclass(frozen=True, slots=True)
class PageFacts:
    """What the loaded document shows."""

    url: str
    is_html: bool = True
    is_parsed: bool = True
    height: int = 0
    text: str = ""
    """If styles change its letter case, a NUL and the text as it is drawn follow."""
    has_graphics: bool = False
    """It shows a picture or a field, and so is not blank for lack of text."""
    one_color: bool = False
    """Its screenshot is a single color."""
    asks_password: bool = False
    overflow: Overflow | None = None
    found: tuple[str, ...] = ()
    """The required selectors that match."""
    broken_images: tuple[str, ...] = ()
    icons: tuple[str, ...] = ()
    """The URLs of its icons and manifest, which a browser fetches only now and then."""
    links: tuple[Link, ...] = ()
    anchors: tuple[Link, ...] = ()
    """The links that have a fragment."""
    places: tuple[str, ...] | None = None
    """What a fragment can name in it. None if that is not known."""
    titles: tuple[str, ...] = ()
    """Its title, and its first headings."""
    no_values: tuple[str, ...] = ()
    """Texts outside code that have NaN or undefined in them."""
    unreadable: tuple[str, ...] = ()
    """Texts that do not stand out from their background."""
    scrolls_inside: bool = False
    """It has a shell whose lower part was left out of the comparison."""


@dataclass(frozen=True, slots=True)
class Violation:
    """Of a rule of axe-core."""

    rule: str
    help: str
    elements: Sequence[str]
    """As CSS selectors."""


@dataclass(frozen=True, slots=True)
class RouteResponse:
    url: str
    status: int


@dataclass(frozen=True, slots=True)
class ConsoleMessage:
    """A console error or an uncaught exception."""

    text: str
    source: str = ""
    """The URL of the script, if known."""


@dataclass(frozen=True, slots=True)
class FailedRequest:
    url: str
    kind: str
    """As the browser names it: script, stylesheet, image, fetch and so on."""
    status: int | None = None
    cause: str = ""


@dataclass(frozen=True, slots=True)
class LoadFailure:
    """Why there is no page to read."""

    kind: Literal["broken", "unreachable", "barred", "download", "empty"]
    """`unreachable` says nothing about the route: the server or the browser was not there."""
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Visit:
    """One route at one viewport. It has a page or a failure."""

    url: str
    viewport: Size
    answers: tuple[RouteResponse, ...] = ()
    """One for each redirect, then the document's own."""
    page: PageFacts | None = None
    failure: LoadFailure | None = None
    console: tuple[ConsoleMessage, ...] = ()
    exceptions: tuple[ConsoleMessage, ...] = ()
    failed_requests: tuple[FailedRequest, ...] = ()
    open_requests: tuple[str, ...] = ()
    """Data that the page was still waiting for at the deadline."""
    flooded: bool = False
    """There were more errors or failed requests than could be kept."""
    signed_in: bool = False
    """The browser was given a signed-in state."""
