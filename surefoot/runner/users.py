"""The surfaces of a run's users, as one surface: that of the user whom the run goes on as."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import Any, Self, TypeAlias

from surefoot.core.actions import MAIN_USER, Step, SwitchUser
from surefoot.core.clock import Clock, Deadline
from surefoot.core.dom_snapshots import SnapshotStore
from surefoot.core.downloads import DownloadedFile
from surefoot.core.evidence import Evidence, Json, PageSearch
from surefoot.core.inputs import Delivery, InputResult
from surefoot.core.observation import Observation, Query, Write
from surefoot.core.protocols import NavigationFilter
from surefoot.core.rules import Rule, TimelineSample, TimelineSource
from surefoot.core.scenario import Scenario
from surefoot.core.web_surface import OpenTab, WebSurface, first_page_deadline
from surefoot.runner.user_logs import JoinedPageLog, JoinedTimeline
from surefoot.runner.wrapping import WrappedSurface

MOST_USERS = 20

_ForUser: TypeAlias = Callable[[str, WebSurface], Awaitable[object]]


def last_user(steps: Sequence[Step]) -> str:
    """Whom the run will end as, if it takes every step."""
    names = (step.action.name for step in reversed(steps) if isinstance(step.action, SwitchUser))
    return next(names, MAIN_USER)


class UserSurfaces(WrappedSurface, WebSurface):
    """Writes, downloads, the log and the timeline are those of all users."""

    _surface: WebSurface

    def __init__(
        self,
        scenario: Scenario,
        open_surface: Callable[[Scenario], AbstractAsyncContextManager[WebSurface]],
        clock: Clock,
        *,
        has_one_user: bool,
    ) -> None:
        self.user = MAIN_USER
        self._scenario = scenario
        self._open_surface = open_surface
        self._clock = clock
        self._has_one_user = has_one_user or scenario.url is None
        self._surfaces: dict[str, WebSurface] = {}
        self._started = {MAIN_USER}
        self._on_new_user: list[_ForUser] = []
        self._stack = AsyncExitStack()
        self._log = JoinedPageLog()
        self._timeline: JoinedTimeline | None = None

    async def __aenter__(self) -> Self:
        await self._select(MAIN_USER)
        self.capabilities = self._surface.capabilities
        self.page_log = self._log if self._surface.page_log else None
        return self

    async def __aexit__(self, *failure: Any) -> None:
        await self._stack.__aexit__(*failure)

    @asynccontextmanager
    async def as_user(self, name: str) -> AsyncIterator[None]:
        """With that user's cookies, and no page opened for it."""
        before = self.user
        await self._select(before if self._has_one_user else name)
        yield
        await self._select(before)

    async def switch_user(self, name: str, deadline: Deadline) -> InputResult:
        if name not in self._surfaces:
            if self._has_one_user:
                return await super().switch_user(name, deadline)
            if len(self._surfaces) >= MOST_USERS:
                problem = f"a run has at most {MOST_USERS} users"
                return InputResult(Delivery.STOPPED, problem=problem)
        await self._select(name)
        if name in self._started or self._scenario.url is None:
            return InputResult(Delivery.REACHED)
        self._started.add(name)
        longer = first_page_deadline(self._clock, deadline.remaining)
        return await self.open(self._scenario.url, longer)

    def renderer(self) -> str:
        return self._surface.renderer()

    def url(self) -> str | None:
        return self._surface.url()

    async def open(self, url: str, deadline: Deadline) -> InputResult:
        return await self._surface.open(url, deadline)

    async def tabs(self, deadline: Deadline) -> Sequence[OpenTab]:
        return await self._surface.tabs(deadline)

    async def is_busy(self, deadline: Deadline, still_for: float | None) -> bool:
        return await self._surface.is_busy(deadline, still_for)

    async def cookies(self, url: str) -> str:
        return await self._surface.cookies(url)

    async def storage_state(self) -> Json:
        return await self._surface.storage_state()

    def writes(self) -> list[Write] | None:
        if self._surface.writes() is None:
            return None
        return [write for each in self._surfaces.values() for write in each.writes() or ()]

    def downloads(self) -> Sequence[DownloadedFile] | None:
        if self._surface.downloads() is None:
            return None
        return [file for each in self._surfaces.values() for file in each.downloads() or ()]

    def pending_writes(self) -> list[Write]:
        return [write for each in self._surfaces.values() for write in each.pending_writes()]

    async def reload(
        self, url: str, query: Query, deadline: Deadline, page_search: PageSearch | None = None
    ) -> Evidence:
        return await self._surface.reload(url, query, deadline, page_search)

    async def search_lists(
        self, seen: Observation, page_search: PageSearch, deadline: Deadline | None
    ) -> Observation:
        return await self._surface.search_lists(seen, page_search, deadline)

    @asynccontextmanager
    async def timeline(
        self,
        rules: Sequence[Rule],
        on_sample: Callable[[TimelineSample], None],
        *,
        skip_this_page: bool,
    ) -> AsyncIterator[TimelineSource | None]:
        self._timeline = joined = JoinedTimeline(on_sample, self._clock, self.user)

        async def watch(name: str, surface: WebSurface) -> None:
            watching = surface.timeline(rules, joined.listener(name), skip_this_page=skip_this_page)
            if source := await stack.enter_async_context(watching):
                joined.sources.append(source)

        async with AsyncExitStack() as stack, self._for_each_user(watch):
            yield joined if joined.sources else None

    @asynccontextmanager
    async def snapshots(self, store: SnapshotStore) -> AsyncIterator[None]:
        async def record(_: str, surface: WebSurface) -> None:
            await stack.enter_async_context(surface.snapshots(store))

        async with AsyncExitStack() as stack, self._for_each_user(record):
            yield

    @asynccontextmanager
    async def filter_navigation(
        self, allows: Callable[[str], bool]
    ) -> AsyncIterator[NavigationFilter | None]:
        """Only the present user's navigation is reported. That of the others is stopped too."""
        filters: dict[str, NavigationFilter | None] = {}

        async def hold(name: str, surface: WebSurface) -> None:
            filters[name] = await stack.enter_async_context(surface.filter_navigation(allows))

        async with AsyncExitStack() as stack, self._for_each_user(hold):
            yield filters[self.user]

    @asynccontextmanager
    async def _for_each_user(self, apply: _ForUser) -> AsyncIterator[None]:
        """Those that there are, and those that come."""
        for name, surface in self._surfaces.items():
            await apply(name, surface)
        self._on_new_user.append(apply)
        try:
            yield
        finally:
            self._on_new_user.remove(apply)

    async def _select(self, name: str) -> None:
        if name not in self._surfaces:
            scenario = self._scenario
            if name != MAIN_USER:
                scenario = replace(scenario, sign_in_from=scenario.users.get(name))
            surface = await self._stack.enter_async_context(self._open_surface(scenario))
            self._surfaces[name] = surface
            for apply in self._on_new_user:
                await apply(name, surface)
        self.user, self._surface = name, self._surfaces[name]
        if self._surface.page_log:
            self._log.go_on_with(self._surface.page_log)
        if self._timeline:
            self._timeline.go_on_as(name)
