"""Steps that send no input."""

from typing import assert_never

from surefoot.agent.aiming import Search
from surefoot.agent.stage import Stage, Stop
from surefoot.agent.steplog import StepLog
from surefoot.checks.conditions import describe_value, judge
from surefoot.core import actions
from surefoot.core.clock import spell_duration
from surefoot.core.conditions import Condition, describe_condition, probes_of
from surefoot.core.observation import Element, Query
from surefoot.core.targets import Probe, Target, Use


async def perform_passive(
    stage: Stage, log: StepLog, action: actions.PassiveAction, within: float
) -> dict[str, str]:
    """Carry the action out, and give the variables that it has read."""
    match action:
        case actions.Wait(condition):
            await wait_until(stage, log, condition, within)
        case actions.Pause(seconds):
            await stage.clock.sleep(seconds)
        case actions.Screenshot(name):
            stage.recorder.keep(name, await stage.surface.screenshot(stage.deadline(within)))
        case actions.Scroll(target):
            log.expected = f"{target} is in view"
            log.seen = f"{await _find(stage, log, target, within, in_view=True)} is in view"
        case actions.Read(target, variable):
            log.expected = f"{target} shows"
            element = await _find(stage, log, target, within, in_view=False)
            log.seen = describe_value(element)
            return {variable: element.text if element.value is None else element.value}
        case _:
            assert_never(action)
    return {}


async def wait_until(stage: Stage, log: StepLog, condition: Condition, within: float) -> None:
    log.expected = describe_condition(condition)
    needed, held = (2 if stage.surface.senses.noisy else 1), 0
    query = Query(probes=probes_of(condition), thorough=True, picks_tab="new")
    search = Search(stage, log, query, within)
    with stage.recorder.span("check", {"surefoot.expected": log.expected}):
        async for seen in search.looks():
            finding = judge(condition, seen)
            log.seen, held = finding.seen, held + 1 if finding.holds else 0
            if held >= needed:
                return
    raise Stop(
        "timed_out",
        f"after {spell_duration(within)}, {log.seen}",
        "If the page is only slow, raise `within`.",
        log.seen,
    )


async def _find(
    stage: Stage, log: StepLog, target: Target, within: float, *, in_view: bool
) -> Element:
    search = Search(stage, log, Query(aim=Probe(target, Use.READ)), within)
    with stage.recorder.span("look", {"surefoot.target": str(target)}):
        async for seen in search.looks(clear_covers=False):
            aim = seen.aim
            if aim and aim.matches.only and not (in_view and aim.hindrance):
                return aim.matches.only
        raise await search.explain()
