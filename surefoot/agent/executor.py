"""The one loop: look, act, check; on a miss look again, and retry once if the policy allows."""

from collections.abc import Sequence
from dataclasses import replace

from tenacity import AsyncRetrying, retry_if_result, stop_after_attempt

from surefoot.agent.attempt_state import AttemptState, describe_expectation
from surefoot.agent.cells import plan_cell_edit
from surefoot.agent.check import send_and_check
from surefoot.agent.failures import explain_failure
from surefoot.agent.fields import FilledFields
from surefoot.agent.guards import Guard
from surefoot.agent.lists import inputs_to_choose
from surefoot.agent.look import wait_until_actionable
from surefoot.agent.passive import run_passive
from surefoot.agent.plan import (
    PlannedInput,
    already_set,
    click_point,
    plan_drop,
    plan_input,
    plan_list_choice,
)
from surefoot.agent.refill import explain_refill, plan_refill
from surefoot.agent.step_log import StepContext, StepError, StepLog
from surefoot.core.actions import Do, Drag, PassiveAction, Step, SwitchTab, SwitchUser, UseTool
from surefoot.core.observation import Effects, Observation
from surefoot.core.results import Status, StepResult
from surefoot.policies.retry import MOST_ATTEMPTS

_RETRY_ONCE = AsyncRetrying(  # On the policy's word, and never on an error.
    stop=stop_after_attempt(MOST_ATTEMPTS),
    retry=retry_if_result(lambda attempt: attempt.retry_reason is not None),
    retry_error_callback=lambda state: state.outcome and state.outcome.result(),
)


class Executor:
    """Carries out every step of every driver."""

    def __init__(self, context: StepContext, guards: Sequence[Guard] = ()) -> None:
        self.context = context
        self.guards = list(guards)
        self.last_effects = Effects()
        """What the last input of the last step was seen to cause."""
        self.missed_attempt: AttemptState | None = None
        """The last step's own last input, if its check came to an end and missed."""
        self._fields = FilledFields(context.surface.capabilities)
        self._running: StepLog | None = None

    async def run(self, step: Step, number: int, next_step: Step | None = None) -> StepResult:
        """A step that goes wrong is a result, not an exception."""
        self._running = log = StepLog(self.context, step, number)
        self.last_effects, self.missed_attempt = Effects(), None
        async with log.recording():  # A StepError becomes the result.
            log.status = await self._run(log, next_step)
        self._running, result = None, log.result()
        for guard in self.guards:
            guard.after_step(result, self.last_effects)
        return result

    def interrupted(self) -> StepResult | None:
        """The result of a step that was cancelled on the way, if one was."""
        log, self._running = self._running, None
        return log.result(log.broken_off("interrupted", "the run was interrupted")) if log else None

    async def _run(self, log: StepLog, next_step: Step | None = None) -> Status:
        action = log.step.action
        assert not isinstance(action, Do | UseTool), "these run as groups of other steps"
        if isinstance(action, SwitchTab | SwitchUser):
            self._fields.forget_all()
        if isinstance(action, PassiveAction):  # It sends no input.
            return await run_passive(action, log)
        planned = plan_input(log.step, action, next_step)
        if isinstance(action, Drag):
            drop = click_point(await self._look(plan_drop(log.step, action), log))
            planned = replace(planned, drop=drop)
        return await self._perform(planned, log)

    async def _perform(self, planned: PlannedInput, log: StepLog) -> Status:
        log.expected = describe_expectation(planned)
        before = await self._look(planned, log)
        if state := self._fields.skip_if_set(planned, before):
            log.seen = state.seen
            return "already_done"
        inputs = plan_cell_edit(planned, before, log)
        if inputs is None and (choice := plan_list_choice(planned, before)):
            inputs = inputs_to_choose(choice, log)
        if inputs is not None:  # A cell or a custom list takes several.
            async for each in inputs:
                status = await self._perform(each, log)
            return status
        attempts: list[AttemptState] = []

        async def attempt() -> AttemptState:
            first = attempts[0] if attempts else None
            seen = await self._look_before_retry(first, log) if first else before
            if seen is not None:
                for guard in self.guards:
                    await guard.before_input(planned, seen)
                reason = first.retry_reason if first else None
                attempts.append(await send_and_check(planned, seen, self._fields, log, reason))
            return attempts[-1]

        last: AttemptState = await _RETRY_ONCE.copy()(attempt)
        log.seen, self.last_effects = last.outcome.seen, last.effects
        log.notes += self._fields.update(last)
        if not last.confirmed:
            self.missed_attempt = (
                last if self._running and planned.step is self._running.step else None
            )
            raise explain_failure(attempts)
        return "done"

    async def _look(
        self, planned: PlannedInput, log: StepLog, after: AttemptState | None = None
    ) -> Observation:
        """Look until the input can be sent. Before a submit, set again what the page has lost."""
        while True:
            seen, changed = await wait_until_actionable(planned, self._fields, log, after)
            if changed is None:
                return seen
            if refill := await plan_refill(changed, seen, self._fields, log):
                inputs_so_far = len(log.history)
                try:  # Its inputs and catches join this step's own.
                    await self._run(replace(log, step=refill))
                except StepError as error:
                    raise explain_refill(refill, error) from None
                if after:
                    after.disturbed |= len(log.history) > inputs_so_far

    async def _look_before_retry(self, first: AttemptState, log: StepLog) -> Observation | None:
        """None if the change has come late, which a second click would undo, or the retry is no
        longer allowed."""
        index = len(log.history) - 1
        try:
            seen = await self._look(first.planned, log, after=first)
        except StepError as error:
            if first.effects.quiet or error.code == "unexpected_dialog":
                raise
            return None  # What the first attempt caused matters more than this look.
        if first.confirmed:
            log.confirm_late(index, first.outcome.seen)
        return seen if first.retry_reason and not already_set(first.planned, seen).holds else None
