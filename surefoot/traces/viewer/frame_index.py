"""Which stored frame shows a moment, and how far it can be trusted.

Steps can be faster than the screen is painted. A frame that may show another moment than the one
it is put next to carries a warning.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from surefoot.core.results import StepResult
from surefoot.traces.layout import Frame

PAINT_SECONDS = 0.5
"""A change that was seen in the page is taken to be painted within this time."""

OLDER_THAN_LAST_INPUT = (
    "Older than the previous input, so the screen may have changed since. "
    "Use --frames exact for a true picture."
)
NOTHING_OLDER = (
    "The first frame, painted after this input was sent. Use --frames exact for a true picture."
)
NOTHING_NEWER = "No newer frame was stored. This one is from before the input."
LATER_THAN_NEXT_INPUT = "Painted after the next input was sent, so it may show that one too."


@dataclass(frozen=True, slots=True)
class FrameMatch:
    frame: Frame
    warning: str | None = None


class FrameIndex:
    def __init__(self, frames: Sequence[Frame], steps: Sequence[StepResult]) -> None:
        self._frames = frames
        self._times = [frame.at for frame in frames]
        sent = [attempt.acted_at for step in steps for attempt in step.history]
        closed = [c.caught_at for step in steps for c in step.catches if c.kind == "popup"]
        self._inputs = [-math.inf, *sorted(sent + closed), math.inf]

    def before(self, at: float) -> FrameMatch | None:
        """The screen as it stood when an input was sent, or a catch was made."""
        if (frame := self._showing(at)) is None:  # A run can get ahead of its first frame.
            soon = [first for first in self._frames[:1] if first.at <= at + PAINT_SECONDS]
            return FrameMatch(soon[0], NOTHING_OLDER) if soon else None
        previous = self._inputs[bisect_left(self._inputs, at) - 1]
        return FrameMatch(frame, OLDER_THAN_LAST_INPUT if frame.at < previous else None)

    def after(self, at: float, *, since: float | None = None) -> FrameMatch | None:
        """The screen once what was seen at that moment had been painted.

        `since` is the time of the input that caused it; by default the last one.
        """
        if since is None:
            since = self._inputs[bisect_left(self._inputs, at) - 1]
        following = self._inputs[bisect_right(self._inputs, since)]
        index = bisect_left(self._times, at)
        soon = [f for f in self._frames[index : index + 1] if f.at <= at + PAINT_SECONDS]
        showing = self._showing(at)
        if soon and soon[0].at <= following:
            return FrameMatch(soon[0])
        if showing and showing.at > since:
            return FrameMatch(showing)
        if soon:
            return FrameMatch(soon[0], LATER_THAN_NEXT_INPUT)
        return FrameMatch(showing, NOTHING_NEWER) if showing else None

    def nearest(self, at: float) -> FrameMatch | None:
        """For a state that began at that moment: the first frame that can show it, if soon."""
        index = bisect_left(self._times, at)
        if index < len(self._frames) and self._times[index] <= at + PAINT_SECONDS:
            return FrameMatch(self._frames[index])
        neighbours = self._frames[max(0, index - 1) : index + 1]
        return FrameMatch(min(neighbours, key=lambda f: abs(f.at - at))) if neighbours else None

    def _showing(self, at: float) -> Frame | None:
        index = bisect_right(self._times, at)
        return self._frames[index - 1] if index else None
