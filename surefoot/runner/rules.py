"""Keeping the timeline of a run that has temporal rules, and having them judged on it."""

from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace

from surefoot.checks.conditions import judge
from surefoot.checks.rules import judge_rule
from surefoot.core.clock import Clock, Deadline
from surefoot.core.conditions import AllOf, queries_of
from surefoot.core.observation import Observation, Query
from surefoot.core.protocols import Surface
from surefoot.core.results import RuleResult, StepResult
from surefoot.core.rules import Always, Never, Rule, Timeline, TimelineSample, TimelineSource
from surefoot.core.scenario import Scenario
from surefoot.core.web_surface import WebSurface
from surefoot.runner.wrapping import WrappedSurface
from surefoot.traces.recorder import RunRecorder

_POLL_SECONDS = 0.02
_MOST_PICTURED = 10


class RuleMonitor:
    def __init__(self, scenario: Scenario, clock: Clock, recorder: RunRecorder) -> None:
        self._rules = scenario.rules
        self._opens_a_page = scenario.url is not None
        self._clock = clock
        self._recorder = recorder
        self._samples: list[TimelineSample] = []
        self._truths: dict[int, tuple[bool | None, ...]] = {}
        self._pictured = 0
        self._noisy = False
        self._source: TimelineSource | None = None

    async def watch(self, web: WebSurface, surface: Surface, stack: AsyncExitStack) -> Surface:
        """Keep the timeline from now on. Gives the surface that the run is to look through."""
        timeline = web.timeline(self._rules, self.note, skip_this_page=self._opens_a_page)
        self._source = await stack.enter_async_context(timeline)
        if self._source is None:
            self._source = surface = SampledSurface(surface, self._rules, self._clock, self.note)
            self._noisy = surface.capabilities.noisy
        return surface

    def note(self, sample: TimelineSample) -> None:
        self._samples.append(sample)
        truths = tuple(judge(rule.condition, sample.seen).holds for rule in self._rules)
        if self._truths.get(sample.tab) == truths:
            return
        self._truths[sample.tab] = truths
        self._recorder.sample(sample, truths)
        suspect = any(map(_may_break, self._rules, truths))
        if suspect and self._pictured < _MOST_PICTURED:  # A flash is long gone when the run ends.
            self._pictured += 1
            self._recorder.want_frame(sample.at)

    async def conclude(
        self, steps: Sequence[StepResult], started_at: float, *, wait: bool
    ) -> tuple[RuleResult, ...]:
        """With `wait`, watch on until every rule is settled, or one is broken."""
        while self._source:
            now = self._clock.now()
            await self._source.catch_up()
            timeline = Timeline(self._samples, started_at, now, self._noisy)
            statuses = [judge_rule(rule, timeline, steps) for rule in self._rules]
            results = tuple(status.result for status in statuses if status.result)
            is_open = any(status.open_until for status in statuses)
            if not (wait and is_open and all(result.holds for result in results)):
                return results
            await self._clock.sleep(_POLL_SECONDS)
        return ()


def _may_break(rule: Rule, holds: bool | None) -> bool:
    return holds is not None and isinstance(rule, Never if holds else Always)


class SampledSurface(WrappedSurface):
    """A `TimelineSource` for a screen with no DOM: each look of the run is also a sample."""

    def __init__(
        self,
        surface: Surface,
        rules: Sequence[Rule],
        clock: Clock,
        on_sample: Callable[[TimelineSample], None],
    ) -> None:
        super().__init__(surface)
        self._clock = clock
        self._on_sample = on_sample
        self._queries = queries_of(AllOf(tuple(rule.condition for rule in rules)))

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        at, queries = self._clock.now(), tuple(dict.fromkeys((*query.queries, *self._queries)))
        seen = await super().look(replace(query, queries=queries), deadline)
        found = {wanted: seen.found[wanted] for wanted in self._queries if wanted in seen.found}
        self._on_sample(TimelineSample(at, replace(seen, actionability=None, found=found)))
        return seen

    async def catch_up(self) -> None:
        for _ in range(2 if self.capabilities.noisy else 1):
            await self.look(Query(), Deadline.after(self._clock, 0))
