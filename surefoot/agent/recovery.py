"""Which of an agent's missed steps no longer stand between it and a pass."""

from dataclasses import dataclass, replace

from surefoot.agent.attempt_state import AttemptState
from surefoot.agent.guards import Guard
from surefoot.agent.guards.duplicate_writes import DuplicateWriteGuard
from surefoot.agent.plan import PlannedInput
from surefoot.agent.run_record import RunRecord
from surefoot.agent.step_log import EVIDENCE_SECONDS, StepContext, dialog_error
from surefoot.checks.freshness import came_since
from surefoot.core.actions import InputAction, Select, Step, Toggle, Type, Wait
from surefoot.core.conditions import Condition, Gone, Not, Visible, leaves, queries_of
from surefoot.core.observation import Observation, Query
from surefoot.core.results import StepResult
from surefoot.core.targets import Target
from surefoot.core.variables import bind
from surefoot.policies.misses import did_nothing, does_again, only_read
from surefoot.policies.rejected_forms import Submit


@dataclass
class _Miss:
    step: Step
    result: StepResult
    before: Observation | None
    """The page just before its input, if it had an `expect`."""
    wrote: bool
    only_expect_missed: bool


class Recovery(Guard):
    """A guard that stops nothing. It acts on our own evidence, and never on the agent's word."""

    def __init__(
        self, context: StepContext, record: RunRecord, duplicates: DuplicateWriteGuard
    ) -> None:
        self._context = context
        self._record = record
        self._duplicates = duplicates
        self._before: Observation | None = None
        self._misses: list[_Miss] = []
        self._last: _Miss | None = None
        """The miss after which no input has been sent."""

    async def before_input(self, planned: PlannedInput, seen: Observation) -> None:
        await self.catch_up()
        self._last = None
        self._before = self._duplicates.page_before if planned.step.expect else None

    async def catch_up(self) -> None:
        """A write that a timer sends after its step has ended takes the excuse back."""
        miss = self._last
        if miss and not miss.wrote:
            writes = (await self._look(Query(reuse=True))).effects.writes
            if any(write.traced and not write.only_reads for write in writes):
                miss.wrote = True
                self._record.take_back_excuse(miss.result.number)

    async def review(self, step: Step, result: StepResult, attempt: AttemptState | None) -> None:
        """`step` has just been recorded. `attempt` is its last, if that was seen to its end."""
        if isinstance(step.action, Wait) and result.succeeded:
            await self._confirm_last(step, step.action.condition, result.number)
        if not isinstance(step.action, InputAction):
            return
        missed = {miss.result.number for miss in self._misses}  # No group is among them.
        for submit in self._duplicates.replaced:
            if submit.number in missed:
                self._replace_submit(submit, step, result.number)
        if result.succeeded:
            for miss in self._misses:
                is_next = miss.result.number == result.number - 1
                if not miss.wrote and does_again(step, miss.step, is_next=is_next):
                    self._record.replace(miss.result.number, result.number, None)
        elif result.history and self._context.surface.capabilities.all_effects:
            self._take_miss(step, result, attempt)

    def _take_miss(self, step: Step, result: StepResult, attempt: AttemptState | None) -> None:
        wrote = not only_read(result, attempt.effects.writes if attempt else ())
        only_expect = bool(attempt and attempt.done_but_for_expect)
        self._last = _Miss(step, result, self._before, wrote, only_expect)
        self._misses.append(self._last)
        if not wrote and did_nothing(result):
            self._record.excuse(result.number, "it had no effect", None)
        elif not wrote and only_expect:
            self._record.excuse(result.number, "it wrote nothing", replace(step, expect=None))

    async def _confirm_last(self, wait: Step, written: Condition, number: int) -> None:
        """By the rule for an `expect`: it was false before the input, and holds now."""
        miss = self._last
        if not (miss and miss.before and miss.only_expect_missed):
            return
        condition = bind(written, self._context.variables)
        now = await self._look(Query(queries=queries_of(condition), thorough=True, forms=True))
        sent = [write for write in now.effects.writes if write.traced and not write.is_lookup]
        if any(it.open or it.refused or it.failure for it in sent):
            return
        if came_since(condition, miss.before, now):
            corrected = replace(miss.step, expect=written, within=miss.step.within + wait.within)
            self._record.confirm(miss.result.number, number, corrected)
            self._misses.remove(miss)
            self._last = None

    def _replace_submit(self, submit: Submit, step: Step, number: int) -> None:
        """A replay leaves the rejected one out, unless a later step may need its complaint."""
        rejected, *between = self._record.taken(submit.number, number)
        is_needed = (
            submit.added_fields
            or any(it.expect or not isinstance(it.action, Type | Select | Toggle) for it in between)
            or isinstance(step.expect, Not)
            or any(isinstance(it, Gone) for it in (leaves(step.expect) if step.expect else ()))
        )
        said = submit.complaint and submit.complaint.text
        again = replace(rejected, expect=Visible(Target(names=(said,), nth=1)) if said else None)
        self._record.replace(submit.number, number, again if is_needed else None)

    async def _look(self, query: Query) -> Observation:
        seen = await self._context.surface.look(query, self._context.deadline(EVIDENCE_SECONDS))
        if dialog := seen.effects.unannounced_dialog:  # A surface tells of it once.
            self._record.fail_last(dialog_error(dialog))
        return seen
