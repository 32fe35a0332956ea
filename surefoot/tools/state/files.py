"""Reading a file for a check."""

import os
import stat
from pathlib import Path

from surefoot.core.evidence import MAX_EVIDENCE, FileContent, Unreadable
from surefoot.core.text import decode_text


def read_file(
    name: str | os.PathLike[str], folder: Path, *, content: bool
) -> FileContent | Unreadable:
    path = folder / os.path.expanduser(name)  # noqa: PTH111 - never raises
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            return Unreadable(f"{path} is not a regular file")
        if not content:
            return FileContent("")
        with path.open("rb") as file:
            raw = file.read(MAX_EVIDENCE + 1)
    except (FileNotFoundError, NotADirectoryError):
        return FileContent(None)
    except OSError as error:
        return Unreadable(f"{path} cannot be read: {error.strerror}")
    if len(raw) > MAX_EVIDENCE:
        return Unreadable(f"{path} is larger than {MAX_EVIDENCE // 1024**2} MiB")
    return FileContent(decode_text(raw))
