"""Whether a goal's expected change has come, by our own looks and by nothing else."""

from dataclasses import replace

from surefoot.agent.guards import Guard
from surefoot.agent.plan import PlannedInput
from surefoot.agent.step_log import EVIDENCE_SECONDS, StepContext, dialog_error
from surefoot.checks.freshness import FreshChange
from surefoot.core.conditions import Condition, Requested, leaves, queries_of
from surefoot.core.observation import Effects, Observation, Query, Write
from surefoot.core.urls import url_fits

_POLL_SECONDS = 0.1


class GoalWatcher(Guard):
    """A guard that stops nothing: it only has to know when an input is sent."""

    def __init__(self, context: StepContext, expect: Condition | None) -> None:
        self.expect = expect
        self.seen = "nothing was seen"
        self.url: str | None = None
        self.title: str | None = None
        self._context = context
        self._query = Query(queries=queries_of(expect), thorough=True)
        self._change: FreshChange | None = None
        self._latest: Effects | None = None
        """None until the first input: effects before it belong to an earlier step."""
        self._earlier = Effects()
        self._looks_held = 0
        self._looks_needed = 2 if context.surface.capabilities.noisy else 1
        self._dialogs: list[str] = []

    @property
    def reached(self) -> bool:
        """Once true it stays so, since a message may show only for a moment."""
        return self._looks_held >= self._looks_needed

    async def begin(self, within: float) -> None:
        """What a page shows once it has loaded is no change, so that is waited for."""
        deadline = self._context.deadline(within)
        while (before := await self._look()).loading and not deadline.expired:
            await self._context.surface.changed(deadline)
        if self.expect:
            self._change = FreshChange(self.expect, before)
            self.seen = self._change.judge(before).seen

    async def wait(self, seconds: float) -> None:
        """Look at least once, and until it is reached or the time has passed."""
        deadline = self._context.deadline(seconds)
        while not self.reached:
            await self.check()
            if self.reached or (deadline.expired and not self._looks_held):
                return
            await self._context.clock.sleep(min(_POLL_SECONDS, deadline.remaining))

    async def check(self) -> None:
        now = await self._look()
        if self._change is None or self.reached:
            return
        outcome = self._change.judge(now)
        self._looks_held = self._looks_held + 1 if outcome.holds else 0
        self.seen = outcome.seen

    def dialogs(self) -> list[str]:
        """In words, the native dialogs that came between inputs, since the last call."""
        said, self._dialogs = self._dialogs, []
        return said

    async def before_input(self, planned: PlannedInput, seen: Observation) -> None:
        latest = self._latest or Effects()
        self._earlier = Effects(
            writes=self._earlier.writes + tuple(filter(self._is_asked_for, latest.writes)),
            downloads=self._earlier.downloads + latest.downloads,
            exceptions=(*(self._earlier.exceptions or ()), *(latest.exceptions or ())),
        )
        self._latest = Effects()

    def _is_asked_for(self, write: Write) -> bool:
        wanted = leaves(self.expect) if self.expect else ()
        return any(isinstance(it, Requested) and url_fits(it.url, write.url) for it in wanted)

    async def _look(self) -> Observation:
        """A surface counts effects from the last input. The goal counts them from its first."""
        deadline = self._context.deadline(EVIDENCE_SECONDS)
        seen = await self._context.surface.look(self._query, deadline)
        self.url, self.title = seen.url, seen.title
        self._dialogs += [
            dialog_error(it).reason for it in seen.effects.dialogs if not it.announced
        ]
        if self._latest is None:
            return replace(seen, effects=Effects())
        self._latest = now = seen.effects
        writes = self._earlier.writes + now.writes
        downloads = self._earlier.downloads + now.downloads
        if now.exceptions is not None:
            now = replace(now, exceptions=(*(self._earlier.exceptions or ()), *now.exceptions))
        return replace(seen, effects=replace(now, writes=writes, downloads=downloads))
