"""Links to a place in another page, which can be judged only once that page has been visited."""

from collections.abc import Iterator, Sequence
from urllib.parse import urldefrag

from surefoot.checks.route_warnings import anchor_warnings
from surefoot.core.sweep import Link, Route, Visit
from surefoot.core.sweep_results import RouteCheck
from surefoot.core.visual import spell_size


class Anchors:
    def __init__(self) -> None:
        self._places: dict[str, set[str]] = {}
        """The ids that a page has at any viewport, by its URL."""
        self._links: dict[str, list[tuple[Route, str, str, Sequence[Link]]]] = {}

    def add(self, route: Route, visits: Sequence[Visit]) -> None:
        kept = self._links.setdefault(route.path, [])
        for visit in visits:
            if not (page := visit.page) or not visit.answers or visit.answers[-1].status >= 400:
                continue
            kept.append((route, page.url, spell_size(visit.viewport), page.anchors))
            for url in (visit.url, page.url) if page.places is not None else ():
                self._places.setdefault(urldefrag(url).url, set()).update(page.places or ())

    def leads_elsewhere(self, path: str) -> bool:
        """Whether a later visit may still add to this route's warnings."""
        return any(
            urldefrag(link.url).url != urldefrag(url).url
            for _, url, _, links in self._links[path]
            for link in links
        )

    def warnings(self, path: str) -> Iterator[RouteCheck]:
        """By the pages that have been visited so far."""
        for route, url, viewport, links in self._links[path]:
            for warning in anchor_warnings(route, url, links, self._places):
                yield warning.model_copy(update={"viewport": viewport})
