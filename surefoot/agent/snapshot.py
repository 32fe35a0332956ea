"""What a screen offers, each with a target that was tried on that screen."""

from dataclasses import dataclass, replace

from surefoot.core.clock import Deadline
from surefoot.core.observation import Element, Matches, Query
from surefoot.core.protocols import Surface
from surefoot.core.targets import ElementQuery, Target
from surefoot.policies.selectors import spellings, use_of

_PROBES_A_LOOK = 50


@dataclass(frozen=True, slots=True)
class SnapshotItem:
    element: Element
    target: Target | None
    """None if no target was seen to pick it out alone."""


async def name_elements(surface: Surface, deadline: Deadline) -> list[SnapshotItem]:
    """The surface has the last word, since it also matches things that it does not offer."""
    offers = await surface.list_elements(deadline)
    choices = spellings(offers)
    chosen: dict[int, Target] = {}
    by_order: dict[int, Target] = {}
    for rank in range(max(map(len, choices), default=0)):
        asked = {
            index: ElementQuery(targets[rank], use_of(offers[index].element))
            for index, targets in enumerate(choices)
            if index not in chosen and rank < len(targets)
        }
        found = await _look_for(list(dict.fromkeys(asked.values())), surface, deadline)
        for index, probe in asked.items():
            matches = found.get(probe, Matches())
            place = _place_among(matches, offers[index].element)
            if place and matches.count == 1:
                chosen[index] = probe.target
            elif place:
                by_order.setdefault(index, replace(probe.target, nth=place))
    targets = by_order | chosen
    return [SnapshotItem(offer.element, targets.get(index)) for index, offer in enumerate(offers)]


async def _look_for(
    probes: list[ElementQuery], surface: Surface, deadline: Deadline
) -> dict[ElementQuery, Matches]:
    """A few at a time, so that a huge page ends with fewer answers and not with none."""
    found: dict[ElementQuery, Matches] = {}
    for start in range(0, len(probes), _PROBES_A_LOOK):
        if deadline.expired:
            break
        query = Query(probes=tuple(probes[start : start + _PROBES_A_LOOK]), reuse=True)
        found |= (await surface.look(query, deadline)).found
    return found


def _place_among(matches: Matches, offered: Element) -> int | None:
    """Counted from 1. An observer of pixels may give a new handle at every look."""
    for place, element in enumerate(matches.elements, 1):
        if element.handle == offered.handle or element.box == offered.box:
            return place
    return None
