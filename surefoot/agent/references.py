"""Short names for what a snapshot shows. One means the same element, or nothing."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import TypeVar

from surefoot.agent.guards import Guard
from surefoot.agent.plan import PlannedInput, click_point, plan_input
from surefoot.agent.snapshot import Look
from surefoot.agent.step_log import StepContext, StepError
from surefoot.core.actions import InputAction, Step, Wait
from surefoot.core.conditions import queries_of
from surefoot.core.errors import InputError
from surefoot.core.observation import Effects, Element, ListedElement, Observation, Query
from surefoot.core.results import StepResult
from surefoot.core.secrets import Secrets
from surefoot.core.snapshot import REFERENCE, ancestors, parents_of
from surefoot.core.targets import ElementQuery, Purpose, Target, replace_targets, targets_in
from surefoot.policies.selectors import spellings, use_of

_Part = TypeVar("_Part")

_READ_SECONDS = 30.0
_LONGEST_NAME = 200
_NEIGHBOURS = 4
_VERBS = {
    Purpose.TYPE: "typed into",
    Purpose.TOGGLE: "turned on or off",
    Purpose.SELECT: "selected from",
    Purpose.UPLOAD: "uploaded to",
}


class References(Guard):
    """Numbers what is read, finds targets for the numbers, and holds a step to what was meant."""

    def __init__(
        self, context: StepContext, secrets: Secrets, numbers: Iterator[int] | None = None
    ) -> None:
        """Runs that share `numbers` take no reference of one another."""
        self.listed: Sequence[ListedElement] = ()
        """The screen as it was last numbered."""
        self.is_used = False
        """Until one is given out, "ref_1" is a name like any other."""
        self._context = context
        self._secrets = secrets
        self._numbers = numbers or count(1)
        self._refs: dict[Hashable, str] = {}
        self._meant: list[tuple[Target, str, Element]] = []
        """For the step that was last resolved: each target, its reference and what it found."""

    async def read(self) -> Sequence[ListedElement]:
        """In reading order."""
        listed = await self._context.surface.list_tree(self._context.deadline(_READ_SECONDS))
        return listed if all(it.depth is not None for it in listed) else _by_position(listed)

    def number(self, listed: Sequence[ListedElement]) -> list[str]:
        """The reference of each. That of anything which is not among them is stale for good."""
        self.listed, self.is_used, keys = listed, True, self._identities(listed)
        self._refs = {
            key: self._refs.get(key) or f"ref_{next(self._numbers)}" for key in dict.fromkeys(keys)
        }
        return [self._refs[key] for key in keys]

    async def resolve(self, step: Step, look: Look) -> Step:
        """Raises InputError."""
        targets = list(targets_in(step))
        if not (self.is_used and any(map(_is_reference, targets))):
            return step
        if any(it.inside and _is_reference(it.inside) for it in targets):
            raise InputError("A reference is a whole target, and cannot stand in `inside`.")
        listed, self._meant = await self.read(), []
        action = await self._with_targets(step.action, _queries_of_action(step), listed, look)
        expect = await self._with_targets(step.expect, queries_of(step.expect), listed, look)
        return replace(step, action=action, expect=expect)

    async def before_input(self, planned: PlannedInput, seen: Observation) -> None:
        """While a step waits for its target, another element may come to fit that."""
        ends = [
            (planned.act_on and planned.act_on.target, click_point(seen)),
            (getattr(planned.action, "to", None), planned.drop),
        ]
        for target, ref, element in self._meant:
            for point in (point for used, point in ends if used == target and point):
                by_position = _brittleness(target) or not target.names
                if point.element.handle != element.handle or (
                    by_position and self._index(ref, await self.read()) is None
                ):
                    reason = f"{ref} has changed or gone, and {target} is now something else"
                    raise StepError("not_found", reason, "Look again, for a new reference.")

    def after_step(self, result: StepResult, effects: Effects) -> None:
        self._meant = []

    async def _with_targets(
        self,
        part: _Part,
        queries: Sequence[ElementQuery],
        listed: Sequence[ListedElement],
        look: Look,
    ) -> _Part:
        uses = {query.target: query.use for query in queries}
        targets = {
            it: await self._target_for(it.names[0], uses.get(it, Purpose.SEE), listed, look)
            for it in dict.fromkeys(filter(_is_reference, targets_in(part)))
        }
        return replace_targets(part, lambda target: targets.get(target, target))

    async def _target_for(
        self, ref: str, use: Purpose, listed: Sequence[ListedElement], look: Look
    ) -> Target:
        if (index := self._index(ref, listed)) is None:
            raise InputError(
                f"{ref} is stale: what it stood for has changed or gone. Nothing was sent. "
                "Look again, for a new reference."
            )
        element, deadline = listed[index].element, self._context.deadline(_READ_SECONDS)
        asked = ElementQuery(Target(), use, element.handle)
        suggested = await self._context.surface.suggest_targets(asked, deadline)
        hits = await self._tried(suggested, element, use, look)
        if all(_brittleness(target) for target, _ in hits):
            others = [*spellings(listed)[index], *_near_neighbours(listed, index)]
            hits += await self._tried(others, element, use, look)
        found = min(hits, key=lambda hit: _brittleness(hit[0]), default=None)
        if found is None:
            cannot = f"be {_VERBS[use]}" if use in _VERBS else "be told from others by any target"
            said = self._secrets.redact(f"{ref} is {element}, which cannot {cannot}.")
            raise InputError(f"{said} Nothing was sent.")
        self._meant.append((found[0], ref, found[1]))
        return found[0]

    async def _tried(
        self, targets: Sequence[Target], element: Element, use: Purpose, look: Look
    ) -> list[tuple[Target, Element]]:
        """Those that match this element, with `nth` where they match others too."""
        plain = (replace(it, nth=None) for it in targets)
        usable = filter(self._can_be_kept, dict.fromkeys([*targets, *plain]))
        if not (queries := tuple(ElementQuery(target, use) for target in usable)):
            return []
        seen = await look(Query(queries=queries, reuse=True), self._context.deadline(_READ_SECONDS))
        return [
            (query.target if found.count == 1 else replace(query.target, nth=place), match)
            for query, found in ((query, seen.found[query]) for query in queries)
            for place, match in enumerate(found.elements, 1)
            if _is_same(match, element)
        ]

    def _can_be_kept(self, target: Target) -> bool:
        parts = list(targets_in(target))
        is_long = any(len(name) > _LONGEST_NAME for part in parts for name in part.names)
        return not (is_long or any(map(_is_reference, parts)) or self._secrets.name_in(str(target)))

    def _index(self, ref: str, listed: Sequence[ListedElement]) -> int | None:
        keys = self._identities(listed)
        return next((at for at, key in enumerate(keys) if self._refs.get(key) == ref), None)

    def _identities(self, listed: Sequence[ListedElement]) -> list[Hashable]:
        """A page may reuse an element for another row, so what stands with it counts too."""
        has_structure = all(it.depth is not None for it in listed)
        around = _row_texts(listed) if has_structure else _texts_beside_twins(listed)
        return [
            (it.element.handle, it.element.role, it.element.name, it.inside, texts)
            for it, texts in zip(listed, around, strict=True)
        ]


def _is_reference(target: Target) -> bool:
    return target.is_bare_name and bool(REFERENCE.fullmatch(" ".join(target.names)))


def _queries_of_action(step: Step) -> tuple[ElementQuery, ...]:
    action = step.action
    if isinstance(action, Wait):
        return queries_of(action.condition)
    query = plan_input(step, action).act_on if isinstance(action, InputAction) else None
    return tuple(
        ElementQuery(it, query.use if query else Purpose.READ) for it in targets_in(action)
    )


def _brittleness(target: Target) -> int:
    """How soon a change to the page would make it find something else, or nothing."""
    is_path = ">" in (target.css or "")
    return 4 if is_path else 3 if target.nth else 2 if target.css else 1 if target.near else 0


def _near_neighbours(listed: Sequence[ListedElement], index: int) -> list[Target]:
    element = listed[index].element
    own = Target((element.name,) if element.name else (), element.role)
    before = reversed(listed[max(0, index - _NEIGHBOURS) : index])
    return [replace(own, near=it.element.name) for it in before if 0 < len(it.element.name) < 60]


def _is_same(match: Element, listed: Element) -> bool:
    """Text is found as the innermost element that has it."""
    is_text = use_of(listed) is Purpose.SEE and match.role in ("text", "paragraph")
    is_within = listed.box.contains(match.box.center) and match.box.height <= listed.box.height + 4
    return match.handle == listed.handle or (
        is_text and is_within and bool(match.text) and match.text in listed.name
    )


def _shares_line(one: Element, other: Element) -> bool:
    return one.box.y <= other.box.center.y <= one.box.y + one.box.height


def _by_position(listed: Sequence[ListedElement]) -> list[ListedElement]:
    lines: list[list[ListedElement]] = []
    for item in sorted(listed, key=lambda it: it.element.box.center.y):
        if not (lines and _shares_line(lines[-1][0].element, item.element)):
            lines.append([])
        lines[-1].append(replace(item, depth=None))
    return [item for line in lines for item in sorted(line, key=lambda it: it.element.box.x)]


def _row_texts(listed: Sequence[ListedElement]) -> list[Hashable]:
    """For each, the names in its nearest row. A field's is left out, since it may be its value."""
    parents = parents_of([it.depth or 0 for it in listed])
    rows = [
        next(
            (at for at in (index, *ancestors(parents, index)) if listed[at].element.role == "row"),
            None,
        )
        for index in range(len(listed))
    ]
    names: defaultdict[int | None, list[str]] = defaultdict(list)
    for row, item in zip(rows, listed, strict=True):
        if row is not None and use_of(item.element) in (Purpose.SEE, Purpose.CLICK):
            names[row].append(item.element.name)
    texts = {row: "\n".join(each) for row, each in names.items()}
    return [texts.get(row) for row in rows]


def _texts_beside_twins(listed: Sequence[ListedElement]) -> list[Hashable]:
    """With no structure, those of one name are told apart by their number, and the nearest text."""
    elements = [it.element for it in listed]
    twins = Counter((it.role, it.name) for it in elements)
    unique = [it for it in elements if twins[it.role, it.name] == 1]

    def beside(element: Element) -> Hashable:
        above = [it.name for it in unique if it.box.center.y < element.box.y]
        names = [it.name for it in unique if _shares_line(element, it)] or above[-1:]
        return twins[element.role, element.name], *names

    return [beside(it) if twins[it.role, it.name] > 1 else None for it in elements]
