"""The simulated screen as a surface, seen either as a DOM or as pixels would show it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from random import Random

from surefoot.core.clock import Deadline
from surefoot.core.inputs import Delivery, EnterText, Input, InputResult, KeyPress, PointerClick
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
    Write,
)
from surefoot.core.targets import ElementQuery, Purpose
from surefoot.tools.base_surface import BaseSurface
from surefoot.tools.simulation.app import FakeApp, Widget
from surefoot.tools.simulation.input import FakeInput, Fault, Sent
from surefoot.tools.simulation.noise import Noise, NoisyLook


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
class _Mark:
    """How the screen stood when an input was sent."""

    appearance: Hashable
    requests: int
    timers: int
    field: Widget | None
    """The one that the input types into."""
    around_field: Hashable


class SimulatedSurface(BaseSurface):
    """It takes clicks, text and keys. Targets are whole names."""

    def __init__(
        self,
        screen: FakeApp,
        hands: FakeInput,
        capabilities: Capabilities,
        costs: Costs,
        noise: Callable[[], Noise],
        random: Random,
    ) -> None:
        """`noise` is asked before each look."""
        self.capabilities = capabilities
        self._screen = screen
        self._hands = hands
        self._costs = costs
        self._noise = noise
        self._random = random
        self._clock = screen.clock
        self._mark: _Mark | None = None
        self._sent: Sent | None = None
        self._last: tuple[NoisyLook, Effects] | None = None
        self._last_ended_at = 0.0

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        if not (query.reuse and self._last and self._last_ended_at == self._clock.now()):
            self._last = NoisyLook(self._screen, self._noise(), self._random), self._effects()
            self._clock.advance(self._costs.look)
            self._last_ended_at = self._clock.now()
        sight, effects = self._last
        found = {probe: _matches(sight, probe) for probe in query.probes}
        aim = _aim(sight, query.aim) if query.aim else None
        return Observation(aim=aim, found=found, effects=effects)

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        screen, costs = self._screen, self._costs
        self._last = self._sent = None
        typing = event.gesture if isinstance(event.gesture, EnterText) else None
        field = screen.widget_at(typing.on.point) if typing else None
        counts = len(screen.requests), screen.timers_started
        self._mark = _Mark(screen.appearance(), *counts, field, screen.appearance(field))
        match event.gesture:
            case PointerClick(on):
                sent, seconds = self._hands.click(on.point, on.element.name), costs.click
            case EnterText(on, text):
                sent = self._hands.click(on.point, on.element.name, text)
                seconds = costs.click + costs.type
            case KeyPress():  # No widget listens to keys.
                self._clock.advance(costs.click + costs.settle)
                return InputResult(
                    Delivery.REACHED if self.capabilities.all_effects else Delivery.UNKNOWN
                )
            case gesture:
                kind = type(gesture).__name__
                return InputResult(Delivery.STOPPED, problem=f"the simulation has no {kind}")
        self._sent = sent
        stalled = sent.fault is Fault.TIMED_OUT
        self._clock.advance(deadline.remaining if stalled else seconds + costs.settle)
        return _receipt(sent) if self.capabilities.all_effects else InputResult(Delivery.UNKNOWN)

    async def changed(self, deadline: Deadline) -> None:
        self._clock.advance(min(self._costs.poll, deadline.remaining))

    async def list_elements(self, deadline: Deadline) -> tuple[ListedElement, ...]:
        await self.look(Query(reuse=True), deadline)
        assert self._last is not None
        sight = self._last[0]
        return tuple(ListedElement(found) for name in sight.names for found in sight.find(name))

    def pending_writes(self) -> list[Write]:
        sent = self._screen.requests if self.capabilities.all_effects else []
        return [Write("POST", r.path, traced=True, open=True) for r in sent if r.status is None]

    def _effects(self) -> Effects:
        screen, mark = self._screen, self._mark
        if mark is None:
            return Effects()
        reactions = [Reaction.SCREEN_CHANGED] if screen.appearance() != mark.appearance else []
        confined = screen.appearance(mark.field) == mark.around_field
        if not self.capabilities.all_effects:
            return Effects(reactions=tuple(reactions), confined=confined)
        heard = self._sent is not None and self._sent.heard
        if not heard:
            reactions.clear()  # Like the DOM observer, it knows the page's own doing.
        if screen.timers_started > mark.timers:
            reactions.append(Reaction.TIMER)
            confined = False
        writes = tuple(
            Write("POST", sent.path, traced=heard, open=sent.status is None, status=sent.status)
            for sent in screen.requests[mark.requests :]
        )
        return Effects(writes, tuple(reactions), confined=confined)


def _receipt(sent: Sent) -> InputResult:
    if sent.fault is Fault.TIMED_OUT:
        return InputResult(Delivery.UNKNOWN)
    if sent.fault is Fault.REPLACED:
        return InputResult(Delivery.PRESSED)
    if sent.landed_on == sent.meant_for:
        return InputResult(Delivery.REACHED)
    if sent.landed_on:
        return InputResult(Delivery.STRAYED, sent.landed_on)
    return InputResult(Delivery.STOPPED, sent.intercepted_by)


def _matches(sight: NoisyLook, probe: ElementQuery) -> Matches:
    ask = sight.check_shows if probe.use is Purpose.SEE else sight.find
    elements = tuple(element for name in probe.target.names for element in ask(name))
    return Matches(elements, len(elements))


def _aim(sight: NoisyLook, probe: ElementQuery) -> Actionability:
    """A target that is not seen while a popup shows is taken to lie under it."""
    matches, popup = _matches(sight, probe), sight.popup
    if matches.only:
        return Actionability(matches, matches.only.box.center)
    if matches.count or popup is None:
        return Actionability(matches)
    buttons = (found for control in popup.controls for found in sight.find(control.name))
    controls = tuple(ClickPoint(button, button.box.center) for button in buttons)
    return Actionability(
        matches, cover=Overlay(popup.handle, "dialog", popup.text, popup.box, controls)
    )
