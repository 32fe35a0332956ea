"""The seams between the executor, the screen and the trace."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Protocol, TypeAlias, TypeVar, runtime_checkable

from pydantic import BaseModel

from surefoot.core.actions import Step
from surefoot.core.clock import Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.geometry import Box
from surefoot.core.inputs import Input, InputResult
from surefoot.core.messages import Message, ModelResponse, ToolSpec
from surefoot.core.observation import (
    Capabilities,
    ListedElement,
    Matches,
    Observation,
    Query,
    ScreenImage,
)
from surefoot.core.results import StepResult
from surefoot.core.snapshot import Snapshot
from surefoot.core.specs import StepSpec, TargetSpec
from surefoot.core.targets import ElementQuery, Target

Attributes: TypeAlias = Mapping[str, str | int | float | bool]
Args = TypeVar("Args", bound=BaseModel)


class Actions(Protocol):
    """All that a `Driver` or a `Tool` receives. It takes one call at a time.

    What it returns is frozen, with secrets removed from text. A step or target that is not valid
    raises `InputError`.
    """

    @property
    def variables(self) -> Mapping[str, str]:
        """A copy of what `read` steps have stored, as it was read."""

    async def act(
        self, step: StepSpec | Step, *, next_step: Step | None = None, last: bool = False
    ) -> StepResult:
        """Run one guarded step and record it.

        `next_step` only prefetches a look. `last` only has the state checks read first, so that
        they can settle this step if it ends unconfirmed.
        """

    async def snapshot(
        self, find: str | None = None, *, settle: bool = False, durable: bool = False
    ) -> Snapshot:
        """The screen as a tree, in which each item has a reference that `act` takes as a target.

        `find` keeps what has those words, and what holds it. `settle` waits until the app has
        drawn. `durable` gives a flat list in its place, with targets that a scenario can keep.
        """

    async def resolve(self, step: StepSpec | Step) -> Step:
        """The step with a durable target for each reference: one to `act` on next, and to save.

        Raises `InputError` if a reference has gone stale. `act` does this by itself.
        """

    async def find(self, target: TargetSpec | Target) -> Matches:
        """What the target matches now, as `visible` would judge it. Only loading is waited for."""

    async def screenshot(self) -> ScreenImage: ...

    async def group(
        self, step: StepSpec | Step, work: Callable[["Actions"], Awaitable[None]]
    ) -> StepResult:
        """Record all that `work` does as this one step, which is done if its `expect` follows."""


class Driver(Protocol):
    """Chooses the steps of a run. Returning ends its turn, and decides nothing."""

    async def run(self, steps: Sequence[Step], ui: Actions) -> None:
        """`steps` are the scenario's own. Each must go to `ui.act` or `ui.group`, for a pass."""


class Tool(Protocol[Args]):
    """A named sequence of guarded steps, for a scenario's `tool` step and for the model."""

    name: str
    description: str
    args: type[Args]

    async def run(self, args: Args, ui: Actions) -> None:
        """The first step that misses ends the tool. Text in its steps is taken literally."""


class Surface(Protocol):
    """A screen that can be read and sent input. Pass your own to `run` as `surface=`.

    No method loops, and each ends soon after its deadline. One that is called at its deadline
    still makes one honest try. A screen that has hung or died raises `SurfaceError`.

    A subclass needs only `look`, `send` and `list_elements`.
    """

    capabilities: Capabilities = Capabilities()

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        """Read the screen. May scroll the target into view, and sends no other input."""

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        """Send the input at most once, and count effects from now. Only the executor repeats."""

    async def list_elements(self, deadline: Deadline) -> Sequence[ListedElement]:
        """List what a step could name: controls, then headings and other text. Not cheap."""

    async def list_tree(self, deadline: Deadline) -> Sequence[ListedElement]:
        """All that the screen shows, for an agent: with `depth`, if the surface knows structure."""
        return await self.list_elements(deadline)

    async def suggest_targets(self, query: ElementQuery, deadline: Deadline) -> Sequence[Target]:
        """Ways to write a target for the element `query.handle`, best first. Each is then tried."""
        return ()

    async def changed(self, deadline: Deadline) -> None:
        """Return when another look may see something new, at the latest after a short poll."""
        await deadline.clock.sleep(min(0.05, deadline.remaining))

    async def scroll_to_find(self, query: ElementQuery, deadline: Deadline) -> None:
        """Scroll on a little, in search of a target that is drawn only when in view."""
        return

    async def screenshot(self, deadline: Deadline, *, still: bool = False) -> ScreenImage:
        """An exact picture of the viewport, with secrets covered.

        `still` asks for no caret, and for endless animations at their start, where that can be had.
        """
        raise SurfaceError("this surface takes no screenshots")


class NavigationFilter(Protocol):
    """Keeps a browser's tabs and frames from loading pages that are not allowed."""

    def turned_back(self) -> list[str]:
        """The pages that tabs were kept from since the last call."""

    async def foreign_frame_at(self, box: Box) -> str | None:
        """The URL of a frame from elsewhere that lies at this place."""


@runtime_checkable
class Model(Protocol):
    """A language model. It proposes tool calls, and nothing that it says changes a verdict."""

    name: str

    async def respond(
        self, messages: Sequence[Message], tools: Sequence[ToolSpec], deadline: Deadline
    ) -> ModelResponse:
        """Answer the history, which only grows and has no secrets. Do not block the event loop.

        The call is cancelled at the deadline. An exception ends the run as an error.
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
