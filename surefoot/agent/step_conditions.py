"""`if`: whether a step runs at all."""

from surefoot.agent.resting import NEVER_STILL_SECONDS, look_and_tell_if_busy
from surefoot.agent.step_log import StepContext, StepError, StepLog
from surefoot.checks.conditions import judge
from surefoot.core.actions import Step
from surefoot.core.clock import spell_duration
from surefoot.core.conditions import Condition, describe_condition, queries_of
from surefoot.core.errors import SurfaceError
from surefoot.core.evidence import CheckOutcome
from surefoot.core.observation import Query
from surefoot.core.results import StepResult
from surefoot.core.variables import bind

_POLL_SECONDS = 0.04
_STILL_SECONDS = 0.12
_STEADY_SECONDS, _NOISY_STEADY_SECONDS = 0.08, 0.5
"""How long the answer must stay the same, on a page that is at rest."""


class StepConditions:
    """For one run."""

    def __init__(self, context: StepContext) -> None:
        self._context = context
        self._by_block: dict[int, CheckOutcome] = {}

    async def rule_out(self, step: Step, number: int) -> StepResult | None:
        """None if the step is to run. Else it is skipped, or failed if that cannot be told."""
        if not step.only_if:
            return None
        log = StepLog(self._context, step, number)
        for each in step.only_if:
            condition = bind(each.condition, self._context.variables)
            log.expected = f"if {describe_condition(condition)}"
            try:
                outcome = self._by_block.get(each.block or 0)
                outcome = outcome or await self._judge_at_rest(condition, step.within)
            except StepError as error:
                return log.result(error)
            except SurfaceError as error:
                return log.result(log.broken_off("surface_lost", str(error)))
            if each.block:
                self._by_block[each.block] = outcome
            if not outcome.holds:
                log.status, log.seen = "skipped", outcome.seen
                return log.result()
        return None

    async def _judge_at_rest(self, condition: Condition, within: float) -> CheckOutcome:
        """A page that is on its way shows what it will not keep, and lacks what is to come."""
        context, query = self._context, Query(queries=queries_of(condition), thorough=True)
        deadline, ticking = context.deadline(within), context.deadline(NEVER_STILL_SECONDS)
        steady = _NOISY_STEADY_SECONDS if context.surface.capabilities.noisy else _STEADY_SECONDS
        last, since = None, context.clock.now()
        with context.recorder.span("check", {"surefoot.if": describe_condition(condition)}):
            while True:
                began, still_for = context.clock.now(), None if ticking.expired else _STILL_SECONDS
                seen, is_busy = await look_and_tell_if_busy(context, query, still_for, deadline)
                outcome = judge(condition, seen)
                if seen.starting:
                    deadline = context.deadline(within)
                if is_busy or outcome.holds != last:
                    last, since = outcome.holds, context.clock.now()
                is_known = outcome.holds is not None and not seen.loading
                if is_known and (began - since >= steady or deadline.expired):
                    return outcome
                if deadline.expired:
                    why = "the page is still loading" if seen.loading else outcome.seen
                    reason = f"after {spell_duration(within)}, its `if` cannot be told: {why}"
                    advice = "If the page is only slow, raise `within`."
                    raise StepError("not_observable", reason, advice)
                await context.clock.sleep(_POLL_SECONDS)
