"""Keeps a model, and the secrets that it types, on the allowed origins."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import TypeAlias

from surefoot.agent.guards import Guard
from surefoot.agent.plan import PlannedInput, click_point
from surefoot.agent.step_log import StepError
from surefoot.core.actions import Goto, Type
from surefoot.core.observation import Observation
from surefoot.core.protocols import NavigationFilter
from surefoot.core.scenario import Scenario
from surefoot.core.text import excerpt
from surefoot.policies.origins import Origins, own_urls

_ADD_ORIGIN = "If it belongs to the app, the scenario must list it under `allowed_origins`."

_Filtering: TypeAlias = AbstractAsyncContextManager[NavigationFilter | None]


class OriginGuard(Guard):
    def __init__(
        self, scenario: Scenario, filter_navigation: Callable[[Callable[[str], bool]], _Filtering]
    ) -> None:
        self.allowed = Origins(own_urls(scenario))
        self._scenario = scenario
        self._needs_first_page = scenario.url is None
        self._filter_navigation = filter_navigation
        self._filter: NavigationFilter | None = None

    @asynccontextmanager
    async def filtering(self, url: str | None) -> AsyncIterator[None]:
        """Block navigation meanwhile. In the user's own page, the first `url` is allowed."""
        if self._needs_first_page:
            self.allowed = Origins([*own_urls(self._scenario), url or ""])
            self._needs_first_page = False
        async with self._filter_navigation(self.allowed.allows) as self._filter:
            yield

    def require_allowed(self, url: str | None) -> None:
        if url is not None and not self.allowed.allows(url):
            reason = f"{excerpt(url)} is not on an allowed origin"
            raise StepError("foreign_origin", reason, _ADD_ORIGIN)

    def blocked(self) -> list[str]:
        """In words, the navigations that were blocked since the last call."""
        urls = dict.fromkeys(self._filter.turned_back() if self._filter else ())
        return [f"{excerpt(url)} was blocked, as it is not on an allowed origin" for url in urls]

    async def before_input(self, planned: PlannedInput, seen: Observation) -> None:
        self.require_allowed(seen.url)
        match planned.action, click_point(seen):
            case Goto(url), _:
                self.require_allowed(url)
            case Type(_, text), field if field and self._scenario.secrets.name_in(text):
                if frame := self._filter and await self._filter.foreign_frame_at(field.element.box):
                    reason = f"a secret may not be typed into a frame from {excerpt(frame)}"
                    raise StepError("foreign_origin", reason, _ADD_ORIGIN)
