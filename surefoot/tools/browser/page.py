"""The seam to a browser: what Surefoot needs beyond Playwright's portable calls.

The DOM surface, pixels, the sweep, the recorder, the timeline and `reload` all work through it.
Mouse, keyboard, dialogs and network events use `BrowserPage.playwright` directly.
"""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Any, Literal, NewType, Protocol, Self, TypeAlias, TypeVar

from playwright.async_api import Browser, Page

from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.geometry import Point, Size
from surefoot.core.inputs import InputResult
from surefoot.core.interception import Handling, PageRequest
from surefoot.core.observation import ScreenImage
from surefoot.core.protocols import NavigationFilter
from surefoot.tools.browser.wire import Wire

_Result = TypeVar("_Result")

FrameRef = NewType("FrameRef", str)
"""One document in one frame. The frame's next document has another."""

PageEventKind: TypeAlias = Literal[
    "report",  # The script in `frame` sent `data`.
    "unloaded",  # The document `frame` has gone.
    "requested",  # The page itself asked for `url`, in any frame or in a new tab.
    "started",  # The tab set out for `url`.
    "navigated",  # The tab has a new document.
    "rerouted",  # Its URL changed within the document.
    "frame navigated",  # A link or a form took one of its frames elsewhere.
    "stopped",  # The tab has stopped loading.
    "opening",  # It is opening another tab.
    "opening apart",  # The same, of a tab that will have no opener.
    "dialog closed",
    "changed",  # Calls that were refused may now be answered, or the other way round.
]

TabRequestHandler: TypeAlias = Callable[[PageRequest, Page | None], Awaitable[Handling]]
"""It is told the tab too, which a service worker and a tab that is only opening do not have."""


class DocumentGoneError(Exception):
    """The document went, or is about to go, before it answered. Another look will do."""


class PageHungError(SurfaceError):
    """A call ran past its deadline with no navigation to explain it."""


@dataclass(frozen=True, slots=True)
class PageFeatures:
    """What a browser can do. Each lack fails safe."""

    isolated_world: bool
    """Without it the page could read our scripts, so they are told no secret."""
    closed_roots: bool
    """Without them matches are incomplete, so absence proves nothing."""
    redirects: bool
    """If they cannot be seen, the allowed origins cannot be enforced, so no model drives."""
    all_effects: bool
    """Without it an input is not repeated just because nothing reacted."""


@dataclass(frozen=True, slots=True)
class PageScript:
    source: str
    """Defines `surefoot.call(name, args)`, which gives JSON text. It runs in every document."""
    hooks: str | None = None
    """Runs first, in the page's own world."""
    binding: str = "surefootReport"
    """The global function by which it reports. Two scripts in one page need two names."""
    holds_secret: Callable[[str], bool] | None = None
    """For a browser with no isolated world, which must cover secrets from outside."""


@dataclass(frozen=True, slots=True)
class PageEvent:
    url: str = ""
    frame: FrameRef | None = None
    data: Wire = field(default_factory=dict)
    same_document: bool = False
    through_history: bool = False
    failed: bool = False
    """The new document is the browser's own error page."""
    accepted: bool = False
    text: str = ""
    """What was typed into the dialog."""


@dataclass(frozen=True, slots=True)
class NavigationResult(InputResult):
    error: str = ""
    """In the browser's own words, even where it is no `problem`, as with a download."""
    timed_out: bool = False


class BrowserPage(Protocol):
    """One tab. Making one sends nothing to the browser, and several may share a tab.

    A method with a deadline ends soon after it. It raises SurfaceError if the page has hung,
    crashed or been killed, and a call into a document raises DocumentGoneError once that has gone.
    Any other method raises Playwright's errors, and its caller sets the time limit.
    """

    playwright: Page
    features: PageFeatures
    loading: bool

    @property
    def navigating(self) -> bool:
        """The next document is being fetched, and the last one answers no more calls."""

    def wrap(self, page: Page) -> "BrowserPage":
        """For a tab of the same browser."""

    def on(self, kind: PageEventKind, listener: Callable[[PageEvent], object]) -> None: ...

    def on_page(self, event: str, listener: Callable[[Any], object]) -> None:
        """`playwright.on`, until the listeners are removed."""

    def remove_listeners(self) -> None: ...

    async def detach(self) -> None:
        """Leave the tab as it is, with nothing of ours listening."""

    async def install(self, script: PageScript, *, now: bool = True) -> None:
        """Once only. Without `now`, the document that the tab shows is left out."""

    async def install_in_frames(self) -> None:
        """A frame from another site otherwise gets the script when `frame` first asks for it."""

    async def configure(self, *, viewport: Size | None = None, cache: bool = True) -> None:
        """A viewport is for a tab in a window of its own, which nobody watches."""

    async def goto(
        self, url: str, deadline: Deadline, until: Literal["commit", "domcontentloaded"] = "commit"
    ) -> NavigationResult: ...

    def cancel_navigation(self) -> None:
        """Say that it came to nothing, as when the user chose to stay on the page."""

    async def frame(
        self, deadline: Deadline, parent: FrameRef | None = None, handle: str = ""
    ) -> FrameRef:
        """The top document, or the one inside the frame element `handle` of `parent`."""

    async def call(self, frame: FrameRef, name: str, args: object, deadline: Deadline) -> Any:
        """Call a function of the installed script."""

    async def bounded(self, call: Awaitable[_Result], deadline: Deadline) -> _Result:
        """Await a call on `playwright`, with the errors of a method that has a deadline."""

    def require_alive(self) -> None:
        """Raises SurfaceError if the page has crashed or its browser has gone."""

    async def find_closed_roots(self, frame: FrameRef, deadline: Deadline) -> bool:
        """Hand the script those closed shadow roots that the HTML declares. True if it has any."""

    async def set_files(self, frame: FrameRef, handle: str, path: str, deadline: Deadline) -> None:
        """Put a file into a file field."""

    async def choose_file(
        self, frame: FrameRef, click: Callable[[], Awaitable[bool]], path: str, deadline: Deadline
    ) -> bool:
        """Answer the chooser that `click` opens, if it says it landed. False if none opens."""

    async def press_character(self, character: str) -> None:
        """Send key events for a character that no key of the US layout gives."""

    async def tap(self, point: Point) -> None:
        """Touch the screen of an emulated device. The point is in the page's CSS pixels."""

    async def title(self) -> str:
        """As the tab strip shows it."""

    async def content_height(self) -> float:
        """Of the whole page, as its scroll bar would tell."""

    async def screenshot(
        self, deadline: Deadline, area: Size | None = None, *, while_navigating: bool = False
    ) -> ScreenImage:
        """A PNG of the viewport, or of `area` from the top of the page. Raises SurfaceError.

        It waits for a document that is being fetched, unless `while_navigating`.
        """

    async def start_screencast(self, on_frame: Callable[[ScreenImage], None], clock: Clock) -> None:
        """The first change after a still time comes at once. A page's last state always comes."""

    def filter_navigation(
        self, allows: Callable[[str], bool]
    ) -> AbstractAsyncContextManager[NavigationFilter]:
        """For all tabs and frames of the context. Raises SetupError if that is not possible."""

    async def filter_own_navigation(self, allows: Callable[[str], bool]) -> None:
        """For this tab's top document alone, and for good. It is asked at each redirect."""

    def intercept(self, handler: TabRequestHandler) -> AbstractAsyncContextManager[None]:
        """Ask about each HTTP request of the context, but not of other tabs that are open now.

        What still waits at the end is aborted. Raises SetupError if that is not possible.
        """


class BrowserLauncher(Protocol):
    """One browser for many runs. It starts on first use, and again if it has died or frozen."""

    @property
    def attached(self) -> bool:
        """The browser is the user's own, and is never closed or killed."""

    def for_browser(self, name: str | None) -> "BrowserLauncher":
        """This one, or that of another browser, which is closed with it."""

    def start_soon(self) -> None:
        """Let it start while the caller does something else."""

    async def browser(self) -> Browser:
        """Raises SetupError."""

    async def version(self) -> str:
        """With the browser's name. Raises SetupError."""

    def wrap(self, page: Page) -> BrowserPage:
        """It starts no browser, so the page may be from one that the user launched."""

    def watched(self, seconds: float) -> AbstractAsyncContextManager[None]:
        """Raises TimeoutError after that long, or as soon as the browser is lost.

        For opening and closing pages. In between, only a step's own deadline counts.
        """

    async def look_for_loss(self) -> None:
        """After a call has failed: if the browser is dead, the next use will know."""

    async def close(self) -> None:
        """It is quick, so not even a cancellation cuts it short."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
