"""Collecting what is wrong with a scenario, and saying where."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from surefoot.core.errors import InputError
from surefoot.core.secrets import Secrets
from surefoot.core.text import excerpt
from surefoot.scenarios.models.base import UnknownKeyError, kind_of
from surefoot.scenarios.nodes import Document, FormatError, KeyPath
from surefoot.scenarios.scope import TableRow, UnsetError

MOST_SHOWN = 20

_ENTRIES = {"steps": "step", "verify": "check", "rules": "rule", "mocks": "mock"}


@dataclass(frozen=True, slots=True)
class _PlacedError:
    document: Document
    path: KeyPath
    error: Exception


class ErrorList:
    def __init__(self) -> None:
        self._found: list[_PlacedError] = []

    def __bool__(self) -> bool:
        return bool(self._found)

    def add(self, document: Document, path: KeyPath, error: Exception) -> None:
        self._found.append(_PlacedError(document, (*path, *getattr(error, "at", ())), error))

    @contextmanager
    def caught(self, document: Document, *path: str | int) -> Iterator[None]:
        """Note what the block refuses, and go on after it."""
        try:
            yield
        except FormatError as error:
            self.add(document, path, error)
        except ValidationError as error:
            for detail in error.errors(include_url=False):
                inner = tuple(part for part in detail["loc"] if part != "[key]")
                self.add(document, (*path, *inner), _cause(detail))

    def error(
        self, secrets: Secrets, read_later: Collection[str] = (), row: TableRow | None = None
    ) -> InputError:
        """One line for each error. A variable that is unset in many places is named once."""
        lines: dict[str, str] = {}
        for found in self._found:
            line = _sentence(found, secrets, read_later)
            if row and not isinstance(found.error, UnsetError):
                line += f" (With the row at {row.location}.)"
            lines.setdefault(
                found.error.name if isinstance(found.error, UnsetError) else line, line
            )
        return InputError(first_lines(list(lines.values())))


def first_lines(lines: list[str]) -> str:
    more = [f"... and {len(lines) - MOST_SHOWN} more."] * (len(lines) > MOST_SHOWN)
    return "\n".join(lines[:MOST_SHOWN] + more)


def _cause(detail: Any) -> Exception:
    if isinstance(error := detail.get("ctx", {}).get("error"), Exception):
        return error
    if detail["type"] == "missing":
        return FormatError("this key is required.")
    if detail["type"] == "dict_type":
        return FormatError(f"expected a mapping, but found {kind_of(detail['input'])}.")
    return FormatError(f"{detail['msg']}.")


def _sentence(found: _PlacedError, secrets: Secrets, read_later: Collection[str]) -> str:
    location = found.document.locate(*found.path)
    return (f"{location}: " if location else "") + secrets.redact(_message(found, read_later))


def _message(found: _PlacedError, read_later: Collection[str]) -> str:
    error = found.error
    if isinstance(error, UnknownKeyError):
        place = _place(found.path[:-1], found.document)
        return f"{error.what}{place and f' in {place}'}. {error.hint}"
    message = str(error)
    if isinstance(error, UnsetError) and error.name in read_later:
        message = f'the variable {error.name} is used before the "read" step that sets it.'
        if found.path[:1] == ("rules",):
            message = f'a rule spans the whole run, so it cannot use {error.name} from a "read".'
    place = _place(found.path, found.document)
    return f"{place and f'{place}: '}{message}"


def _place(path: KeyPath, document: Document) -> str:
    """Such as `step 3 (click.inside)`."""
    match path:
        case (str(section), int(index), *rest) if section in _ENTRIES:
            entry = f"{_ENTRIES[section]} {index + 1}"
        case (int(index), *rest):
            entry = f"step {index + 1}"
        case _:
            entry, rest = "", list(path)
    node, keys = document.data, []
    for part in path[: len(path) - len(rest)]:
        node = node[part]
    for part in rest:  # A shorthand has no keys to name.
        if isinstance(part, str) and isinstance(node, dict):
            node = node.get(part)
        elif isinstance(part, int) and isinstance(node, list):
            node = next(iter(node[part:]), None)
        else:
            break
        keys.append(excerpt(part, 40) if isinstance(part, str) else str(part + 1))
    dotted = ".".join(keys)
    return f"{entry} ({dotted})" if entry and dotted else entry or dotted
