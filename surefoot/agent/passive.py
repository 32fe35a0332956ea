"""Steps that send no input."""

from typing import assert_never
from urllib.parse import unquote

from surefoot.agent.look import TargetPoller
from surefoot.agent.resting import look_at_rest
from surefoot.agent.step_log import StepError, StepLog
from surefoot.checks.conditions import describe_value, judge
from surefoot.core import actions
from surefoot.core.clock import spell_duration
from surefoot.core.conditions import Condition, describe_condition, queries_of
from surefoot.core.names import tidy
from surefoot.core.observation import Element, Query
from surefoot.core.results import Status
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.core.text import excerpt

_POLL_SECONDS = 0.05


async def run_passive(action: actions.PassiveAction, log: StepLog) -> Status:
    context, within, log.attempts = log.context, log.step.within, 1
    match action:
        case actions.Wait(condition):
            await _wait_until(log, condition, within)
        case actions.Pause(seconds):
            await context.clock.sleep(seconds)
        case actions.Screenshot(name):
            context.recorder.keep(name, await context.surface.screenshot(context.deadline(within)))
        case actions.Scroll(target):
            log.expected = f"{target} is in view"
            log.seen = f"{await _find(log, target, within, in_view=True)} is in view"
        case actions.Read(target, variable):
            log.expected = f"{target} shows"
            element = await _find(log, target, within, in_view=False)
            log.seen = describe_value(element)
            context.variables[variable] = element.text if element.value is None else element.value
        case actions.SwitchTab(text):
            await _switch_tab(log, text)
        case actions.SwitchUser(name):
            await _switch_user(log, name)
        case _:
            assert_never(action)
    if log.step.expect:
        await _wait_until(log, log.step.expect, within)
    elif log.step.expects_anything:
        await look_at_rest(context, within)
    return "done"


async def _switch_tab(log: StepLog, text: str) -> None:
    context, log.expected = log.context, f'one tab has "{text}" in its title or URL'
    deadline = context.deadline(log.step.within)
    while True:
        tabs = await context.web.tabs(deadline) if context.web else ()
        fitting = [tab for tab in tabs if tidy(text) in tidy(tab.title) or text in unquote(tab.url)]
        if len(fitting) == 1 or deadline.expired:
            break
        await context.clock.sleep(_POLL_SECONDS)
    told = (f'"{excerpt(tab.title)}" ({excerpt(tab.url)})' for tab in fitting[:5] or tabs[:5])
    log.seen = ", ".join(told) or "no tab"
    if len(fitting) > 1:
        reason = f'{len(fitting)} tabs have "{text}": {log.seen}'
        raise StepError("ambiguous", reason, "Give more of the title or of the URL.")
    if not fitting:
        reason = f'no tab has "{text}" in its title or URL. Open: {log.seen}'
        raise StepError("not_found", reason, "If it only opens late, raise `within`.")
    await fitting[0].select()
    await context.look(Query(), deadline)


async def _switch_user(log: StepLog, name: str) -> None:
    context = log.context
    assert context.web is not None
    opened = await context.web.switch_user(name, context.deadline(log.step.within))
    if opened.problem:
        raise StepError("cannot_run", opened.problem, "This step sent no input.")
    await context.look(Query(), context.deadline(log.step.within))


async def _wait_until(log: StepLog, condition: Condition, within: float) -> None:
    context, log.expected = log.context, describe_condition(condition)
    needed, held = (2 if context.surface.capabilities.noisy else 1), 0
    query = Query(queries=queries_of(condition), thorough=True, picks_tab="new")
    poller = TargetPoller(log, query, within)
    with context.recorder.span("check", {"surefoot.expected": log.expected}):
        async for seen in poller.looks():
            outcome = judge(condition, seen)
            log.seen, held = outcome.seen, held + 1 if outcome.holds else 0
            if held >= needed:
                return
    raise StepError(
        "timed_out",
        f"after {spell_duration(within)}, {log.seen}",
        "If the page is only slow, raise `within`.",
        log.seen,
    )


async def _find(log: StepLog, target: Target, within: float, *, in_view: bool) -> Element:
    poller = TargetPoller(log, Query(act_on=ElementQuery(target, Purpose.READ)), within)
    with log.context.recorder.span("look", {"surefoot.target": str(target)}):
        async for seen in poller.looks(close_overlays=False):
            actionability = seen.actionability
            if (
                actionability
                and actionability.matches.only
                and not (in_view and actionability.blocked_by)
            ):
                return actionability.matches.only
        raise await poller.explain()
