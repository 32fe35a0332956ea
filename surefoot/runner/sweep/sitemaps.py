"""The routes that a sitemap names. It mostly names the public site, where a copy is swept."""

from collections import Counter
from collections.abc import Callable
from urllib.parse import unquote, urljoin, urlsplit

from surefoot.core.errors import InputError
from surefoot.core.sweep import Route
from surefoot.core.sweep_results import SkippedLink
from surefoot.core.text import excerpt
from surefoot.core.urls import origin_of
from surefoot.policies.crawl import HAS_EFFECT, CrawlScope, is_dangerous
from surefoot.scenarios.routes import MAX_ROUTES
from surefoot.scenarios.sitemap import Sitemap, parse_sitemap

_MOST_SITEMAPS = 50


def sitemap_routes(
    raw: bytes, name: str, url: str, fetch: Callable[[str], bytes]
) -> tuple[tuple[Route, ...], tuple[SkippedLink, ...]]:
    """The routes on the site at `url`, and what was left out. Raises InputError.

    `name` is the sitemap's file or URL. An index's parts are fetched from there, or from the site.
    """
    skipped: list[SkippedLink] = []
    first = parse_sitemap(raw, name.partition("?")[0])
    entries = _paths(first, url, skipped)
    if first.is_index:
        if len(entries) > _MOST_SITEMAPS:
            raise InputError(f"{name}: it lists more than {_MOST_SITEMAPS} sitemaps. Give one.")
        home = origin_of(name if name.startswith(("http://", "https://")) else url)
        parts, entries = entries, {}
        for path, source in parts.items():
            part = parse_sitemap(fetch(home + path), home + path.partition("?")[0])
            if part.is_index:
                raise InputError(f"{source}: an index of sitemaps may not list another.")
            if len(entries := entries | _paths(part, url, skipped)) > MAX_ROUTES:
                break
    routes = tuple(Route(path, source=source) for path, source in entries.items())
    if not 0 < len(routes) <= MAX_ROUTES:
        found = "more" if routes else "none that may be visited"
        raise InputError(f"{name}: expected 1 to {MAX_ROUTES:,} pages, but found {found}.")
    return routes, tuple(skipped)


def _paths(sitemap: Sitemap, url: str, skipped: list[SkippedLink]) -> dict[str, str]:
    """Those on the swept site or, if it has none, on its commonest origin; with their lines."""
    urls = {_whole(location, url, source): source for location, source in sitemap.locations}
    scope = CrawlScope(url)
    if urls and not any(map(scope.holds, urls)):
        scope = CrawlScope(Counter(map(origin_of, urls)).most_common(1)[0][0])
    paths = {}
    for whole, source in urls.items():
        parts = urlsplit(whole)
        path = parts._replace(scheme="", netloc="", path=parts.path or "/").geturl()
        if not scope.holds(whole):
            skipped.append(SkippedLink(path=origin_of(whole) + path, why="on another origin"))
        elif is_dangerous(unquote(path)):
            skipped.append(SkippedLink(path=path, why=HAS_EFFECT))
        else:
            paths[path] = source
    return paths


def _whole(location: str, url: str, source: str) -> str:
    try:
        if location and origin_of(whole := urljoin(url, location)).startswith("http"):
            return whole
    except ValueError:
        pass
    raise InputError(f'{source}: "{excerpt(location)}" is not a web address.')
