"""What a screen offers, each with a target that was tried on that screen."""

from dataclasses import dataclass
from itertools import count

from surefoot.core.clock import Deadline
from surefoot.core.observation import Element, Matches, Query
from surefoot.core.protocols import Surface
from surefoot.core.targets import Probe, Target
from surefoot.policies.naming import spellings, use_of

_PROBES_A_LOOK = 50


@dataclass(frozen=True, slots=True)
class Named:
    element: Element
    target: Target | None
    """None if no target was seen to pick it out alone."""


async def name_offers(surface: Surface, deadline: Deadline) -> list[Named]:
    """The surface has the last word, since it also matches things that it does not offer."""
    offers = await surface.offers(deadline)
    choices = spellings(offers)
    chosen: dict[int, Target] = {}
    for rank in count():
        asked = [
            (index, Probe(targets[rank], use_of(offers[index].element)))
            for index, targets in enumerate(choices)
            if index not in chosen and rank < len(targets)
        ]
        if not asked or deadline.expired:
            break
        for start in range(0, len(asked), _PROBES_A_LOOK):
            if deadline.expired:
                break
            batch = asked[start : start + _PROBES_A_LOOK]
            probes = tuple(dict.fromkeys(probe for _, probe in batch))
            found = (await surface.look(Query(probes=probes, reuse=True), deadline)).found
            for index, probe in batch:
                if _is_same(found.get(probe, Matches()).only, offers[index].element):
                    chosen[index] = probe.target
    return [Named(offer.element, chosen.get(index)) for index, offer in enumerate(offers)]


def _is_same(found: Element | None, offered: Element) -> bool:
    """An observer of pixels may give a new handle at every look."""
    return found is not None and (found.handle == offered.handle or found.box == offered.box)
