"""Writing files so that a full disk or a kill leaves something that can be read."""

import contextlib
import os
import re
import threading
import unicodedata
from collections.abc import Callable
from pathlib import Path

from surefoot.core.errors import SetupError

_LONGEST_SLUG = 60  # At up to 4 bytes a letter, this leaves room for a number in 255 bytes.


def slug(name: str) -> str:
    """The name as one harmless part of a path. Empty if it has no letter or digit."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold())
    return "-".join(words)[:_LONGEST_SLUG].rstrip("-")


def refusal(path: Path, error: OSError) -> str:
    return f"{path} could not be written ({error.strerror or error})."


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace the file in one move: a reader finds the old content or the new, never a part."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    draft = path.parent / f".surefoot-{os.getpid()}-{threading.get_ident()}.part"
    try:
        if path.is_symlink() or (path.exists() and not path.is_file()):
            path.write_bytes(data)  # A move would replace the link, or a device like /dev/stdout.
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise SetupError(f"{refusal(path, error)} Free some space, or write elsewhere.") from None


class Journal:
    """A file of lines that stops at its first refused write, so only its last line can be cut."""

    def __init__(self, path: Path, on_refusal: Callable[[str], None]) -> None:
        self._path = path
        self._on_refusal = on_refusal
        self._lock = threading.Lock()
        self._refused = False

    def append(self, line: bytes) -> None:
        with self._lock:
            if self._refused:
                return
            try:
                with self._path.open("ab") as file:
                    file.write(line)
            except OSError as error:
                self._refused = True
                self._on_refusal(refusal(self._path, error))
