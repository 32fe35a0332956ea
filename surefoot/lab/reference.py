"""The three reference bots. Each returns whether it thinks that it finished."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from surefoot.core.geometry import Box, Point
from surefoot.core.observation import Element
from surefoot.lab import trials
from surefoot.lab.trials import Trial

_TRIES = 2
_MOST_POPUP_CLICKS = 5


class SeenLabels(Protocol):
    """What one look has read."""

    def find(self, name: str) -> list[Element]: ...

    def check_shows(self, name: str) -> list[Element]: ...


class UnguardedIO(Protocol):
    """Looking and clicking, with no guard between them."""

    async def look(self) -> SeenLabels: ...

    async def click(self, point: Point, meant_for: str, text: str | None = None) -> None:
        """Click, type the text if there is one, and let the page settle."""


@dataclass(frozen=True, slots=True)
class _Goal:
    label: str
    recorded: Box
    shows: Callable[[SeenLabels], bool]
    text: str | None = None


_GOALS = (
    _Goal(trials.SETTINGS, trials.HEADER_RIGHT, lambda s: bool(s.check_shows(trials.HEADING))),
    _Goal(trials.TOGGLE, Trial().toggle, lambda s: any(e.checked for e in s.find(trials.TOGGLE))),
    _Goal(
        trials.FIELD,
        Trial().field,
        lambda s: any(e.value == trials.NAME for e in s.find(trials.FIELD)),
        trials.NAME,
    ),
    _Goal(trials.SAVE, Trial().save, lambda s: bool(s.check_shows(trials.SAVED))),
)


async def replay(io: UnguardedIO) -> bool:
    for goal in _GOALS:
        await io.click(goal.recorded.center, goal.label, goal.text)
    return True


async def look_act(io: UnguardedIO) -> bool:
    """A label that is not seen gets one more look."""
    for goal in _GOALS:
        for _ in range(_TRIES):
            if await _act(io, goal, await _look_for(io, goal)):
                break
        else:
            return False
    return True


async def look_act_check(io: UnguardedIO) -> bool:
    for goal in _GOALS:
        for attempt in range(_TRIES):
            labels = await _look_for(io, goal)
            if attempt and goal.shows(labels):
                break
            if await _act(io, goal, labels) and goal.shows(await io.look()):
                break
        else:
            return False
    return True


BOTS: Mapping[str, Callable[[UnguardedIO], Awaitable[bool]]] = {
    "Replay coordinates": replay,
    "Look, act": look_act,
    "Look, act, check": look_act_check,
}


async def _look_for(io: UnguardedIO, goal: _Goal) -> SeenLabels:
    """Closing a popup that may hide the label costs time, and no attempt."""
    labels = await io.look()
    for _ in range(_MOST_POPUP_CLICKS):
        if labels.find(goal.label) or not (close := labels.find(trials.CLOSE)):
            break
        await io.click(close[0].box.center, trials.CLOSE)
        labels = await io.look()
    return labels


async def _act(io: UnguardedIO, goal: _Goal, labels: SeenLabels) -> bool:
    if found := labels.find(goal.label):
        await io.click(found[0].box.center, goal.label, goal.text)
    return bool(found)
