"""The seams between the executor, the screen and the trace."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Protocol, TypeAlias

from surefoot.core.clock import Deadline
from surefoot.core.inputs import Input, InputResult
from surefoot.core.observation import Capabilities, ListedElement, Observation, Query, ScreenImage
from surefoot.core.results import StepResult
from surefoot.core.targets import ElementQuery

Attributes: TypeAlias = Mapping[str, str | int | float | bool]


class Surface(Protocol):
    """A screen and its observer. No method loops, and each ends soon after its deadline.

    A method called at its deadline still makes one honest try. A screen that has hung or died
    raises `SurfaceError`.
    """

    @property
    def capabilities(self) -> Capabilities: ...

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        """Read the screen. May scroll the aim into view, and sends no other input."""

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        """Send the input at most once, and count effects from now. Only the executor repeats."""

    async def changed(self, deadline: Deadline) -> None:
        """Return when another look may see something new, at the latest after a short poll."""

    async def scroll_to_find(self, probe: ElementQuery, deadline: Deadline) -> None:
        """Scroll on a little, in search of a target that is drawn only when in view."""

    async def list_elements(self, deadline: Deadline) -> tuple[ListedElement, ...]:
        """List what a step could name: controls, then headings and other text. Not cheap."""

    async def screenshot(self, deadline: Deadline, *, still: bool = False) -> ScreenImage:
        """An exact picture of the viewport, with secrets covered.

        `still` asks for no caret, and for endless animations at their start, where that can be had.
        """


class Span(Protocol):
    def set(self, attributes: Attributes) -> None: ...

    def fail(self, reason: str) -> None: ...


class Tracer(Protocol):
    """Keeps the evidence of one run. It removes secrets from all text, and never raises."""

    def span(self, name: str, attributes: Attributes) -> AbstractContextManager[Span]:
        """A child of the span that is open in this task."""

    def frame(self, picture: ScreenImage) -> None:
        """Offer a picture of the screen. Those around attempts and catches are kept."""

    def keep(self, name: str, picture: ScreenImage) -> None:
        """Store a picture that the scenario asked for."""

    def step(self, result: StepResult) -> None:
        """A step has ended. It is on disk when this returns."""
