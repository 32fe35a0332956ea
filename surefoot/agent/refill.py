"""What to do about a field that no longer holds what an earlier step set."""

from dataclasses import replace

from surefoot.agent.fields import FilledField, FilledFields
from surefoot.agent.step_log import StepError, StepLog
from surefoot.core.actions import Step, describe_action
from surefoot.core.observation import Matches, Observation, Query
from surefoot.core.results import Catch
from surefoot.policies.refill import FieldAction, action_for


async def plan_refill(
    field: FilledField, seen: Observation, fields: FilledFields, log: StepLog
) -> Step | None:
    """The step that sets the field again, or None if what it holds is accepted. Or it stops."""
    context, step = log.context, field.planned.step
    found, element, echoes = field.changed(seen) or "", field.element(seen), Matches()
    assert element is not None
    if echo := field.echo:
        deadline = context.deadline(step.within)
        echoes = (await context.look(Query(queries=(echo,)), deadline)).found[echo]
    action = action_for(field.change_to(element, echoes))
    if action is FieldAction.ACCEPT:
        log.notes.append(fields.accept(field, seen))
        return None
    if action is FieldAction.STOP or not field.may_set_again:
        advice = (
            "If the page was still starting, wait for it before that step. If it is meant to "
            "do that, give that step an `expect` for the outcome."
        )
        reason = f"{_undone(step)}: {found}, so nothing was submitted"
        raise StepError("field_wiped", reason, advice, found)
    field.may_set_again = False
    await context.take_picture()
    log.catches.append(
        Catch(
            kind="wiped_field",
            intended=describe_action(step.action),
            found=found,
            outcome="set again",
            caught_at=context.clock.now(),
            box=element.box,
        )
    )
    # Unrepeatable, so that a field which is wiped a second time stops the run.
    return replace(step, expect=None, repeatable=False)


def explain_refill(step: Step, error: StepError) -> StepError:
    return StepError("field_wiped", f"{_undone(step)}, and then {error.reason}", error.advice)


def _undone(step: Step) -> str:
    return f"the page undid an earlier step ({describe_action(step.action)})"
