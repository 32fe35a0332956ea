"""The lines that the user types while a command runs."""

import asyncio
from contextlib import suppress

from surefoot.core.threads import off_loop


class TypedLines:
    def __init__(self) -> None:
        self._reading: asyncio.Task[bytes] | None = None

    async def next(self) -> str | None:
        """None at the end of the input. Cancelling it loses no line."""
        self._reading = self._reading or asyncio.create_task(off_loop(_read_line))
        typed = await asyncio.shield(self._reading)
        self._reading = None
        return typed.decode(errors="replace").strip() if typed else None


def _read_line() -> bytes:
    """Not through `sys.stdin`, whose lock a waiting thread would hold when Python exits."""
    with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as stream:
        return stream.readline()
    return b""
