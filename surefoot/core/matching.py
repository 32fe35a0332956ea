"""Answering a `Query` from a flat list of elements, for a surface with no finder of its own."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from surefoot.core.names import NameMatch, has_words, likeness
from surefoot.core.observation import Actionability, Element, Matches, Observation, Query
from surefoot.core.targets import ElementQuery, Purpose, Target

_SUITS: dict[Purpose, Callable[[Element], bool]] = {
    Purpose.CLICK: lambda element: element.role not in ("text", "heading"),
    Purpose.TYPE: lambda element: element.value is not None,
    Purpose.TOGGLE: lambda element: element.checked is not None,
    Purpose.SELECT: lambda element: element.role in ("combobox", "listbox"),
    Purpose.OPTION: lambda element: element.role == "option",
    Purpose.UPLOAD: lambda element: element.widget == "file",
    Purpose.READ: lambda element: element.value is not None,
}
_ANY_ELEMENT_WILL_DO = (Purpose.CLICK, Purpose.READ)
_KNOWN_PARTS: dict[str, Any] = {
    "names": (),
    **dict.fromkeys(("contains", "matches", "role", "nth")),
}


def observe(query: Query, elements: Iterable[Element]) -> Observation:
    """What a look finds on a screen that shows these elements, in reading order.

    Targets match by `name`, `role` and `nth`. Any other is reported as not observable.
    """
    shown = list(elements)
    found = {each: find_matches(each, shown) for each in query.queries}
    if query.act_on is None:
        return Observation(found=found)
    matches = find_matches(query.act_on, shown)
    point = matches.only.box.center if matches.only else None
    return Observation(actionability=Actionability(matches, point), found=found)


def find_matches(query: ElementQuery, elements: Sequence[Element]) -> Matches:
    target = query.target
    has_other_parts = replace(target, **_KNOWN_PARTS) != Target()
    if has_other_parts or not (target.names or target.has_pattern or target.role):
        return Matches(incomplete_because="this surface finds only by `name`, `role` and `nth`")
    found = [e for e in elements if target.role in (None, e.role) and _name_match(query, e)]
    if suits := _SUITS.get(query.use):
        found = list(filter(suits, found)) or (found if query.use in _ANY_ELEMENT_WILL_DO else [])
        best = max((_name_match(query, element) for element in found), default=None)
        found = [element for element in found if _name_match(query, element) == best]
    if target.nth:
        found = found[target.nth - 1 : target.nth]
    return Matches(tuple(found), len(found))


def _name_match(query: ElementQuery, element: Element) -> NameMatch:
    if query.target.has_pattern:
        shown = (element.name, element.text) if query.use is Purpose.SEE else (element.name,)
        return NameMatch(any(map(query.target.fits_pattern, shown)))
    names, toggle = query.target.names, element.checked is not None
    fits = (likeness(name, element.name, toggle=toggle) for name in names)
    if best := max(fits, default=NameMatch.EXACT):
        return best
    by_words = query.use is Purpose.SEE and query.target.role is None
    shows = by_words and any(has_words(element.text or element.name, name) for name in names)
    return NameMatch.NORMALISED if shows else NameMatch.NONE
