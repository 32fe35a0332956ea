"""Surefoot as a bot: the product's own executor, with its default policy."""

from contextlib import AbstractContextManager, nullcontext

from surefoot.agent.executor import Executor
from surefoot.agent.step_log import StepContext
from surefoot.core.clock import Clock
from surefoot.core.observation import ScreenImage
from surefoot.core.protocols import Attributes, Span, Surface
from surefoot.core.results import StepResult
from surefoot.lab.trials import STEPS

NAME = "Surefoot"


class _NoTrace:
    """A tracer, and its only span. Ten thousand traces would be of no use to anyone."""

    def span(self, name: str, attributes: Attributes) -> AbstractContextManager[Span]:
        return nullcontext(self)

    def set(self, attributes: Attributes) -> None: ...

    def fail(self, reason: str) -> None: ...

    def frame(self, picture: ScreenImage) -> None: ...

    def keep(self, name: str, picture: ScreenImage) -> None: ...

    def step(self, result: StepResult) -> None: ...


async def play(surface: Surface, clock: Clock) -> bool:
    """It says that it finished if every step succeeded. No state check helps it."""
    executor = Executor(StepContext(surface, _NoTrace(), clock))
    for number, step in enumerate(STEPS, 1):
        if not (await executor.run(step, number)).succeeded:
            return False
    return True
