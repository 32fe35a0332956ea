"""The routes file of a sweep: a list of paths, each with what to expect there."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from surefoot.core.errors import InputError
from surefoot.core.names import tidy
from surefoot.core.sweep import Route
from surefoot.core.text import excerpt
from surefoot.core.urls import origin_of
from surefoot.scenarios.errors import first_lines
from surefoot.scenarios.files import read_document
from surefoot.scenarios.models.base import UnknownKeyError, kind_of
from surefoot.scenarios.models.values import listed
from surefoot.scenarios.nodes import Document, FormatError, Unquoted, from_python

MAX_ROUTES = 10_000
_LISTS = ("expect_text", "require", "allow", "mask")
_KEYS = ("path", "status", *_LISTS)


def load_routes(source: Path | list[Any] | tuple[Any, ...], url: str) -> tuple[Route, ...]:
    """The routes of a file, or of a list shaped like one. Raises InputError with every error."""
    document = read_document(source) if isinstance(source, Path) else Document(from_python(source))
    entries = document.data
    if not isinstance(entries, list) or not 0 < len(entries) <= MAX_ROUTES:
        found = f"{len(entries):,}" if isinstance(entries, list) else kind_of(entries)
        raise InputError(
            f"{document.locate() or 'routes'}: expected a list of 1 to {MAX_ROUTES:,} routes, "
            f'but found {found}. Write one a line, as in "- /pricing".'
        )
    routes: dict[str, Route] = {}
    errors = []
    for index, entry in enumerate(entries):
        try:
            route = _route(entry, url, str(document.locate(index) or f"route {index + 1}"))
            first = routes.setdefault(unquote(route.path), route)
            if replace(first, path=route.path, source=route.source) != route:
                raise FormatError(f"{route.path} is listed at {first.source} too. Merge the two.")
        except FormatError as error:
            location = document.locate(index, *error.at)
            errors.append(f"{f'{location}: ' if location else ''}route {index + 1}: {error}")
    if errors:
        raise InputError(first_lines(errors))
    return tuple(routes.values())


def _route(entry: Any, url: str, source: str) -> Route:
    if isinstance(entry, str):
        entry = {"path": entry}
    if not isinstance(entry, dict):
        raise FormatError(f"expected a path or a mapping, but found {kind_of(entry)}.")
    for key in entry:
        if key not in _KEYS:
            raise UnknownKeyError(key, _KEYS)
    if "path" not in entry:
        raise FormatError('the key "path" is required.')
    lists = {key: _texts(entry.get(key), key) for key in _LISTS}
    path = _path(_text(entry["path"], "path"), url)
    return Route(path, status=_status(entry.get("status")), source=source, **lists)


def _is_null(value: Any) -> bool:
    return value is None or (isinstance(value, Unquoted) and value in ("null", "~"))


def _text(value: Any, key: str) -> str:
    if isinstance(value, Unquoted) and value.cut:
        raise FormatError(
            f'put the value of "{key}" in quotes: an unquoted # starts a comment.', key
        )
    if isinstance(value, dict | list):
        advice = "Put it in quotes if it starts with a bracket."
        raise FormatError(f'"{key}" must be text, but it is {kind_of(value)}. {advice}', key)
    if value is None or not tidy(str(value)):
        raise FormatError(f'"{key}" is empty. Give it a value, or leave it out.', key)
    return str(value).strip()


def _texts(value: Any, key: str) -> tuple[str, ...]:
    if _is_null(value):
        return ()
    items = listed(value)
    if key in ("require", "mask") and isinstance(value, list) and any(map(_is_attribute, items)):
        raise FormatError(f'put the value of "{key}" in quotes: YAML reads [...] as a list.', key)
    return tuple(_text(item, key) for item in items)


def _is_attribute(item: Any) -> bool:
    """Whether `[item]` was more likely meant as an attribute selector than as a list."""
    return isinstance(item, Unquoted) and bool(
        re.fullmatch(r"(?:data|aria)-[\w-]+|[\w-]+\W?=.*", item)
    )


def _status(value: Any) -> int | None:
    if _is_null(value):
        return None
    if not re.fullmatch(r"[2-5][0-9][0-9](?:\.0)?", text := _text(value, "status")):
        raise FormatError('"status" must be an HTTP status, from 200 to 599.', "status")
    return int(text[:3])


def _path(written: str, url: str) -> str:
    """The path from the root of the site, with its query and fragment."""
    try:
        whole = urljoin(url, written)
        parts, same_site = urlsplit(whole), origin_of(whole) == origin_of(url)
    except ValueError:
        raise FormatError(f'"{excerpt(written)}" is not a path.', "path") from None
    if not same_site:
        raise FormatError(f'"{excerpt(written)}" is not on {origin_of(url)}.', "path")
    return parts._replace(scheme="", netloc="", path=parts.path or "/").geturl()
