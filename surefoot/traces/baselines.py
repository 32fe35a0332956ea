"""A stored baseline: a PNG, and beside it a JSON note of what drew it."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from surefoot.core.errors import SetupError
from surefoot.core.geometry import Box
from surefoot.core.results import Record
from surefoot.core.visual import Shot
from surefoot.traces.files import write_whole

_MOST_BYTES = 256 * 1024**2


class BaselineNote(Record):
    format: int = 1
    name: str
    browser: str
    viewport: str
    masks: tuple[Box, ...] = ()


@dataclass(frozen=True, slots=True)
class Baseline:
    shot: Shot
    note: BaselineNote | None
    """None for a picture that was put there by hand."""


class BaselineError(SetupError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"the baseline {path} cannot be used: {cause}")


def read_baseline(path: Path) -> Baseline | None:
    """None if there is none. Raises BaselineError."""
    if (png := _read(path)) is None:
        return None
    note_path = path.with_suffix(".json")
    try:
        note = None if (raw := _read(note_path)) is None else BaselineNote.model_validate_json(raw)
    except ValidationError:
        raise BaselineError(note_path, "it is damaged") from None
    return Baseline(Shot(png, note.masks if note else ()), note)


def write_baseline(path: Path, png: bytes, note: BaselineNote) -> None:
    write_whole(path, png)
    write_whole(path.with_suffix(".json"), note.model_dump_json(indent=2) + "\n")


def _read(path: Path) -> bytes | None:
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise BaselineError(path, "it is larger than 256 MiB, which is the limit")
        return path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BaselineError(path, error.strerror or str(error)) from None
