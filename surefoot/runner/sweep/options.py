"""What to sweep and how, and the checks of it that need no browser."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from surefoot.core.errors import InputError
from surefoot.core.geometry import Size
from surefoot.core.scenario import DEFAULT_VIEWPORT, BasicAuth
from surefoot.core.secrets import Secrets
from surefoot.core.sweep import Route
from surefoot.core.sweep_results import SkippedLink
from surefoot.core.text import excerpt
from surefoot.core.urls import origin_of
from surefoot.core.visual import DiffMode
from surefoot.policies.crawl import CrawlScope
from surefoot.runner.sweep.sitemaps import sitemap_routes
from surefoot.scenarios.files import read_bytes
from surefoot.scenarios.routes import MAX_ROUTES, load_routes
from surefoot.scenarios.sitemap import MAX_BYTES, is_sitemap
from surefoot.scenarios.storage_state import load_storage_state
from surefoot.tools.sweep.axe import axe_source

# A stored value such as "dark" or "/orders/recent" is a setting, and no credential.
_TOKEN = re.compile(r"(?<![\w.+=-])(?=[\w.+=-]*[0-9])[\w.+=-]{16,}", re.ASCII)
_LONGEST_CREDENTIAL = 8192


@dataclass(frozen=True, slots=True, kw_only=True)
class SweepOptions:
    """The options of `surefoot sweep`, by the same names."""

    routes: str | os.PathLike[str] | Sequence[str | Mapping[str, Any]] | None = None
    """A routes file or a list shaped like one, or the file or URL of a sitemap."""
    discover: bool = False
    depth: int = 2
    max_routes: int = 25
    viewports: Sequence[str] = ()
    exclude: Sequence[str] = ()
    allow: Sequence[str] = ()
    sign_in_from: str | os.PathLike[str] | None = None
    baseline: str | os.PathLike[str] | None = None
    update_baseline: bool = False
    diff_mode: str = DiffMode.FULL
    diff_threshold: float | None = None
    mask: Sequence[str] = ()
    fail_on_warnings: bool = False
    accessibility: bool = False
    within: float = 5.0
    timeout: float = 15.0
    workers: int = 8
    out: str | os.PathLike[str] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class SweepPlan:
    options: SweepOptions
    url: str
    """Without a user and password."""
    routes: tuple[Route, ...]
    """Those known before discovery."""
    addresses: Mapping[str, str]
    """The URL of each of them."""
    viewports: tuple[Size, ...]
    bounds: CrawlScope
    auth: BasicAuth | None
    state: Mapping[str, Any] | None = field(repr=False)
    secrets: Secrets
    skipped: tuple[SkippedLink, ...]
    """What a sitemap names that is not visited."""
    axe: str = field(repr=False)
    """The source of axe-core, if it is wanted."""

    def complete(self, route: Route) -> Route:
        """The route, with what the options say of every route."""
        allow, mask = _many(self.options.allow), _many(self.options.mask)
        return replace(route, allow=(*route.allow, *allow), mask=(*route.mask, *mask))


def plan_sweep(url: str, options: SweepOptions) -> SweepPlan:
    """Raises InputError, and SetupError if a sitemap's server or an extra is not there."""
    url, auth = _address(url)
    _check_numbers(options)
    _check_baseline(options)
    if not all(pattern.strip("* ") for pattern in _many(options.allow)):
        raise InputError(
            "--allow needs some text to match: an empty pattern would hide every fault."
        )
    exclude = [p if p[:1] in "/*" else f"/{p.lstrip('#!/')}" for p in _many(options.exclude)]
    bounds = CrawlScope(url, exclude)
    listed, skipped = _listed(options, url, auth)
    addresses = {route.path: origin_of(url) + route.path for route in listed}
    parts = urlsplit(url)  # Its query may hold a token, so it is no part of the name.
    start = Route((parts.path or "/") + (f"#{parts.fragment}" if parts.fragment else ""))
    if options.routes is None or (options.discover and start.path not in addresses):
        listed, addresses[start.path] = (start, *listed), url
    if not (routes := tuple(route for route in listed if not bounds.excludes(route.path))):
        raise InputError("--exclude leaves no route to sweep.")
    state = load_storage_state(Path(options.sign_in_from)) if options.sign_in_from else None
    return SweepPlan(
        options=options,
        url=url,
        routes=routes,
        addresses=addresses,
        viewports=tuple(dict.fromkeys(map(_size, _many(options.viewports)))) or (DEFAULT_VIEWPORT,),
        bounds=bounds,
        auth=auth,
        state=state,
        secrets=_secrets(auth, state or {}),
        skipped=skipped,
        axe=axe_source() if options.accessibility else "",
    )


def _many(values: Sequence[str]) -> Sequence[str]:
    return (values,) if isinstance(values, str) else values


def _listed(
    options: SweepOptions, url: str, auth: BasicAuth | None
) -> tuple[tuple[Route, ...], tuple[SkippedLink, ...]]:
    if (routes := options.routes) is None:
        return (), ()
    if not isinstance(routes, str | os.PathLike):
        return load_routes(list(routes), url), ()
    logins = {origin_of(url): auth}

    def fetch(address: str) -> bytes:
        from surefoot.tools.sweep.download import download  # It loads httpx2.

        login, site = logins.get(origin_of(address)), CrawlScope(address)
        return download(address, login, options.timeout, MAX_BYTES, site.holds)

    if re.match("https?://", name := os.fspath(routes)):
        name, own_login = _address(name)
        logins |= {origin_of(name): own_login} if own_login else {}
        raw = fetch(name)
    elif not is_sitemap(raw := read_bytes(Path(name), MAX_BYTES)):
        return load_routes(Path(name), url), ()
    return sitemap_routes(raw, name, url, fetch)


def _address(written: str) -> tuple[str, BasicAuth | None]:
    shown = excerpt(re.sub(r"[^/]*@", "", written))
    try:
        parts = urlsplit(written.strip())
        sound = parts.scheme in ("http", "https") and parts.port != 0
        sound = sound and bool(re.fullmatch(r"[\w.:-]+", parts.hostname or ""))
    except ValueError as error:
        cause = "its port is wrong" if "Port" in str(error) else "its host is wrong"
        raise InputError(f'"{shown}" is not a URL: {cause}.') from None
    if not sound:
        raise InputError(
            f'"{shown}" is not a URL to sweep. It needs http:// or https:// and a host, '
            "as in http://localhost:3000."
        )
    auth = (
        BasicAuth(unquote(parts.username), unquote(parts.password or ""))
        if parts.username
        else None
    )
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl(), auth


def _size(written: str) -> Size:
    found = re.fullmatch(r"([0-9]{1,5}) *[xX×] *([0-9]{1,5})", written.strip())
    if not found or not all(50 <= int(side) <= 8000 for side in found.groups()):
        raise InputError(
            f'--viewport is "{excerpt(written)}". '
            "Write WIDTHxHEIGHT, such as 1280x800, each from 50 to 8000."
        )
    return Size(int(found[1]), int(found[2]))


def _check_numbers(options: SweepOptions) -> None:
    for flag, value, least, most in (
        ("--depth", options.depth, 0, 100),
        ("--max-routes", options.max_routes, 1, MAX_ROUTES),
        ("--workers", options.workers, 1, 64),
        ("--within", options.within, 0.1, 600),
        ("--timeout", options.timeout, 0.1, 600),
        ("--diff-threshold", options.diff_threshold or 0, 0, 1),
    ):
        if not least <= value <= most:
            raise InputError(f"{flag} is {value}. It must be from {least} to {most}.")


def _check_baseline(options: SweepOptions) -> None:
    if options.diff_mode not in tuple(DiffMode):
        modes = " or ".join(DiffMode)
        raise InputError(f'--diff-mode is "{excerpt(options.diff_mode)}". It must be {modes}.')
    if options.baseline is None:
        if options.update_baseline:
            raise InputError("--update-baseline needs --baseline DIR, the folder to write to.")
        return
    folder = Path(options.baseline)
    if file := next(filter(os.path.isfile, (folder, *folder.parents)), None):
        raise InputError(f"--baseline needs a folder, and {file} is a file.")


def _secrets(auth: BasicAuth | None, state: Mapping[str, Any]) -> Secrets:
    items = [item for origin in state.get("origins", ()) for item in origin["localStorage"]]
    tokens = {
        entry["name"] + (f" {number + 1}" if number else ""): token
        for entry in (*state.get("cookies", ()), *items)
        if len(entry["value"]) <= _LONGEST_CREDENTIAL
        for number, token in enumerate(_TOKEN.findall(entry["value"])[:3])
    }
    return Secrets(tokens | ({"password": auth.password} if auth else {}))
