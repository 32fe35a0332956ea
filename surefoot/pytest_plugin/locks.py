"""What the processes and threads of one pytest run agree on, through files in one folder."""

import hashlib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


class Locks:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(exist_ok=True)

    @contextmanager
    def held(self, key: str, *, shared: bool = False) -> Iterator[None]:
        """Waits for the other holders. The system frees the lock of a process that dies."""
        with self._note(key).with_suffix(".lock").open("a") as file:
            if sys.platform != "win32":
                import fcntl

                fcntl.flock(file, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
            yield

    def once(self, key: str, make: Callable[[], str]) -> str:
        """The text that the first caller made."""
        with self.held(key):
            if not self._note(key).exists():
                self._note(key).write_text(make(), encoding="utf-8")
            return self._note(key).read_text(encoding="utf-8")

    def made(self, key: str) -> str | None:
        """The text of `once`, if it has been called."""
        with self.held(key):
            return self._note(key).read_text(encoding="utf-8") if self._note(key).exists() else None

    def forget(self, key: str) -> None:
        """Let `once` make it again."""
        self._note(key).unlink(missing_ok=True)

    def _note(self, key: str) -> Path:
        return self._folder / hashlib.sha256(key.encode(errors="replace")).hexdigest()[:24]
