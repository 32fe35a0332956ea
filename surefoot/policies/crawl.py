"""Which links a sweep may follow, and in what order."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from urllib.parse import unquote, unquote_plus, urlsplit

from surefoot.core.sweep import Link, Route
from surefoot.core.sweep_results import SkippedLink
from surefoot.core.text import excerpt
from surefoot.core.urls import origin_of

NOT_PAGES = ("/api", "/auth", "/_next", "/cdn-cgi")
_SIGN_OUT = re.compile(
    r"\b(?:(?:log|sign) ?(?:me )?(?:out|off)\b|end session|abmelden|ausloggen|d[ée]connexion"
    r"|déconnecter|cerrar sesi[oó]n|sair\b|uitloggen|выйти)"
    r"|(?:logout|signout)\b|ログアウト|退出|注销|登出|로그아웃"
)
_DELETE = re.compile(
    r"\b(?:(?:close|cancel) (?:my )?(?:account|order|subscription)\b"
    r"|(?:delete|remove|revoke|erase|purge|deactivate|unsubscribe)(?![dr]\b)|destroy\b|del\b"
    r"|löschen|supprimer|eliminar|borrar|excluir|verwijder|удалить)|削除|删除|刪除|삭제"
)
_MOST_LABELS, _LONGEST_LABEL = 3, 80
HAS_EFFECT = "a link that signs out, deletes or confirms"


def is_dangerous(text: str) -> bool:
    """Whether a path or a link's label speaks of signing out or deleting."""
    return signs_out(text) or bool(_DELETE.search(_words(text)))


def signs_out(text: str) -> bool:
    return bool(_SIGN_OUT.search(_words(text)))


def _words(text: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return " ".join(re.findall(r"[^\W\d_]+", spaced)).lower()


def is_excluded(path: str, patterns: Iterable[str]) -> bool:
    """A pattern covers the path that it matches, and all beneath it, in a hash route too."""
    parts = urlsplit(f"//site{path}")
    forms = [parts.path]
    if fragment := parts.fragment.partition("?")[0]:
        forms += [f"{parts.path}#{fragment}", f"/{fragment.lstrip('!/')}"]
    stems = (unquote(pattern).rstrip("/") for pattern in patterns)
    return any(
        fnmatchcase(plain, stem) or fnmatchcase(plain, f"{stem}/*")
        for stem in stems
        for plain in map(unquote, forms)
    )


def _route_of(link: Link) -> tuple[str, str]:
    """Its path, with the fragment if that is a route, and its query, which may be in that."""
    parts = urlsplit(link.url)
    path, (fragment, _, query) = parts.path or "/", parts.fragment.partition("?")
    if fragment.strip("!/") and (link.routes or fragment.startswith(("/", "!"))):
        return f"{path}#{fragment}", query
    return path, parts.query


def _key(path: str) -> str:
    """A hash router's first page has several spellings."""
    return re.sub(r"#!?/?$", "", unquote(path))


class CrawlScope:
    """Where the browser may go."""

    def __init__(self, url: str, exclude: Sequence[str] = ()) -> None:
        self._exclude = exclude
        parts = urlsplit(url)
        self._origins = {origin_of(url)}
        if parts.port is None:  # A public site may move to https, or gain or lose its "www.".
            host = origin_of(url).partition("://")[2].removeprefix("www.")
            schemes = {parts.scheme, "https"}
            self._origins |= {f"{s}://{www}{host}" for s in schemes for www in ("", "www.")}

    def holds(self, url: str) -> bool:
        try:
            return origin_of(url) in self._origins
        except ValueError:
            return False

    def excludes(self, path: str) -> bool:
        return is_excluded(path, self._exclude)

    def objection(self, url: str) -> str | None:
        """Why a redirect to this URL must not be followed, as a noun phrase."""
        path = urlsplit(url).path
        if not self.holds(url):
            return f"another origin ({origin_of(url)})"
        if self.excludes(path):
            return f"an excluded path ({path})"
        return f"a path that signs out or deletes ({path})" if is_dangerous(unquote(path)) else None


class Frontier:
    """Breadth-first discovery. Its choices depend on the links alone, and never on timing."""

    def __init__(self, scope: CrawlScope, first: Sequence[Route], max_routes: int) -> None:
        self._scope = scope
        self._taken = {_key(route.path) for route in first}
        self._room = max_routes - len(first)
        self._skipped: dict[str, str] = {}
        self._queries: dict[str, str] = {}

    @property
    def skipped(self) -> tuple[SkippedLink, ...]:
        return tuple(SkippedLink(path=p, why=why) for p, why in sorted(self._skipped.items()))

    def query_for(self, path: str) -> str | None:
        """A query, if no link led to this path without one. The page may need it."""
        return self._queries.get(path)

    def next_level(self, links_by_page: Mapping[str, Iterable[Link]]) -> list[Route]:
        """The new routes that these pages link to, sorted, as far as there is room."""
        pages: dict[str, set[str]] = {}
        queries: dict[str, set[str]] = {}
        labels: dict[str, set[str]] = {}
        for page, links in links_by_page.items():
            for link in links:
                if path := self._admit(link):
                    pages.setdefault(path, set()).add(page)
                    queries.setdefault(path, set()).add(_route_of(link)[1])
                    labels.setdefault(path, set()).add(excerpt(link.label, _LONGEST_LABEL))
        level = []
        for path in sorted(pages):
            if path in self._skipped or _key(path) in self._taken:
                continue
            if self._room <= 0:
                self._skipped[path] = "over the limit of routes"
                continue
            self._room -= 1
            self._taken.add(_key(path))
            if query := min(queries[path]):
                self._queries[path] = query
            texts = tuple(sorted(labels[path] - {""})[:_MOST_LABELS])
            level.append(Route(path, linked_from=tuple(sorted(pages[path])), link_texts=texts))
        return level

    def _admit(self, link: Link) -> str | None:
        if not self._scope.holds(link.url):
            return None
        path, query = _route_of(link)
        if _key(path) in self._taken:
            return None
        if self._scope.excludes(path) or is_excluded(path.partition("#")[0], NOT_PAGES):
            self._skipped[path] = "excluded"
        elif is_dangerous(unquote(path)):
            self._skipped[path] = HAS_EFFECT
        elif link.acts or is_dangerous(link.label) or is_dangerous(unquote_plus(query)):
            # With a query, the danger is in that: a plain link to the same path is still good.
            self._skipped[f"{path}?…" if query else path] = HAS_EFFECT
        else:
            return path
        return None
