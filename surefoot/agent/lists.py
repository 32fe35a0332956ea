"""Working a custom list until its option shows. The executor sends each input."""

from collections.abc import AsyncIterator, Callable

from surefoot.agent.look import TargetPoller
from surefoot.agent.plan import ListChoice, PlannedInput
from surefoot.agent.step_log import StepLog
from surefoot.core.observation import Element, Matches, Observation, Query

_BEFORE_SEARCH = 0.25
"""How long an open list may lack the option before its search field is used."""
_BEFORE_CLEARING = 1.0
"""Longer than a search waits for more keys before it asks its server."""


async def inputs_to_choose(choice: ListChoice, log: StepLog) -> AsyncIterator[PlannedInput]:
    """Each input once, and only if it is needed. The last is the click on the option."""
    field, capabilities = choice.field, log.context.surface.capabilities
    typing = choice.typing(field.handle) if field.widget == "text" else None
    if typing or not field.list_is_open:
        yield typing or choice.opening
    if capabilities.noisy:  # It finds no search field, and has no barrier.
        yield choice.option
        return
    if not typing:
        # One that seemed open may have been closing, after an earlier choice.
        may_close = field.list_is_open
        while stuck := await _lacks_option(
            choice, log, _BEFORE_SEARCH, _can_go_on(may_close=may_close)
        ):
            if stuck.search_field:
                yield (typing := choice.typing(stuck.search_field))
                break
            may_close = False
            yield choice.opening
    # A list may filter by something other than its labels. One that asks a server is waited for.
    if (
        typing
        and capabilities.all_effects
        and await _lacks_option(choice, log, _BEFORE_CLEARING, _asked_no_server)
    ):
        yield choice.clearing(typing)
    yield choice.option


def _can_go_on(*, may_close: bool) -> Callable[[Element, Observation], bool]:
    return lambda field, _: bool(field.search_field) or (may_close and not field.list_is_open)


def _asked_no_server(_: Element, seen: Observation) -> bool:
    return not seen.effects.writes


async def _lacks_option(
    choice: ListChoice,
    log: StepLog,
    patience: float,
    can_go_on: Callable[[Element, Observation], bool],
) -> Element | None:
    """The list, if another input is due. None once the option shows; StepError if it never does."""
    option, within = choice.option, choice.option.step.within
    assert option.field is not None
    poller = TargetPoller(log, Query(option.act_on, (option.field,)), within)
    patient = log.context.deadline(min(patience, within / 2))
    async for seen in poller.looks(close_overlays=False):
        if seen.actionability and seen.actionability.matches.count:
            return None
        field = seen.found.get(option.field, Matches()).only
        if field and patient.expired and can_go_on(field, seen):
            return field
    raise await poller.explain()
