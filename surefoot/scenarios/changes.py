"""Which of the files that scenarios were loaded from have been saved since."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TypeAlias

_Stamp: TypeAlias = tuple[int, int, int] | None

_noting: ContextVar["FileStamps | None"] = ContextVar("noting", default=None)


class FileStamps:
    def __init__(self) -> None:
        self._stamps: dict[Path, _Stamp] = {}

    @contextmanager
    def noting_reads(self) -> Iterator[None]:
        """Add each file that the loader reads meanwhile, or looks for in vain."""
        token = _noting.set(self)
        try:
            yield
        finally:
            _noting.reset(token)

    def add(self, path: Path) -> bool:
        """False if it was known."""
        path = Path(os.path.abspath(path))  # noqa: PTH100 - a link may get another target
        if is_new := path not in self._stamps:
            self._stamps[path] = _stamp(path)
        return is_new

    def changed(self) -> set[str]:
        """The real paths of those that were saved, made or removed since the last call."""
        now = {path: _stamp(path) for path in self._stamps}
        earlier, self._stamps = self._stamps, now
        return {os.path.realpath(path) for path in now if now[path] != earlier[path]}


def note_read(path: Path) -> None:
    if stamps := _noting.get():
        stamps.add(path)


def _stamp(path: Path) -> _Stamp:
    with suppress(OSError, ValueError):
        found = path.stat()
        return found.st_mtime_ns, found.st_size, found.st_ino
    return None
