"""What the runner asks of a surface besides `Surface`. Internal."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass

from surefoot.core.actions import DEFAULT_WITHIN
from surefoot.core.clock import Clock, Deadline
from surefoot.core.dom_snapshots import SnapshotStore
from surefoot.core.downloads import DownloadedFile
from surefoot.core.errors import SurfaceError
from surefoot.core.evidence import Evidence, Json, PageSearch, Unreadable
from surefoot.core.inputs import Delivery, Input, InputResult, Navigate
from surefoot.core.observation import Observation, Query, Write
from surefoot.core.page_log import PageLog
from surefoot.core.protocols import NavigationFilter, Surface
from surefoot.core.rules import Rule, TimelineSample, TimelineSource

_FIRST_LOOK_SECONDS = 5.0
_FIRST_PAGE_FACTOR = 6
_FIRST_PAGE_SECONDS = 120.0


@dataclass(frozen=True, slots=True)
class OpenTab:
    title: str
    url: str
    select: Callable[[], Awaitable[None]]
    """Go on in it."""


class WebSurface(Surface):
    """Each default is the answer of a screen that is no browser, and fails safe."""

    page_log: PageLog | None = None

    def renderer(self) -> str:
        """What draws the screen, for a baseline to record."""
        return "a desktop"

    def url(self) -> str | None:
        return None

    async def open(self, url: str, deadline: Deadline) -> InputResult:
        """Go to the first page. That is no input, so what it sends is the page's own doing.

        The app has until the deadline to start, also after this has returned.
        """
        return await self.send(Input(Navigate(url)), deadline)

    async def switch_user(self, name: str, deadline: Deadline) -> InputResult:
        """Go on in that user's browser context. A new one starts at the first page."""
        return InputResult(Delivery.STOPPED, problem="only a browser of Surefoot's own has users")

    async def tabs(self, deadline: Deadline) -> Sequence[OpenTab]:
        """Those of the run, for the user that it goes on as."""
        return ()

    async def is_busy(self, deadline: Deadline, still_for: float | None) -> bool:
        """Whether the page awaits an answer.

        With `still_for`, also whether it has a short timer, or has changed in so many seconds.
        """
        return False

    async def cookies(self, url: str) -> str:
        """The Cookie header that the browser would send there."""
        return ""

    async def storage_state(self) -> Json:
        """The sign-in, as Playwright stores it. Raises SurfaceError."""
        raise SurfaceError("only a browser has one")

    def writes(self) -> list[Write] | None:
        """All of the run's, each with its last answer. None where they cannot be seen."""
        return None

    def downloads(self) -> Sequence[DownloadedFile] | None:
        """All of the run's. None where there is no browser."""
        return None

    def pending_writes(self) -> list[Write]:
        return []

    async def reload(
        self, url: str, query: Query, deadline: Deadline, page_search: PageSearch | None = None
    ) -> Evidence:
        """Read that page afresh in a tab of its own: without `page_search`, as it first rests."""
        return Unreadable("this surface cannot open a second tab")

    async def search_lists(
        self, seen: Observation, page_search: PageSearch, deadline: Deadline | None
    ) -> Observation:
        """Add the rows that the screen has not drawn to the last look.

        With no deadline nothing is scrolled, and what such rows may hold is unknown.
        """
        return seen

    def timeline(
        self,
        rules: Sequence[Rule],
        on_sample: Callable[[TimelineSample], None],
        *,
        skip_this_page: bool,
    ) -> AbstractAsyncContextManager[TimelineSource | None]:
        """Report every change that bears on the rules. None if only looks can tell of them."""
        return nullcontext()

    def snapshots(self, store: SnapshotStore) -> AbstractAsyncContextManager[None]:
        """Hand over the DOM that each look sees, if there is one."""
        return nullcontext()

    def filter_navigation(
        self, allows: Callable[[str], bool]
    ) -> AbstractAsyncContextManager[NavigationFilter | None]:
        """None where the screen has no pages. Raises SetupError."""
        return nullcontext()


def first_page_deadline(clock: Clock, within: float) -> Deadline:
    """An app may take longer to start than a step may take."""
    longer = min(_FIRST_PAGE_FACTOR * within, _FIRST_PAGE_SECONDS)
    return Deadline.after(clock, max(DEFAULT_WITHIN, within, longer))


async def warm_up(surface: Surface, clock: Clock) -> None:
    """To OCR all the text of a first screen is new, so that look is not charged to a step."""
    if surface.capabilities.noisy:
        await surface.look(Query(), Deadline.after(clock, _FIRST_LOOK_SECONDS))
