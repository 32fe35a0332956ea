"""What is likely wrong with a route, but not surely. It fails a route only if the user says so."""

import re
from collections.abc import Iterable, Iterator, Mapping, Set
from urllib.parse import unquote, urldefrag

from surefoot.checks.routes import Allowlist, listed
from surefoot.core.sweep import Link, PageFacts, Route, Visit
from surefoot.core.sweep_results import RouteCheck
from surefoot.core.text import excerpt
from surefoot.core.urls import origin_of

_LONGEST_TITLE = 80
_MISSING = (
    r"(?:not|n t|cannot|can t) (?:be )?found|(?:not|n t) exist|no longer exists"
    r"|nicht gefunden|introuvable|non trouvée?|no encontrad[ao]|não encontrad[ao]|non trovat[ao]"
    r"|niet gevonden|не найдена?"
)
_SUBJECT = r"(?:\w+ ){0,2}(?:page|route|url|seite|página|pagina|страница)(?: \w+){0,6}? ?|\w+ "
_NOT_FOUND = re.compile(
    rf"""(?:(?:oops|whoops|sorry|error|http|404)\ ?)*+
    (?: (?-x:(?:{_SUBJECT})?(?:{_MISSING}))
      | (?-x:(?:we )?(?:could|can)(?:n t| t| ?not) find (?:\w+ )?page(?: \w+)*|no such page)
      | \w*(?:見つかりません\w*|不存在|未找到)
      | (?<=404) | (?<=404\ error)  # The number, and no more.
    )(?:\ error|\ 404)*""",
    re.VERBOSE,
)
_TITLE_PARTS = re.compile(r" [-–—|·•:]+ |[.!:] ")
_NO_PLACE = re.compile(r"top|[!/].*|.*(?:=|:~:).*|", re.IGNORECASE)
"""Fragments that name no element on purpose: a route, a setting, or the browser's own."""


def page_warnings(route: Route, visit: Visit) -> Iterator[RouteCheck]:
    """Those that one visit can tell."""
    page = visit.page
    if not (page and page.is_html and visit.answers and visit.answers[-1].status < 400):
        return
    status = visit.answers[-1].status
    said = f"it has the status {status}, but says"
    yield from _warn(route, "soft_404", "no not-found page", said, _not_found(page)[:1])
    yield from _warn(route, "no_value", "no NaN or undefined", "it shows", page.no_values)
    said = "text cannot be read against its background:"
    yield from _warn(route, "contrast", "text that can be read", said, page.unreadable)


def anchor_warnings(
    route: Route, url: str, links: Iterable[Link], places: Mapping[str, Set[str]]
) -> Iterator[RouteCheck]:
    """`places` has the ids of each page that is known, by its URL."""
    dead = []
    for link in links:
        page, fragment = urldefrag(link.url)
        if _NO_PLACE.fullmatch(fragment) or page not in places:
            continue
        if places[page].isdisjoint((fragment, unquote(fragment))):
            path = "" if page == urldefrag(url).url else page.removeprefix(origin_of(url))
            label = f' ("{excerpt(link.label, 60)}")' if link.label else ""
            dead.append(excerpt(f"{path.partition('?')[0]}#{unquote(fragment)}") + label)
    said = "links lead to no element:"
    yield from _warn(route, "anchor", "no dead anchor", said, dead, quoted=False)


def _not_found(page: PageFacts) -> list[str]:
    """A title that says nothing else. One that only speaks of such errors does not count."""
    return [
        title
        for title in (*page.titles, page.text.partition("\0")[0].strip())
        if len(title) <= _LONGEST_TITLE
        for part in _TITLE_PARTS.split(title)
        if _NOT_FOUND.fullmatch(" ".join(re.findall(r"\w+", part.lower())))
    ]


def _warn(
    route: Route, kind: str, expected: str, said: str, found: Iterable[str], *, quoted: bool = True
) -> Iterator[RouteCheck]:
    allowed = Allowlist(route.allow)
    if kept := [f'"{excerpt(it)}"' if quoted else it for it in found if not allowed.has(it)]:
        yield RouteCheck(kind=kind, holds=False, expected=expected, seen=f"{said} {listed(kept)}")
