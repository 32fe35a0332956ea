"""Reading the screen for a driver, and writing a snapshot as steps to paste or as JSON."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict, fields, is_dataclass, replace
from typing import Any, TypeAlias, TypeVar

from surefoot.agent.step_log import StepContext
from surefoot.core.actions import Step
from surefoot.core.clock import Clock, Deadline
from surefoot.core.names import normalise
from surefoot.core.observation import (
    Element,
    ListedElement,
    Matches,
    Observation,
    Query,
    ScreenImage,
)
from surefoot.core.protocols import Surface
from surefoot.core.secrets import Secrets
from surefoot.core.snapshot import Snapshot, SnapshotItem
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.core.text import excerpt
from surefoot.policies.selectors import action_on, spellings, use_of
from surefoot.scenarios.writer import step_data, target_data, to_yaml

Look: TypeAlias = Callable[[Query, Deadline], Awaitable[Observation]]
_Value = TypeVar("_Value")

FOCUSED = ElementQuery(Target(), Purpose.READ)

_FIND_SECONDS = 3.0
_READ_SECONDS = 5.0
_SCREENSHOT_SECONDS = 10.0
_SETTLE_SECONDS = 5.0
_STILL_SECONDS = 0.5
_NAMING_SECONDS = 30.0
_QUERIES_A_LOOK = 50
_COMMENT_COLUMN = 52
_MOST_STEPS = 150
_OWN_WORDS = {"role", "widget", "ref", "states", "handle"}


def is_text_field(element: Element | None) -> bool:
    return element is not None and element.widget in ("text", "password")


class ScreenView:
    """The screen, the clock and the trace of a run, with no way to send input."""

    def __init__(self, context: StepContext) -> None:
        self.noisy = context.surface.capabilities.noisy
        self.deadline = context.deadline
        self.span = context.recorder.span
        self._context = context

    async def look(self, *queries: ElementQuery) -> Observation:
        """Raises StepError for a dialog that no step announced."""
        query = Query(queries=queries, reuse=True)
        return await self._context.look(query, self.deadline(_FIND_SECONDS))

    async def element(self, query: ElementQuery) -> Element | None:
        return (await self.look(query)).found[query].only

    async def list_elements(self) -> Sequence[ListedElement]:
        return await self._context.surface.list_elements(self.deadline(_READ_SECONDS))

    async def screenshot(self) -> ScreenImage:
        picture = await self._context.surface.screenshot(self.deadline(_SCREENSHOT_SECONDS))
        self._context.recorder.frame(picture)
        return picture


async def list_targets(
    surface: Surface, clock: Clock, look: Look, find: str | None = None, *, settle: bool
) -> Snapshot:
    """A flat list, with a target that a scenario can keep for each item."""
    if settle:
        await _wait_until_drawn(surface, clock)
    seen = await look_once_loaded(surface, look, Query(), Deadline.after(clock, _READ_SECONDS))
    deadline = Deadline.after(clock, _NAMING_SECONDS)
    items = await _name(await surface.list_elements(deadline), look, deadline)
    if find:
        wanted = normalise(find)
        items = [it for it in items if wanted in normalise(f"{it.element.name} {it.target or ''}")]
    return Snapshot(seen.url, seen.title, tuple(items))


async def look_once_loaded(
    surface: Surface, look: Look, query: Query, deadline: Deadline
) -> Observation:
    """A page counts as open before its document has arrived."""
    while (seen := await look(query, deadline)).loading and not deadline.expired:
        await surface.changed(deadline)
    return seen


async def _wait_until_drawn(surface: Surface, clock: Clock) -> None:
    """Many pages draw their controls well after they have loaded."""
    deadline, earlier = Deadline.after(clock, _SETTLE_SECONDS), None
    while not deadline.expired:
        listed = await surface.list_elements(Deadline.after(clock, _NAMING_SECONDS))
        controls = [
            it.element.handle for it in listed if it.element.role not in ("text", "heading")
        ]
        if controls and controls == earlier:
            return
        earlier = controls
        await clock.sleep(_STILL_SECONDS)


async def _name(
    listed: Sequence[ListedElement], look: Look, deadline: Deadline
) -> list[SnapshotItem]:
    """Each target is tried on the surface, since that also matches things that it does not list."""
    choices = spellings(listed)
    chosen: dict[int, Target] = {}
    by_order: dict[int, Target] = {}
    for rank in range(max(map(len, choices), default=0)):
        asked = {
            index: ElementQuery(targets[rank], use_of(listed[index].element))
            for index, targets in enumerate(choices)
            if index not in chosen and rank < len(targets)
        }
        found = await _look_for(list(dict.fromkeys(asked.values())), look, deadline)
        for index, query in asked.items():
            matches = found.get(query, Matches())
            place = _place_among(matches, listed[index].element)
            if place and matches.count == 1:
                chosen[index] = query.target
            elif place:
                by_order.setdefault(index, replace(query.target, nth=place))
    targets = by_order | chosen
    return [SnapshotItem(it.element, targets.get(index)) for index, it in enumerate(listed)]


async def _look_for(
    queries: list[ElementQuery], look: Look, deadline: Deadline
) -> dict[ElementQuery, Matches]:
    """A few at a time, so that a huge page ends with fewer answers and not with none."""
    found: dict[ElementQuery, Matches] = {}
    for start in range(0, len(queries), _QUERIES_A_LOOK):
        if deadline.expired:
            break
        query = Query(queries=tuple(queries[start : start + _QUERIES_A_LOOK]), reuse=True)
        found |= (await look(query, deadline)).found
    return found


def _place_among(matches: Matches, listed: Element) -> int | None:
    """Counted from 1. An observer of pixels may give a new handle at every look."""
    for place, element in enumerate(matches.elements, 1):
        if element.handle == listed.handle or element.box == listed.box:
            return place
    return None


def redacted(value: _Value, secrets: Secrets) -> _Value:
    """A copy of a snapshot or of matches, with no secret in what the page wrote."""
    if not secrets:
        return value
    copy: Any = value
    if isinstance(value, str):
        copy = secrets.redact(value)
    elif isinstance(value, tuple):
        copy = tuple(redacted(item, secrets) for item in value)
    elif is_dataclass(value) and not isinstance(value, type):
        names = {field.name for field in fields(value)} - _OWN_WORDS
        if isinstance(value, SnapshotItem) and value.ref:
            names.remove("target")
        copy = replace(value, **{name: redacted(getattr(value, name), secrets) for name in names})
    return copy  # type: ignore[no-any-return]


def as_yaml(snapshot: Snapshot, status: int | None = None) -> str:
    """A list of steps. All else is in comments, so that the whole of it can be pasted."""
    title, url = excerpt(snapshot.title or "(no title)"), excerpt(snapshot.url or "", 300)
    lines = [f"# {title}", f"# {url}"]
    if status and status >= 400:
        lines.append(f"# The page answered {status}.")
    controls = [item for item in snapshot.items if use_of(item.element) is not Purpose.SEE]
    lines += ["", "# Controls" if controls else "# No control shows.", *map(_line, controls)]
    if texts := [it for it in snapshot.items if it.target and use_of(it.element) is Purpose.SEE]:
        lines += ["", "# Text, to expect, wait for or click", *map(_line, texts)]
    return "\n".join(lines)


def as_yaml_excerpt(snapshot: Snapshot) -> str:
    """As `as_yaml`, kept short for an agent."""
    lines = [as_yaml(replace(snapshot, items=snapshot.items[:_MOST_STEPS]))]
    if (more := len(snapshot.items) - _MOST_STEPS) > 0:
        lines.append(f"# {more} more are left out. Narrow the list with `containing`.")
    if snapshot.late_dialog:
        lines.append(f"# After the last step, {excerpt(snapshot.late_dialog, 300)}.")
    return "\n".join(lines)


def as_json(snapshot: Snapshot, status: int | None) -> str:
    page = {"format": 1, "url": snapshot.url, "title": snapshot.title, "status": status}
    return json.dumps({**page, "targets": [_entry(item) for item in snapshot.items]}, indent=2)


def _step(item: SnapshotItem) -> dict[str, Any] | None:
    return step_data(Step(action_on(item.element, item.target))) if item.target else None


def _line(item: SnapshotItem) -> str:
    element, step = item.element, _step(item)
    if step is None:
        place = f"{element.box.center.x:.0f}, {element.box.center.y:.0f}"
        return f"# No name picks out {element} at {place}."
    state = {True: ", on", False: ", off", None: ""}[element.checked]
    return f"{to_yaml([step]).rstrip():<{_COMMENT_COLUMN}}  # {excerpt(element.role)}{state}"


def _entry(item: SnapshotItem) -> dict[str, Any]:
    """A field's value is left out: it may be a password."""
    return {
        "role": item.element.role,
        "name": item.element.name,
        "checked": item.element.checked,
        "box": asdict(item.element.box),
        "target": target_data(item.target) if item.target else None,
        "step": _step(item),
    }
