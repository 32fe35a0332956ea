"""Variables: where a name's value comes from, and filling values into text."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from surefoot.core.actions import Location
from surefoot.core.numbers import written_number
from surefoot.core.variables import RUN_ID, Placeholder, join_parts, parts_of
from surefoot.scenarios.nodes import FormatError, from_python

NAME = r"[^\W\d][\w-]*"
MAX_TEXT = 1024 * 1024
MAX_CHAIN = 20

_BRACE = re.compile(r"\$\$\{|\$\{|[{}]")
_REFERENCE = re.compile(rf"\s*({NAME})\s*(:json)?(?::-(.*))?", re.DOTALL)


@dataclass(frozen=True, slots=True)
class _Reference:
    name: str
    as_json: bool
    default: str | None


@dataclass(frozen=True, slots=True)
class TableRow:
    """One row of a table. Its cells are found by `column_key`."""

    cells: Mapping[str, str]
    location: Location
    notes: tuple[str, ...] = ()
    """What to tell with this row's run, such as that the row beside it was passed over."""


def unicode_only(text: str) -> str:
    """The environment and the command line can hold bytes that spell no character."""
    if re.search("[\ud800-\udfff]", text):
        raise FormatError("the value is not valid Unicode.")
    return text


def column_key(heading: str) -> str:
    """So that `${first_name}` finds the column "First Name"."""
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", heading).casefold()))


@dataclass(slots=True)
class Scope:
    """The sources of values, strongest first. Only `written` and `defaults` are templates."""

    passed: dict[str, str] = field(default_factory=dict)
    """What a `use` step hands to its file."""
    late: set[str] = field(default_factory=set)
    """What earlier `read` steps have set."""
    given: Mapping[str, str] = field(default_factory=dict)
    """The caller's values."""
    row: TableRow | None = None
    written: dict[str, str] = field(default_factory=dict)
    """`vars`."""
    environment: Mapping[str, str] = field(default_factory=dict)
    defaults: Mapping[str, str] = field(default_factory=dict)
    """The project's `vars`."""
    fallbacks: list[tuple[str, str]] = field(default_factory=list)
    """Each `${NAME:-default}` that was used, since a secret's default is a secret too."""
    _open: list[str] = field(default_factory=list)
    _work: int = 0

    def fill(self, template: str) -> str:
        """The text with its variables filled in; a Template if some are not known yet."""
        if "${" not in template:
            return str(template)
        parts: list[str | Placeholder] = []
        for piece in _pieces(template):
            parts += [piece] if isinstance(piece, str) else parts_of(self._resolve(piece))
            self._work += 1
        if sum(len(part) if isinstance(part, str) else 8 for part in parts) > MAX_TEXT:
            raise FormatError("variables make this text longer than 1 MiB, which is the limit.")
        return join_parts(parts)

    def fill_json(self, template: str) -> Any:
        """As `fill`, but a lone `${NAME:json}` gives the JSON value that the variable spells."""
        match list(_pieces(template)):
            case [_Reference(name, as_json=True) as reference]:
                text = self._resolve(reference)
            case _:
                return self.fill(template)
        match parts_of(text):
            case (Placeholder(late),):
                return join_parts([Placeholder(late, as_json=True)])
        try:
            if not any(isinstance(part, Placeholder) for part in parts_of(text)):
                return from_python(json.loads(text, parse_float=written_number))
        except (ValueError, RecursionError):
            pass
        raise FormatError(f"the value of {name} is not JSON, which ${{{name}:json}} needs.")

    def value(self, name: str) -> str | None:
        stated = self._stated(name)
        if stated is not None:
            return stated
        # CI systems set a missing variable to nothing, so there an empty value gives way.
        if name in self.defaults and not self.environment.get(name):
            default = self._expand(f"{name} of the project", self.defaults[name])
            if default is not None:
                return default
        found = self.environment.get(name)
        return found and unicode_only(found)

    def _stated(self, name: str) -> str | None:
        if name in self.passed:
            return self.passed[name]
        if name in self.late or (name == RUN_ID and name not in self.given):
            return join_parts([Placeholder(name)])
        if name in self.given:
            self._check_known(self.given[name])
            return self.given[name]
        if self.row and column_key(name) in self.row.cells:
            return self.row.cells[column_key(name)]
        return self._expand(name, self.written[name]) if name in self.written else None

    def _expand(self, name: str, template: str) -> str | None:
        """None inside the variable's own value, where its name means the next source."""
        if name in self._open[-1:]:
            return None
        if name in self._open:
            circle = " -> ".join([*self._open[self._open.index(name) :], name])
            raise FormatError(f"the variables refer to each other in a circle: {circle}.")
        return self._nested(name, template)

    def _nested(self, name: str, template: str) -> str:
        if not self._open:
            self._work = 0
        if len(self._open) >= MAX_CHAIN or self._work > 10_000:
            raise FormatError(f"variables refer to others too often, or over {MAX_CHAIN} deep.")
        self._open.append(name)
        try:
            return self.fill(template)
        finally:
            self._open.pop()

    def _check_known(self, value: str) -> None:
        for part in parts_of(value):
            if isinstance(part, Placeholder) and part.name not in (*self.late, RUN_ID):
                raise self.unset(part.name)

    def _resolve(self, reference: _Reference) -> str:
        name = reference.name
        value = self.value(name)
        if reference.default is not None and not value and self._gives_way(name):
            value = self._nested(self._open[-1] if self._open else "", reference.default)
            self.fallbacks.append((name, value))
        if value is None:
            raise self.unset(name)
        return value

    def _gives_way(self, name: str) -> bool:
        """An empty cell or environment variable does. An empty value given on purpose does not."""
        written = name in self.written and name not in self._open[-1:]
        return not (written or name in self.passed or name in self.given)

    def unset(self, name: str) -> "UnsetError":
        if self.row:
            table, columns = self.row.location.file, ", ".join(self.row.cells)
            cause = f'{table} has no column "{name}", and no variable has that name.'
            return UnsetError(f"{cause} Its columns are {columns}.", name)
        names = (*self.passed, *self.given, *self.written, *self.defaults, *self.late, RUN_ID)
        known = {other.lower(): other for other in names}
        near = [known[one] for one in get_close_matches(name.lower(), known, cutoff=0.75)]
        hint = "".join(f' Did you mean "{one}"?' for one in near[:1] if one != name)
        fix = f"Pass --var {name}=VALUE, or set it under vars or in the environment."
        return UnsetError(f"the variable {name} is not set.{hint} {fix}", name)


class UnsetError(FormatError):
    def __init__(self, message: str, name: str) -> None:
        super().__init__(message)
        self.name = name


def _pieces(template: str) -> Iterator[str | _Reference]:
    start = depth = 0
    for found in _BRACE.finditer(template):
        if depth:
            depth += -1 if found[0] == "}" else 1
            if not depth:
                yield _reference(template[start : found.start()])
                start = found.end()
        elif found[0].startswith("$"):
            depth = int(found[0] == "${")
            if literal := template[start : found.start()] + ("" if depth else "${"):
                yield literal
            start = found.end()
    if depth:
        raise FormatError("a ${ is never closed. Write $${ for the characters themselves.")
    if template[start:]:
        yield template[start:]


def _reference(inside: str) -> _Reference:
    found = _REFERENCE.fullmatch(inside)
    if not found:
        raise FormatError(
            "a variable is written ${NAME}, ${NAME:-default} or ${NAME:json}."
            " Write $${ for the characters themselves."
        )
    return _Reference(found[1], bool(found[2]), found[3])
