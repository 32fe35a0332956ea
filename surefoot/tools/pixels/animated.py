"""What changes on a screen by itself, and so confirms no input."""

import re
from collections.abc import Sequence

from surefoot.tools.pixels.rect import Rect

TIME = re.compile(r"\d[:.]\d\d|\d ?(?:s|ms|sec\w*|min\w*)\b")
_SETTLED = 0.6
"""Seconds after an input from which a change counts as the screen's own doing."""
_REMEMBERED = 10.0


class AnimatedRegions:
    """The places that change with no input: clocks, spinners, tickers."""

    def __init__(self) -> None:
        self._places: dict[Rect, float] = {}
        self._last_input = float("-inf")
        self._answered = True

    def input_sent(self, now: float) -> None:
        self._last_input, self._answered = now, False

    def saw(self, patches: Sequence[Rect], screen: Rect, now: float) -> None:
        """The first change after an input is its answer, however late it comes."""
        if self._answered and now - self._last_input > _SETTLED:
            self._places |= {patch: now for patch in patches if patch.area < screen.area / 8}
        self._answered |= bool(patches)
        self._places = {p: at for p, at in self._places.items() if now - at < _REMEMBERED}

    @property
    def places(self) -> tuple[Rect, ...]:
        return tuple(self._places)


def without_digits(text: str) -> str:
    return re.sub(r"\d+", "0", text)
