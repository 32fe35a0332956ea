"""The lines to write in place of a step whose target missed. Each is tried by a look, not run."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from surefoot.agent.step_log import EVIDENCE_SECONDS, StepContext
from surefoot.core.actions import Action, Select, Step, Type
from surefoot.core.errors import SurfaceError
from surefoot.core.names import nearest, normalise
from surefoot.core.observation import ListedElement, Matches, Query
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.policies.selectors import action_on, spellings, use_of
from surefoot.scenarios.writer import step_data
from surefoot.scenarios.yaml_text import to_line

_MOST_LINES = 3
_MOST_TRIED = 24
_LONGEST_NAME = 100


async def lines_for_several(
    context: StepContext, action: Action, query: ElementQuery, matches: Matches
) -> str:
    """One line for each of the first matches."""
    target, tried = query.target, []
    for nth, element in enumerate(matches.elements[:_MOST_LINES], 1):
        place = element.place if len(element.place or "") <= _LONGEST_NAME else None
        if place and not target.inside:
            tried.append(replace(target, inside=Target.named(place)))
        if target.has_pattern and element.name:
            tried.append(replace(target, names=(element.name,), contains=None, matches=None))
        tried += [replace(target, role=element.role), replace(target, nth=nth)]
    return await _advice(context, action, query, tried)


async def lines_for_none(
    context: StepContext, action: Action, query: ElementQuery, listed: Sequence[ListedElement]
) -> str:
    """Lines that differ as little as they can from the one that was written."""
    target = query.target
    if query.use is Purpose.OPTION:
        return ""
    if action_for_kind := _other_kind(action, query, listed):
        return _told([action_for_kind])
    if advice := await _advice(context, action, query, list(_variants(target, listed))):
        return advice
    near = nearest_names(target, listed)
    spelled = zip(listed, spellings(listed), strict=True) if near else ()
    anywhere = [each[0] for item, each in spelled if item.element.name == near[0]]
    return await _advice(context, action, query, anywhere)


def nearest_names(target: Target, listed: Sequence[ListedElement]) -> list[str]:
    names = [item.element.name for item in listed if len(item.element.name) <= _LONGEST_NAME]
    wanted = (target.contains,) if target.contains else target.names
    return [near for name in wanted for near in nearest(name, names)]


def _variants(target: Target, listed: Sequence[ListedElement]) -> Iterator[Target]:
    """The target with one part changed."""
    if target.role and (target.names or target.has_pattern):
        yield replace(target, role=None)
    if inside := target.inside:
        yield from (replace(target, inside=other) for other in _variants(inside, listed))
    if target.near:
        places = nearest_names(Target.named(target.near), listed)
        yield from (replace(target, near=place) for place in places)
    for name in nearest_names(target, listed):
        yield replace(target, names=(name,), contains=None)
    if target.inside:  # Its place may have a control that is called something else altogether.
        places = [normalise(name) for name in target.inside.names]
        own = [item for item in listed if normalise(item.inside or "") in places]
        for name in (item.element.name for item in own if item.element.name):
            yield replace(target, names=(name,), contains=None, matches=None)


def _other_kind(
    action: Action, query: ElementQuery, listed: Sequence[ListedElement]
) -> Action | None:
    """The step that suits the one field of that name, such as `select` in place of `type`."""
    wanted = [normalise(name) for name in query.target.names]
    named = [item.element for item in listed if normalise(item.element.name) in wanted]
    controls = [element for element in named if use_of(element) is not Purpose.SEE]
    if len(controls) != 1 or not query.target.is_bare_name or use_of(controls[0]) is query.use:
        return None
    suited = action_on(controls[0], query.target)
    if isinstance(action, Type) and isinstance(suited, Select):
        return replace(suited, option=action.text)
    return suited


async def _advice(
    context: StepContext, action: Action, query: ElementQuery, targets: list[Target]
) -> str:
    keys = [each.name for each in fields(action) if getattr(action, each.name) == query.target]
    if not (keys and targets) or query.use is Purpose.OPTION:
        return ""
    queries = tuple(replace(query, target=t) for t in dict.fromkeys(targets))[:_MOST_TRIED]
    by_place: dict[object, dict[str, Any]] = {}
    with suppress(SurfaceError):
        asked = Query(queries=queries, reuse=True)
        found = (await context.surface.look(asked, context.deadline(EVIDENCE_SECONDS))).found
        for each in queries:
            if element := found.get(each, Matches()).only:
                by_place.setdefault((element.handle, element.box), {keys[0]: each.target})
    return _told([replace(action, **change) for change in by_place.values()])


def _told(actions: Sequence[Action]) -> str:
    steps = [step_data(Step(each)) for each in actions[:_MOST_LINES]]
    lines = [f"`{to_line(step)[1:-1] if len(step) == 1 else to_line(step)}`" for step in steps]
    which = "If that is what you mean" if len(lines) == 1 else "For the one that you mean"
    return f"{which}, write {' or '.join(lines)}." if lines else ""
