"""What a step or a condition points at."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from surefoot.core.geometry import Point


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

    @classmethod
    def named(cls, name: str) -> "Target":
        return cls(names=(name,))

    @property
    def is_bare_name(self) -> bool:
        return bool(self.names) and self == Target(names=self.names)

    def __str__(self) -> str:
        parts = [
            self.role,
            " or ".join(f'"{name}"' for name in self.names),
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
