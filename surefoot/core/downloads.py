"""The files that a browser has downloaded."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path


@dataclass(frozen=True, slots=True)
class DownloadedFile:
    name: str
    path: Callable[[], Awaitable[Path | None]]
    """Waits for its end. None if it broke off. Raises SurfaceError."""
    began: float = field(default_factory=time.monotonic)


def name_fits(pattern: str, name: str) -> bool:
    pattern, name = pattern.lower(), name.lower()
    return name == pattern or fnmatchcase(name, pattern)
