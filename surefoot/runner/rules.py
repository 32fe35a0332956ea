"""Keeping the timeline of a run that has temporal rules, and having them judged on it."""

from collections.abc import Sequence
from dataclasses import replace

from surefoot.checks.conditions import judge
from surefoot.checks.rules import judge_rule
from surefoot.core.clock import Clock, Deadline
from surefoot.core.conditions import AllOf, probes_of
from surefoot.core.observation import Observation, Query
from surefoot.core.protocols import Surface
from surefoot.core.results import RuleResult, StepResult
from surefoot.core.rules import Always, Never, Rule, Timeline, TimelineSample, TimelineSource
from surefoot.core.scenario import Scenario
from surefoot.runner.wrapping import WrappedSurface
from surefoot.traces.recorder import RunRecorder

_POLL_SECONDS = 0.02
_MOST_PICTURED = 10


class RuleMonitor:
    def __init__(self, scenario: Scenario, clock: Clock, recorder: RunRecorder) -> None:
        self.rules = scenario.rules
        self.opens_a_page = scenario.url is not None
        self.clock = clock
        self._recorder = recorder
        self._moments: list[TimelineSample] = []
        self._truths: dict[int, tuple[bool | None, ...]] = {}
        self._pictured = 0
        self._noisy = False
        self._watcher: TimelineSource | None = None

    def watch_with(self, watcher: TimelineSource, *, noisy: bool) -> None:
        self._watcher, self._noisy = watcher, noisy

    def note(self, moment: TimelineSample) -> None:
        self._moments.append(moment)
        truths = tuple(judge(rule.condition, moment.seen).holds for rule in self.rules)
        if self._truths.get(moment.tab) == truths:
            return
        self._truths[moment.tab] = truths
        self._recorder.moment(moment, truths)
        suspect = any(map(_may_break, self.rules, truths))
        if suspect and self._pictured < _MOST_PICTURED:  # A flash is long gone when the run ends.
            self._pictured += 1
            self._recorder.want_frame(moment.at)

    async def conclude(
        self, steps: Sequence[StepResult], started_at: float, *, wait: bool
    ) -> tuple[RuleResult, ...]:
        """With patience, watch on until every rule is settled, or one is broken."""
        while self._watcher:
            now = self.clock.now()
            await self._watcher.catch_up()
            timeline = Timeline(self._moments, started_at, now, self._noisy)
            rulings = [judge_rule(rule, timeline, steps) for rule in self.rules]
            results = tuple(ruling.result for ruling in rulings if ruling.result)
            is_open = any(ruling.open_until for ruling in rulings)
            if not (wait and is_open and all(result.holds for result in results)):
                return results
            await self.clock.sleep(_POLL_SECONDS)
        return ()


def _may_break(rule: Rule, holds: bool | None) -> bool:
    return holds is not None and isinstance(rule, Never if holds else Always)


class SampledSurface(WrappedSurface):
    """A `TimelineSource` for a screen with no DOM: each look of the run is also a sample."""

    def __init__(self, surface: Surface, keeper: RuleMonitor) -> None:
        super().__init__(surface)
        self._keeper = keeper
        self._probes = probes_of(AllOf(tuple(rule.condition for rule in keeper.rules)))

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        at, probes = self._keeper.clock.now(), tuple(dict.fromkeys((*query.probes, *self._probes)))
        seen = await super().look(replace(query, probes=probes), deadline)
        found = {probe: seen.found[probe] for probe in self._probes if probe in seen.found}
        self._keeper.note(TimelineSample(at, replace(seen, aim=None, found=found)))
        return seen

    async def catch_up(self) -> None:
        for _ in range(2 if self.capabilities.noisy else 1):
            await self.look(Query(), Deadline.after(self._keeper.clock, 0))
