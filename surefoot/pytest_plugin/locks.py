"""What the processes and threads of one pytest run agree on, through files in one folder."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, ReadWriteLock, Timeout
from tenacity import Retrying, retry_if_exception_type, wait_fixed


class Locks:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(exist_ok=True)

    @contextmanager
    def shared(self, key: str) -> Iterator[None]:
        """Any thread may end the block. The system frees the lock of a process that dies."""
        with closing(self._read_write_lock(key)) as lock:
            lock.acquire_read()
            yield

    @contextmanager
    def unshared(self, key: str) -> Iterator[None]:
        """Waits until nobody shares the key."""
        with closing(self._read_write_lock(key)) as lock:
            # A writer that blocks would keep new readers out, which could deadlock two workers.
            poll = Retrying(retry=retry_if_exception_type(Timeout), wait=wait_fixed(0.05))
            poll(lock.acquire_write, blocking=False)
            yield

    def once(self, key: str, make: Callable[[], str]) -> str:
        """The text that the first caller made."""
        with FileLock(self._file(key).with_suffix(".lock")):
            if not self._file(key).exists():
                self._file(key).write_text(make(), encoding="utf-8")
            return self._file(key).read_text(encoding="utf-8")

    def made(self, key: str) -> str | None:
        """The text of `once`, if it has been called."""
        with FileLock(self._file(key).with_suffix(".lock")):
            return self._file(key).read_text(encoding="utf-8") if self._file(key).exists() else None

    def forget(self, key: str) -> None:
        """Let `once` make it again."""
        self._file(key).unlink(missing_ok=True)

    def _read_write_lock(self, key: str) -> ReadWriteLock:
        return ReadWriteLock(self._file(key).with_suffix(".users"), is_singleton=False)

    def _file(self, key: str) -> Path:
        return self._folder / hashlib.sha256(key.encode(errors="replace")).hexdigest()[:24]
