"""One attempt: act once, then check."""

from dataclasses import replace

from surefoot.agent.attempt_state import AttemptState, describe_expectation
from surefoot.agent.failures import describe_write
from surefoot.agent.fields import FilledFields
from surefoot.agent.look import control_in
from surefoot.agent.plan import PlannedInput, gesture_for, plan_input
from surefoot.agent.step_log import StepContext, StepLog
from surefoot.core.actions import Click, Toggle, Type, describe_action
from surefoot.core.conditions import PictureQuery, probes_of
from surefoot.core.inputs import Delivery, Input
from surefoot.core.observation import Observation, Query
from surefoot.core.results import Attempt, Catch
from surefoot.policies.retry import QUIET_SECONDS, RetryReason, may_earn_retry_by_quiet

_SPARE_LOOKS = 2
"""Past the deadline, for a noisy observer whose last looks disagree."""


async def attempt(
    context: StepContext,
    log: StepLog,
    fields: FilledFields,
    move: PlannedInput,
    before: Observation,
    ground: RetryReason | None,
) -> AttemptState:
    """`ground` is what allows this attempt, if it is the second."""
    number, control, started_at = (2 if ground else 1), control_in(before), context.clock.now()
    event = Input(
        gesture_for(move, control, again=ground is not None),
        move.step.dialog,
        fields.elements(before) if move.may_submit else (),
    )
    with context.recorder.span("attempt", {"surefoot.attempt": number}) as span:
        if context.exact_frames:
            await context.take_picture()
        log.attempts, acted_at = max(log.attempts, number), context.clock.now()
        with context.recorder.span("act", {"surefoot.gesture": type(event.gesture).__name__}):
            receipt = await context.surface.send(event, context.deadline(move.step.within))
        capabilities = context.surface.capabilities
        watch = AttemptState(
            move.aimed_at(control), capabilities, before, receipt, context.clock.now()
        )
        try:
            with context.recorder.span("check", {"surefoot.expected": log.expected or ""}):
                await _check(context, watch, fields)
            if not watch.confirmed:
                span.fail(watch.finding.seen)
                await _catch_wrong_click(context, log, watch)
        finally:
            log.history.append(
                Attempt(
                    number=number,
                    action=describe_action(move.action),
                    started_at=started_at,
                    acted_at=acted_at,
                    ended_at=context.clock.now(),
                    delivery=receipt.delivery.value,
                    confirmed=watch.confirmed,
                    expected=describe_expectation(move),
                    seen=watch.finding.seen,
                    element=str(control.element) if control else None,
                    box=control.element.box if control else None,
                    point=control.point if control else None,
                    writes=tuple(map(describe_write, watch.effects.writes[:10])),
                    retried_because=ground.value if ground else None,
                )
            )
    return watch


async def _check(context: StepContext, watch: AttemptState, fields: FilledFields) -> None:
    """Look until the change shows. The look that declares a miss begins after the deadline."""
    deadline = context.deadline(watch.move.step.within)
    query = watch.query
    if not watch.move.may_submit:
        query = replace(query, probes=tuple(dict.fromkeys(query.probes + fields.watched)))
    if query.aim is None:
        query = replace(query, prefetch=_next_look(watch.move, fields))
    spare_looks = _SPARE_LOOKS
    while True:
        last_chance = deadline.expired
        watch.take(await context.look(query, deadline), context.clock.now())
        if watch.confirmed and (last_chance or not watch.worth_waiting):
            return
        if watch.receipt.problem or (watch.surely_missed and not watch.finding.holds):
            return
        if last_chance and watch.wavering and spare_looks:
            spare_looks -= 1
        elif last_chance:
            short_of_quiet = QUIET_SECONDS - watch.miss.seconds_since_input
            if short_of_quiet <= 0 or not may_earn_retry_by_quiet(watch.miss):
                return
            deadline = context.deadline(short_of_quiet)
        await context.surface.changed(deadline)


def _next_look(move: PlannedInput, fields: FilledFields) -> Query | None:
    """A step with no retry to spare gets a look of its own, as late as can be."""
    step = move.upcoming
    if (
        step is None
        or step.repeatable is False
        or not isinstance(step.action, Click | Toggle | Type)
    ):
        return None
    following, probes = plan_input(step, step.action), probes_of(step.expect)
    if any(isinstance(probe, PictureQuery) for probe in probes):
        return None
    if not move.may_submit:  # Once it is confirmed, the fields are forgotten.
        probes += fields.to_read_before(following)
    return Query(following.aim, probes)


async def _catch_wrong_click(context: StepContext, log: StepLog, watch: AttemptState) -> None:
    receipt, control = watch.receipt, watch.control
    if control is None or not (receipt.intercepted_by or watch.miss.off_target):
        return
    await context.take_picture()
    stopped = receipt.delivery in (Delivery.STOPPED, Delivery.PRESSED)
    log.catches.append(
        Catch(
            kind="wrong_click",
            intended=str(control.element),
            found=receipt.intercepted_by or "a place beside the target",
            outcome="stopped" if stopped else "landed",
            caught_at=context.clock.now(),
            point=control.point,
            box=control.element.box,
        )
    )
