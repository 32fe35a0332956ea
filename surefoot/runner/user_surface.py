"""Holding a user's own surface to the protocol, so that a gap in it fails safe."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from typing import Any, TypeVar

from surefoot.core import conditions
from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import InputError, SetupError, SurfaceError
from surefoot.core.inputs import Delivery, Input, InputResult, MoveInHistory, Navigate
from surefoot.core.observation import (
    Actionability,
    Capabilities,
    ListedElement,
    Matches,
    Observation,
    Query,
    Reaction,
    ScreenImage,
)
from surefoot.core.protocols import NavigationFilter, Surface
from surefoot.core.scenario import Scenario
from surefoot.core.secrets import Secrets
from surefoot.core.targets import ElementQuery, Target
from surefoot.core.text import excerpt
from surefoot.core.web_surface import WebSurface
from surefoot.tools.pixels.preflight import values_within
from surefoot.tools.simulation.surface import SimulatedSurface

_Answer = TypeVar("_Answer")

_GRACE_SECONDS = 3.0
"""A call made at its deadline still gets this long."""
_REQUIRED = ("look", "send", "list_elements")
_NOT_ANSWERED = Matches(incomplete_because="the surface did not answer for it")
_EFFECTS = {conditions.Requested: "request", conditions.Downloaded: "download"}


class UserSurface(WebSurface):
    def __init__(self, surface: Surface, secrets: Secrets) -> None:
        self.capabilities = getattr(surface, "capabilities", Capabilities())
        self._surface = surface
        self._secrets = secrets
        self._has_sent = self._has_pages = False

    def renderer(self) -> str:
        return type(self._surface).__name__

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        seen = await self._call(Observation, "look", deadline, query)
        self._has_pages |= seen.url is not None
        effects = seen.effects
        if self._has_sent and not self.capabilities.all_effects:
            # Its silence is no proof that a second click would be harmless.
            possible = (*effects.possible_reactions, Reaction.UNSEEN)
            effects = replace(effects, possible_reactions=possible)
        actionability = (
            (seen.actionability or Actionability(_NOT_ANSWERED)) if query.act_on else None
        )
        found = {each: seen.found.get(each, _NOT_ANSWERED) for each in query.queries}
        return replace(seen, actionability=actionability, found=found, effects=effects)

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        if isinstance(event.gesture, MoveInHistory):
            return InputResult(Delivery.STOPPED, problem="this surface has no history")
        self._has_sent = True
        self._has_pages |= isinstance(event.gesture, Navigate)
        return await self._call(InputResult, "send", deadline, event)

    async def list_elements(self, deadline: Deadline) -> Sequence[ListedElement]:
        return await self._call_for_list(ListedElement, "list_elements", deadline)

    async def list_tree(self, deadline: Deadline) -> Sequence[ListedElement]:
        return await self._call_for_list(ListedElement, "list_tree", deadline)

    async def suggest_targets(self, query: ElementQuery, deadline: Deadline) -> Sequence[Target]:
        return await self._call_for_list(Target, "suggest_targets", deadline, query)

    async def changed(self, deadline: Deadline) -> None:
        await self._call(object, "changed", deadline)

    async def scroll_to_find(self, query: ElementQuery, deadline: Deadline) -> None:
        await self._call(object, "scroll_to_find", deadline, query)

    async def screenshot(self, deadline: Deadline, *, still: bool = False) -> ScreenImage:
        if self._secrets:  # It is never told them, so it cannot cover them.
            raise SurfaceError("a custom surface takes no screenshots in a scenario with secrets")
        return await self._call(ScreenImage, "screenshot", deadline, still=still)

    def filter_navigation(
        self, allows: Callable[[str], bool]
    ) -> AbstractAsyncContextManager[NavigationFilter | None]:
        if self._has_pages:
            raise SetupError("A custom surface cannot keep a model to the allowed origins.")
        return super().filter_navigation(allows)

    async def _call_for_list(
        self, kind: type[_Answer], name: str, deadline: Deadline, *args: Any
    ) -> Sequence[_Answer]:
        listed = await self._call(object, name, deadline, *args)
        if not (isinstance(listed, Sequence) and all(isinstance(it, kind) for it in listed)):
            raise SurfaceError(f"{self.renderer()}.{name} gave no list of {kind.__name__}")
        return listed

    async def _call(
        self, kind: type[_Answer], name: str, deadline: Deadline, *args: Any, **options: Any
    ) -> _Answer:
        """Raises SurfaceError. A method that the surface lacks has the protocol's default."""
        method = getattr(self._surface, name, None) or getattr(super(), name)
        label = f"{self.renderer()}.{name}"
        try:
            async with asyncio.timeout(deadline.remaining + _GRACE_SECONDS) as limit:
                answer = await method(*args, deadline, **options)
        except SurfaceError:
            raise
        except Exception as error:
            said = excerpt(self._secrets.redact(f"{type(error).__name__}: {error}"), 300)
            what = "did not end by its deadline" if limit.expired() else f"raised {said}"
            raise SurfaceError(f"{label} {what}") from error
        if not isinstance(answer, kind):
            raise SurfaceError(f"{label} gave {type(answer).__name__}, not {kind.__name__}")
        return answer


def adapt(surface: Surface | None, secrets: Secrets) -> WebSurface | None:
    if surface is None or isinstance(surface, SimulatedSurface):
        return surface
    return UserSurface(surface, secrets)


def clock_of(surface: Surface | None) -> Clock | None:
    """The simulation has a time of its own, which the run must keep."""
    return surface.clock if isinstance(surface, SimulatedSurface) else None


def refuse_unsuitable_for(surface: Surface, scenario: Scenario) -> None:
    """Raises InputError with all that is wrong with the surface, or that it cannot serve."""
    if isinstance(surface, type) or not all(hasattr(surface, name) for name in _REQUIRED):
        raise InputError("`surface` must be an object with `look`, `send` and `list_elements`.")
    capabilities = getattr(surface, "capabilities", Capabilities())
    if not isinstance(capabilities, Capabilities):
        raise InputError("The surface's `capabilities` must be a `surefoot.types.Capabilities`.")
    if problems := dict.fromkeys(_problems(scenario, capabilities)):
        raise InputError("\n".join(problems) + " Nothing was run.")


def _problems(scenario: Scenario, capabilities: Capabilities) -> Iterator[str]:
    source = scenario.source or scenario.name
    keys = ("app", "display", "auth", "sign_in_from", "users", "save_sign_in", "mocks", "headers")
    for key in (*(it for it in keys if getattr(scenario, it)), *scenario.browser_settings.given()):
        yield f'{source}: "{key}" cannot be used with `surface=`.'
    for part in (*scenario.steps, *scenario.verify, *scenario.rules):
        where = part.location or source
        if (kind := getattr(part, "kind", None)) in ("reload", "download"):
            yield f'{where}: "{kind}" needs a browser of Surefoot\'s, not `surface=`.'
        for value in () if capabilities.all_effects else values_within(part):
            if effect := _EFFECTS.get(type(value)):  # Unseen, it would make a `never` rule hold.
                yield f'{where}: "{effect}" needs a surface that sees all effects.'
