"""Printing that goes on when nobody can read it any more."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO


class SafeStream:
    """A stream whose end (a closed pipe or terminal, a full disk) does not end the suite."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.broken = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._try(lambda: self._stream.write(text))
        return len(text)

    def write_utf8(self, text: str) -> None:
        self._try(lambda: self._stream.buffer.write(text.encode()))
        self.flush()

    def flush(self) -> None:
        self._try(self._stream.flush)

    def _try(self, call: Callable[[], object]) -> None:
        try:
            call()
        except OSError:
            self.broken = True
            # Python flushes once more as it exits, and would change the exit code.
            with suppress(OSError), Path(os.devnull).open("w") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
