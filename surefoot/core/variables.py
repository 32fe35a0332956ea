"""Late variables: `${RUN_ID}` and what a `read` step stores, known only during a run."""

import dataclasses
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Self, TypeVar

from surefoot.core.names import tidy
from surefoot.core.numbers import written_number

RUN_ID = "RUN_ID"

_Value = TypeVar("_Value")


class UnboundError(Exception):
    """A late variable has no usable value yet."""


@dataclass(frozen=True, slots=True)
class Placeholder:
    name: str
    as_json: bool = False
    needs_text: bool = False
    """It is part of a name, a URL or a text to look for, which would fit too much without it."""

    def value_in(self, values: Mapping[str, str]) -> str:
        if self.name not in values:
            raise UnboundError(f"the variable {self.name} has not been read yet")
        if self.needs_text and not tidy(values[self.name]):
            raise UnboundError(f"the variable {self.name} was read as empty text")
        return values[self.name]


class Template(str):
    """Text with slots. Until it is bound it reads as it was written, so messages can show it.

    Parts are kept apart, so that a value which holds `${` is never expanded again.
    """

    parts: tuple[str | Placeholder, ...]

    def __new__(cls, parts: tuple[str | Placeholder, ...]) -> Self:
        written = (part if isinstance(part, str) else f"${{{part.name}}}" for part in parts)
        text = super().__new__(cls, "".join(written))
        text.parts = parts
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        return Template, (self.parts,)

    def fill(self, values: Mapping[str, str]) -> Any:
        text = "".join(p if isinstance(p, str) else p.value_in(values) for p in self.parts)
        match self.parts:
            case (Placeholder(as_json=True),):
                try:
                    return json.loads(text, parse_float=written_number)
                except (ValueError, RecursionError):
                    raise UnboundError(f"the value of {self} is not JSON") from None
        return text


def parts_of(text: str) -> tuple[str | Placeholder, ...]:
    return text.parts if isinstance(text, Template) else (text,)


def join_parts(parts: Iterable[str | Placeholder]) -> str:
    """Plain text, or a LateText if a slot is among the parts."""
    joined: list[str | Placeholder] = []
    for is_text, run in groupby(filter(None, parts), lambda part: isinstance(part, str)):
        same = list(run)
        joined += ["".join(map(str, same))] if is_text else same
    late = any(isinstance(part, Placeholder) for part in joined)
    return Template(tuple(joined)) if late else "".join(map(str, joined))


def edit_start(text: str, edit: Callable[[str], str]) -> str:
    """Change the text before the first slot, and keep the rest."""
    first, *rest = parts_of(text)
    return join_parts([edit(first), *rest]) if isinstance(first, str) else text


def needing_text(text: str) -> str:
    """The same text, which can no longer be bound to an empty value."""
    return join_parts(
        dataclasses.replace(part, needs_text=True) if isinstance(part, Placeholder) else part
        for part in parts_of(text)
    )


def bind(value: _Value, values: Mapping[str, str]) -> _Value:
    """A copy of a step, check or rule with its late variables filled. Raises UnboundError."""
    return _rewrite(value, lambda text: text.fill(values))


def bind_known(value: _Value, values: Mapping[str, str]) -> _Value:
    """As `bind`, but a slot that has no value yet stays open."""

    def fill(part: str | Placeholder) -> str | Placeholder:
        return values.get(part.name, part) if isinstance(part, Placeholder) else part

    return _rewrite(value, lambda text: join_parts(map(fill, text.parts)))


def _rewrite(value: _Value, fill: Callable[[Template], Any]) -> _Value:
    if value is None or type(value) in (str, int, float, bool):
        return value
    bound: Any = value
    if isinstance(value, Template):
        bound = fill(value)
    elif isinstance(value, tuple | list):
        bound = type(value)(_rewrite(item, fill) for item in value)
    elif isinstance(value, Mapping):
        bound = {_rewrite(key, fill): _rewrite(item, fill) for key, item in value.items()}
    elif dataclasses.is_dataclass(value) and not callable(value):
        names = (field.name for field in dataclasses.fields(value))
        fields = {name: _rewrite(getattr(value, name), fill) for name in names}
        if any(item is not getattr(value, name) for name, item in fields.items()):
            bound = dataclasses.replace(value, **fields)  # type: ignore[type-var]
    return bound  # type: ignore[no-any-return]
