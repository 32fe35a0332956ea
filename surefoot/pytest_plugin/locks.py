"""What the processes of one pytest run agree on, through files in a folder that they share."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


class Locks:
    def __init__(self, folder: Path, *, many_processes: bool) -> None:
        self._folder = folder
        self._many_processes = many_processes
        folder.mkdir(exist_ok=True)

    def note(self, key: str) -> Path:
        return self._folder / hashlib.sha256(key.encode(errors="replace")).hexdigest()[:24]

    @contextmanager
    def held(self, key: str, *, shared: bool = False) -> Iterator[None]:
        """Waits for the other holders. The system frees the lock of a process that dies."""
        with self.note(key).with_suffix(".lock").open("a") as file:
            if self._many_processes:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
            yield

    def once(self, key: str, make: Callable[[], str]) -> str:
        """The text that the first caller made."""
        with self.held(key):
            if not self.note(key).exists():
                self.note(key).write_text(make(), encoding="utf-8")
            return self.note(key).read_text(encoding="utf-8")
