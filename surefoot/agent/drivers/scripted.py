"""The default driver."""

from collections.abc import Sequence

from surefoot.core.actions import Step
from surefoot.core.protocols import Actions


class ScriptedDriver:
    """Runs the scenario's steps in order, until one does not succeed."""

    async def run(self, steps: Sequence[Step], ui: Actions) -> None:
        for step, following in zip(steps, [*steps[1:], None], strict=False):
            if not (await ui.act(step, next_step=following, last=following is None)).succeeded:
                return
