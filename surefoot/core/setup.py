"""What runs before and after a scenario: commands, and requests to the app."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from surefoot.core.actions import Location
from surefoot.core.evidence import Json
from surefoot.core.urls import hide_password


@dataclass(frozen=True, slots=True)
class ReplyPart:
    kind: Literal["json", "header", "cookie"]
    name: str
    """For JSON, keys and indexes with dots between them."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SetupRequest:
    method: str
    url: str
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    json: tuple[Json, ...] = field(default=(), repr=False)
    """The value, if there is one. It may be null."""
    form: Mapping[str, tuple[str, ...]] | None = field(default=None, repr=False)
    body: str = field(default="", repr=False)
    status: tuple[int, ...] = ()
    """Those that count as success. With none, any 2xx."""
    read: Mapping[str, ReplyPart] = field(default_factory=dict)
    """By the variable that gets it."""
    within: float = 30.0
    location: Location | None = None

    def __str__(self) -> str:
        return f"{self.method} {hide_password(self.url)}"


SetupEntry: TypeAlias = tuple[str, ...] | SetupRequest
