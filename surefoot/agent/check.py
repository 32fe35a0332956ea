"""One attempt: act once, then check."""

from dataclasses import replace

from surefoot.agent.attempt_state import AttemptState, describe_expectation
from surefoot.agent.failures import list_writes
from surefoot.agent.fields import FilledFields
from surefoot.agent.plan import PlannedInput, click_point, gesture_for, plan_input
from surefoot.agent.resting import look_at_rest
from surefoot.agent.step_log import StepContext, StepLog
from surefoot.core.actions import Click, Toggle, Type, describe_action
from surefoot.core.conditions import PictureQuery, queries_of
from surefoot.core.inputs import Delivery, Input
from surefoot.core.observation import Observation, Query
from surefoot.core.results import Attempt, Catch
from surefoot.policies.retry import QUIET_SECONDS, RetryReason, may_earn_retry_by_quiet

_SPARE_LOOKS = 2
"""Past the deadline, for a noisy observer whose last looks disagree."""


async def send_and_check(
    planned: PlannedInput,
    before: Observation,
    fields: FilledFields,
    log: StepLog,
    reason: RetryReason | None,
) -> AttemptState:
    """`reason` is what allows this attempt, if it is the second."""
    context = log.context
    number, control, started_at = (2 if reason else 1), click_point(before), context.clock.now()
    event = Input(
        gesture_for(planned, control, again=reason is not None),
        planned.step.dialog or ("dismiss" if planned.step.expects_anything else None),
        fields.elements(before) if planned.may_submit else (),
        planned.barrier,
    )
    with context.recorder.span("attempt", {"surefoot.attempt": number}) as span:
        if context.exact_frames:
            await context.take_picture()
        log.attempts, acted_at = max(log.attempts, number), context.clock.now()
        with context.recorder.span("act", {"surefoot.gesture": type(event.gesture).__name__}):
            sent = await context.surface.send(event, context.deadline(planned.step.within))
        capabilities = context.surface.capabilities
        attempt = AttemptState(
            planned.pinned_to(control), capabilities, before, sent, context.clock.now()
        )
        try:
            with context.recorder.span("check", {"surefoot.expected": log.expected or ""}):
                await _wait_for_change(context, attempt, fields)
                if attempt.confirmed and planned.step.expects_anything:
                    attempt.effects = (await look_at_rest(context, planned.step.within)).effects
            if not attempt.confirmed:
                span.fail(attempt.outcome.seen)
                await _catch_wrong_click(log, attempt)
        finally:
            log.history.append(
                Attempt(
                    number=number,
                    action=describe_action(planned.action),
                    started_at=started_at,
                    acted_at=acted_at,
                    ended_at=context.clock.now(),
                    delivery=sent.delivery.value,
                    confirmed=attempt.confirmed,
                    expected=describe_expectation(planned),
                    seen=attempt.outcome.seen,
                    element=str(control.element) if control else None,
                    box=control.element.box if control else None,
                    point=control.point if control else None,
                    writes=list_writes(attempt.effects)[:10],
                    retried_because=reason.value if reason else None,
                )
            )
    return attempt


async def _wait_for_change(
    context: StepContext, attempt: AttemptState, fields: FilledFields
) -> None:
    """Look until the change shows. The look that declares a miss begins after the deadline."""
    deadline = context.deadline(attempt.planned.step.within)
    query = attempt.query
    if not attempt.planned.may_submit:
        query = replace(query, queries=tuple(dict.fromkeys(query.queries + fields.watched)))
    if query.act_on is None:
        query = replace(query, prefetch=_next_look(attempt.planned, fields))
    spare_looks = _SPARE_LOOKS
    while True:
        last_chance = deadline.expired
        attempt.take(await context.look(query, deadline), context.clock.now())
        if attempt.confirmed and (last_chance or not attempt.worth_waiting):
            return
        if attempt.sent.problem or (attempt.surely_missed and not attempt.outcome.holds):
            return
        if last_chance and attempt.unsettled and spare_looks:
            spare_looks -= 1
        elif last_chance:
            short_of_quiet = QUIET_SECONDS - attempt.evidence.seconds_since_input
            if short_of_quiet <= 0 or not may_earn_retry_by_quiet(attempt.evidence):
                return
            deadline = context.deadline(short_of_quiet)
        await context.surface.changed(deadline)


def _next_look(planned: PlannedInput, fields: FilledFields) -> Query | None:
    """A step with no retry to spare gets a look of its own, as late as can be."""
    step = planned.next_step
    if (
        step is None
        or planned.step.expects_anything
        or step.repeatable is False
        or not isinstance(step.action, Click | Toggle | Type)
    ):
        return None
    following, queries = plan_input(step, step.action), queries_of(step.expect)
    if any(isinstance(wanted, PictureQuery) for wanted in queries):
        return None
    if not planned.may_submit:  # Once it is confirmed, the fields are forgotten.
        queries += fields.to_read_before(following)
    return Query(following.act_on, queries)


async def _catch_wrong_click(log: StepLog, attempt: AttemptState) -> None:
    context = log.context
    sent, control = attempt.sent, attempt.control
    if control is None or not (sent.intercepted_by or attempt.evidence.off_target):
        return
    await context.take_picture()
    stopped = sent.delivery in (Delivery.STOPPED, Delivery.PRESSED)
    log.catches.append(
        Catch(
            kind="wrong_click",
            intended=str(control.element),
            found=sent.intercepted_by or "a place beside the target",
            outcome="stopped" if stopped else "landed",
            caught_at=context.clock.now(),
            point=control.point,
            box=control.element.box,
        )
    )
