"""The simulated app as a surface, seen either as a DOM or as pixels would show it."""

import base64
from collections.abc import Hashable, Iterable
from copy import copy
from dataclasses import dataclass
from random import Random

from surefoot.core.clock import Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.geometry import Size
from surefoot.core.inputs import Delivery, EnterText, Input, InputResult, KeyPress, PointerClick
from surefoot.core.matching import find_matches
from surefoot.core.observation import (
    Actionability,
    Capabilities,
    ClickPoint,
    Effects,
    ListedElement,
    Matches,
    Observation,
    Overlay,
    Query,
    Reaction,
    ScreenImage,
    Write,
)
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.core.web_surface import WebSurface
from surefoot.tools.simulation.app import FakeApp, Widget
from surefoot.tools.simulation.input import FakeInput, Fault, Sent
from surefoot.tools.simulation.noise import Noise, NoisyLook

_WHITE_PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg=="
)


@dataclass(frozen=True, slots=True)
class Costs:
    """Seconds of virtual time."""

    look: float = 0.01
    click: float = 0.01
    settle: float = 0.0
    """After every input."""
    type: float = 0.01
    poll: float = 0.1
    """Between two looks."""


@dataclass(frozen=True, slots=True)
class _BeforeInput:
    """How the app stood when an input was sent."""

    appearance: Hashable
    requests: int
    timers: int
    field: Widget | None
    """The one that the input types into."""
    around_field: Hashable


class SimulatedSurface(WebSurface):
    """A `FakeApp` as a surface. It takes clicks, text and keys, and its screenshots are blank."""

    def __init__(
        self,
        app: FakeApp,
        capabilities: Capabilities | None = None,
        *,
        faults: Iterable[Fault | None] = (),
        noises: Iterable[Noise] = (),
        costs: Costs | None = None,
        random: Random | None = None,
    ) -> None:
        """`faults` are used up one an input, and `noises` one a look. After them all is well."""
        self.capabilities = capabilities or Capabilities()
        self._random = random or Random(0)
        self._input = FakeInput(app, copy(self._random), faults)
        self.inputs = self._input.log
        """What became of each click, and of each text."""
        self._app = app
        self._costs = costs or Costs()
        self._noises = iter(noises)
        self.clock = app.clock
        self._before: _BeforeInput | None = None
        self._sent: Sent | None = None
        self._last: tuple[NoisyLook, Effects] | None = None
        self._last_ended_at = 0.0

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        if not (query.reuse and self._last and self._last_ended_at == self.clock.now()):
            self._last = (
                NoisyLook(self._app, next(self._noises, Noise()), self._random),
                self._effects(),
            )
            self.clock.advance(self._costs.look)
            self._last_ended_at = self.clock.now()
        look, effects = self._last
        found = {each: _matches(look, each) for each in query.queries}
        actionability = _actionability(look, query.act_on) if query.act_on else None
        return Observation(actionability=actionability, found=found, effects=effects)

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        app, costs = self._app, self._costs
        self._last = self._sent = None
        typing = event.gesture if isinstance(event.gesture, EnterText) else None
        field = app.widget_at(typing.on.point) if typing else None
        counts = len(app.requests), app.timers_started
        self._before = _BeforeInput(app.appearance(), *counts, field, app.appearance(field))
        match event.gesture:
            case PointerClick(on):
                sent, seconds = self._input.click(on.point, on.element.name), costs.click
            case EnterText(on, text):
                sent = self._input.click(on.point, on.element.name, text)
                seconds = costs.click + costs.type
            case KeyPress():  # No widget listens to keys.
                self.clock.advance(costs.click + costs.settle)
                return InputResult(
                    Delivery.REACHED if self.capabilities.all_effects else Delivery.UNKNOWN
                )
            case gesture:
                kind = type(gesture).__name__
                return InputResult(Delivery.STOPPED, problem=f"the simulation has no {kind}")
        self._sent = sent
        stalled = sent.fault is Fault.TIMED_OUT
        self.clock.advance(deadline.remaining if stalled else seconds + costs.settle)
        return _result_of(sent) if self.capabilities.all_effects else InputResult(Delivery.UNKNOWN)

    async def changed(self, deadline: Deadline) -> None:
        self.clock.advance(min(self._costs.poll, deadline.remaining))

    async def list_elements(self, deadline: Deadline) -> tuple[ListedElement, ...]:
        await self.look(Query(reuse=True), deadline)
        assert self._last is not None
        return tuple(map(ListedElement, self._last[0].elements))

    async def screenshot(self, deadline: Deadline, *, still: bool = False) -> ScreenImage:
        """Blank, so that a model can be asked. A still one is compared, and would always match."""
        if still:
            raise SurfaceError("the simulation draws no pictures")
        return ScreenImage(_WHITE_PIXEL, "png", self.clock.now(), Size(1280, 800))

    def pending_writes(self) -> list[Write]:
        sent = self._app.requests if self.capabilities.all_effects else []
        return [Write("POST", r.path, traced=True, open=True) for r in sent if r.status is None]

    def _effects(self) -> Effects:
        app, before = self._app, self._before
        if before is None:
            return Effects()
        reactions = [Reaction.SCREEN_CHANGED] if app.appearance() != before.appearance else []
        confined = app.appearance(before.field) == before.around_field
        if not self.capabilities.all_effects:
            return Effects(reactions=tuple(reactions), confined=confined)
        handled = self._sent is not None and self._sent.handled
        if not handled:
            reactions.clear()  # Like the DOM observer, it knows the page's own doing.
        if app.timers_started > before.timers:
            reactions.append(Reaction.TIMER)
            confined = False
        writes = tuple(
            Write("POST", sent.path, traced=handled, open=sent.status is None, status=sent.status)
            for sent in app.requests[before.requests :]
        )
        return Effects(writes, tuple(reactions), confined=confined)


def _result_of(sent: Sent) -> InputResult:
    if sent.fault is Fault.TIMED_OUT:
        return InputResult(Delivery.UNKNOWN)
    if sent.fault is Fault.REPLACED:
        return InputResult(Delivery.PRESSED)
    if sent.landed_on == sent.meant_for:
        return InputResult(Delivery.REACHED)
    if sent.landed_on:
        return InputResult(Delivery.STRAYED, sent.landed_on)
    return InputResult(Delivery.STOPPED, sent.intercepted_by)


def _matches(look: NoisyLook, query: ElementQuery) -> Matches:
    """A bare name must be the whole name, so that noise alone decides whether it is found."""
    if not query.target.is_bare_name and query.target != Target():
        return find_matches(query, look.elements)
    ask = look.check_shows if query.use is Purpose.SEE else look.find
    elements = tuple(element for name in query.target.names for element in ask(name))
    return Matches(elements, len(elements))


def _actionability(look: NoisyLook, query: ElementQuery) -> Actionability:
    """A target that is not seen while a popup shows is taken to lie under it."""
    matches, popup = _matches(look, query), look.popup
    if matches.only:
        return Actionability(matches, matches.only.box.center)
    if matches.count or popup is None:
        return Actionability(matches)
    buttons = (found for control in popup.controls for found in look.find(control.name))
    controls = tuple(ClickPoint(button, button.box.center) for button in buttons)
    return Actionability(
        matches, overlay=Overlay(popup.handle, "dialog", popup.text, popup.box, controls)
    )
