"""How a screen that is no browser answers the questions of `WebSurface`."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext

from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.evidence import Evidence, Json, Scrutiny, Unreadable
from surefoot.core.inputs import Input, InputResult, Navigate
from surefoot.core.observation import Observation, Query, Write
from surefoot.core.protocols import NavigationFilter, Surface, WebSurface
from surefoot.core.rules import Rule, TimelineSample, TimelineSource

_FIRST_LOOK_SECONDS = 5.0


class BaseSurface(WebSurface):
    """It has no network to watch and no second tab. A surface overrides what it can do."""

    def renderer(self) -> str:
        return "a desktop"

    def url(self) -> str | None:
        return None

    async def open(self, url: str, deadline: Deadline) -> InputResult:
        return await self.send(Input(Navigate(url)), deadline)

    async def cookies(self, url: str) -> str:
        return ""

    async def storage_state(self) -> Json:
        raise SurfaceError("only a browser has one")

    def writes(self) -> list[Write] | None:
        return None

    def pending_writes(self) -> list[Write]:
        return []

    async def reload(
        self, url: str, query: Query, deadline: Deadline, scrutiny: Scrutiny | None = None
    ) -> Evidence:
        return Unreadable("this surface cannot open a second tab")

    async def search_lists(
        self, seen: Observation, scrutiny: Scrutiny, deadline: Deadline | None
    ) -> Observation:
        return seen

    def timeline(
        self,
        rules: Sequence[Rule],
        on_sample: Callable[[TimelineSample], None],
        *,
        skip_this_page: bool,
    ) -> AbstractAsyncContextManager[TimelineSource | None]:
        return nullcontext()

    def filter_navigation(
        self, allows: Callable[[str], bool]
    ) -> AbstractAsyncContextManager[NavigationFilter | None]:
        return nullcontext()


async def warm_up(surface: Surface, clock: Clock) -> None:
    """To OCR all the text of a first screen is new, so that look is not charged to a step."""
    if surface.capabilities.noisy:
        await surface.look(Query(), Deadline.after(clock, _FIRST_LOOK_SECONDS))
