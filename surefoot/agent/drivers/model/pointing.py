"""From a point or the focus to the element there, and to a target that names it."""

from collections.abc import Sequence

from surefoot.agent.guards import is_text_field
from surefoot.agent.step_log import StepContext
from surefoot.core.geometry import Point
from surefoot.core.observation import Element, Query
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.policies.selectors import spellings

_SECONDS = 3.0
_LONGEST_NAME = 80
_TALLEST = 200
"""In anything taller, as in a slider, it may matter just where the click is."""


async def element_of(context: StepContext, probe: ElementQuery) -> Element | None:
    seen = await context.look(Query(probes=(probe,), reuse=True), context.deadline(_SECONDS))
    return seen.found[probe].only


async def target_for(
    context: StepContext, element: Element, use: Purpose, point: Point
) -> Target | None:
    """The plainest target that finds this element alone, as tried on the screen."""
    is_field = is_text_field(element)
    if element.role == "slider" or (element.box.height > _TALLEST and not is_field):
        return None
    name = element.name or ("" if is_field else element.text)
    if len(name) > _LONGEST_NAME:
        return None
    plain = [Target.named(name), Target(names=(name,), role=element.role)] if name else []
    if target := await _first_that_finds(context, plain, element, use, point):
        return target
    offers = await context.surface.list_elements(context.deadline(_SECONDS))
    for offer, targets in zip(offers, spellings(offers), strict=True):
        if offer.element.handle == element.handle or offer.element.box == element.box:
            return await _first_that_finds(context, targets, element, use, point)
    return None


async def _first_that_finds(
    context: StepContext, targets: Sequence[Target], element: Element, use: Purpose, point: Point
) -> Target | None:
    probes = tuple(ElementQuery(target, use) for target in targets)
    seen = await context.look(Query(probes=probes, reuse=True), context.deadline(_SECONDS))
    for probe in probes:
        found = seen.found[probe].only
        # Its text and the box around that text are one thing to a click.
        if found and (found.handle == element.handle or found.box.contains(point)):
            return probe.target
    return None
