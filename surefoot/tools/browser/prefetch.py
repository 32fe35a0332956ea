"""The next step's first look, taken within the check of the step before it to save a call."""

from dataclasses import dataclass

from surefoot.core.observation import Query
from surefoot.core.targets import ElementQuery
from surefoot.tools.browser.wire import Wire

_FRESH_SECONDS = 0.01
"""About what a look's own answer takes to come back and be acted on."""


def probes_ahead(query: Query) -> tuple[ElementQuery, ...]:
    """The next aim, then those of the next probes that this look does not have anyway."""
    if query.prefetch is None or query.prefetch.aim is None:
        return ()
    return (
        query.prefetch.aim,
        *(probe for probe in query.prefetch.probes if probe not in query.probes),
    )


@dataclass(frozen=True, slots=True)
class PrefetchedLook:
    asked: Query
    data: Wire
    """The page's whole answer to that."""
    action: int
    taken_at: float

    def answer(self, query: Query, action: int, now: float) -> Wire | None:
        """What the page would say to this query, or None if it has to be asked."""
        aim, *others = probes_ahead(self.asked)
        is_fresh = action == self.action and 0 <= now - self.taken_at <= _FRESH_SECONDS
        if not is_fresh or query != Query(aim, query.probes, reuse=True):
            return None
        ahead = self.data["ahead"]
        found = dict(zip(self.asked.probes, self.data["found"], strict=True))
        found.update(zip(others, ahead["found"][1:], strict=True))
        if not all(probe in found for probe in query.probes):
            return None
        answers = [ahead["found"][0], *(found[probe] for probe in query.probes)]
        return {**self.data, "found": answers, "reached": ahead["reached"], "ahead": None}
