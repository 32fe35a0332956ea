"""Steps that send no input."""

from typing import assert_never

from surefoot.agent.look import TargetPoller
from surefoot.agent.step_log import StepContext, StepError, StepLog
from surefoot.checks.conditions import describe_value, judge
from surefoot.core import actions
from surefoot.core.clock import spell_duration
from surefoot.core.conditions import Condition, describe_condition, probes_of
from surefoot.core.observation import Element, Query
from surefoot.core.targets import ElementQuery, Purpose, Target


async def perform_passive(
    context: StepContext, log: StepLog, action: actions.PassiveAction, within: float
) -> dict[str, str]:
    """Carry the action out, and give the variables that it has read."""
    match action:
        case actions.Wait(condition):
            await wait_until(context, log, condition, within)
        case actions.Pause(seconds):
            await context.clock.sleep(seconds)
        case actions.Screenshot(name):
            context.recorder.keep(name, await context.surface.screenshot(context.deadline(within)))
        case actions.Scroll(target):
            log.expected = f"{target} is in view"
            log.seen = f"{await _find(context, log, target, within, in_view=True)} is in view"
        case actions.Read(target, variable):
            log.expected = f"{target} shows"
            element = await _find(context, log, target, within, in_view=False)
            log.seen = describe_value(element)
            return {variable: element.text if element.value is None else element.value}
        case _:
            assert_never(action)
    return {}


async def wait_until(
    context: StepContext, log: StepLog, condition: Condition, within: float
) -> None:
    log.expected = describe_condition(condition)
    needed, held = (2 if context.surface.capabilities.noisy else 1), 0
    query = Query(probes=probes_of(condition), thorough=True, picks_tab="new")
    search = TargetPoller(context, log, query, within)
    with context.recorder.span("check", {"surefoot.expected": log.expected}):
        async for seen in search.looks():
            finding = judge(condition, seen)
            log.seen, held = finding.seen, held + 1 if finding.holds else 0
            if held >= needed:
                return
    raise StepError(
        "timed_out",
        f"after {spell_duration(within)}, {log.seen}",
        "If the page is only slow, raise `within`.",
        log.seen,
    )


async def _find(
    context: StepContext, log: StepLog, target: Target, within: float, *, in_view: bool
) -> Element:
    search = TargetPoller(context, log, Query(aim=ElementQuery(target, Purpose.READ)), within)
    with context.recorder.span("look", {"surefoot.target": str(target)}):
        async for seen in search.looks(clear_covers=False):
            aim = seen.aim
            if aim and aim.matches.only and not (in_view and aim.blocked_by):
                return aim.matches.only
        raise await search.explain()
