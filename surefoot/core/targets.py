"""What a step or a condition points at."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

from surefoot.core.geometry import Point
from surefoot.core.names import has_part
from surefoot.core.regex import compile_regex

_Value = TypeVar("_Value")


@dataclass(frozen=True, slots=True)
class Target:
    """An element as a person would describe it. Every part that is given must fit."""

    names: tuple[str, ...] = ()
    """Alternatives: any one may match."""
    role: str | None = None
    inside: "Target | None" = None
    near: str | None = None
    nth: int | None = None
    """Counted from 1, in reading order."""
    test_id: str | None = None
    css: str | None = None
    at: Point | None = None
    image: Path | None = None
    contains: str | None = None
    """A part of the name, in place of `names`."""
    matches: str | None = None
    """A regular expression to find in the name, in place of `names`."""

    @classmethod
    def named(cls, name: str) -> "Target":
        return cls(names=(name,))

    @property
    def is_bare_name(self) -> bool:
        return bool(self.names) and self == Target(names=self.names)

    @property
    def has_pattern(self) -> bool:
        return bool(self.contains or self.matches)

    def fits_pattern(self, name: str) -> bool:
        if self.matches:
            return bool(name.strip()) and compile_regex(self.matches).search(" ".join(name.split()))
        return has_part(name, self.contains or "")

    def __str__(self) -> str:
        parts = [
            self.role and self.role + " with" * self.has_pattern,
            " or ".join(f'"{name}"' for name in self.names),
            self.contains and f'a name that contains "{self.contains}"',
            self.matches and f'a name that matches "{self.matches}"',
            self.test_id and f'test id "{self.test_id}"',
            self.css and f'css "{self.css}"',
            self.image and f'image "{self.image.name}"',
            self.at and f"the point {self.at.x:g}, {self.at.y:g}",
            self.inside and f"inside {self.inside}",
            self.near and f'near "{self.near}"',
            self.nth and f"(match {self.nth})",
        ]
        return " ".join(part for part in parts if part)


class Purpose(StrEnum):
    """What a target is wanted for. An element that suits the use beats one that does not."""

    CLICK = "click"
    TYPE = "type"
    TOGGLE = "toggle"
    SELECT = "select"
    OPTION = "option"
    """An entry of a list that is open now."""
    UPLOAD = "upload"
    READ = "read"
    """Anything with a value or text. A field beats its own label."""
    SEE = "see"
    """Anything shown. A name with no role or selector also matches whole words of shown text."""
    COUNT = "count"
    """Every match, whether its name is exact or normalised."""


@dataclass(frozen=True, slots=True)
class ElementQuery:
    """One question to a surface: which elements does this target match, for this use?"""

    target: Target
    use: Purpose
    handle: str | None = None
    """The element that matched before, which still counts if its name has changed.

    For `OPTION`, the list that the option belongs to. A surface may ignore it.
    """
    attribute: str | None = None
    """The name of one to give in `Element.attributes`, on a surface that has any."""


def targets_in(value: object) -> Iterator[Target]:
    """Every target of a step, or of any part of one."""
    if isinstance(value, Target):
        yield value
    if isinstance(value, tuple):
        for member in value:
            yield from targets_in(member)
    elif is_dataclass(value):
        for field in fields(value):
            yield from targets_in(getattr(value, field.name))


def replace_targets(value: _Value, change: Callable[[Target], Target]) -> _Value:
    """A copy of a step, or of any part of one, with each whole target changed."""
    copy: Any = value
    if isinstance(value, Target):
        copy = change(value)
    elif isinstance(value, tuple):
        copy = tuple(replace_targets(member, change) for member in value)
    elif is_dataclass(value) and not isinstance(value, type):
        parts = {it.name: replace_targets(getattr(value, it.name), change) for it in fields(value)}
        copy = replace(value, **parts)
    return copy  # type: ignore[no-any-return]
