"""A stored baseline: a PNG, and beside it a JSON note of what drew it."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from surefoot.core.errors import SetupError
from surefoot.core.geometry import Box
from surefoot.core.results import Record
from surefoot.core.visual import MaskedImage
from surefoot.traces.files import write_whole

_MOST_BYTES = 256 * 1024**2
_NOTE_START = re.compile(rb'\s*\{\s*"format":\s*1,\s*"name":\s*".*",\s*"browser"')


class BaselineNote(Record):
    format: int = 1
    name: str
    browser: str
    viewport: str
    masks: tuple[Box, ...] = ()
    unrolled: bool = False
    """A shell that scrolls inside was made tall enough to show whole."""


@dataclass(frozen=True, slots=True)
class Baseline:
    shot: MaskedImage
    note: BaselineNote | None
    """None for a picture that was put there by hand."""


class BaselineError(SetupError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"the baseline {path} cannot be used: {cause}")


def read_baseline(path: Path) -> Baseline | None:
    """None if there is none. Raises BaselineError."""
    if (png := _read(path)) is None:
        return None
    note = _note_of(path)
    return Baseline(MaskedImage(png, note.masks if note else ()), note)


def is_unrolled(path: Path) -> bool:
    """Whether a picture must show all of a shell to match it. True if there is none to match."""
    try:
        note = _note_of(path)
    except BaselineError:
        return True
    return note.unrolled if note else not os.path.lexists(path)


def write_baseline(path: Path, png: bytes, note: BaselineNote) -> None:
    """A file that has the note's name, and is no note, is kept. Raises SetupError."""
    usual, spare = _note_paths(path)
    if _is_our_note(spare):
        note_path = spare
    elif not os.path.lexists(usual) or _is_our_note(usual):
        note_path = usual
    elif not os.path.lexists(spare):
        note_path = spare
    else:
        raise SetupError(
            f"The baseline {path} was not recorded: its note would replace {usual} or {spare}, "
            "which Surefoot did not write. Give the baseline another name."
        )
    write_whole(path, png)
    write_whole(note_path, note.model_dump_json(indent=2) + "\n")


def _note_paths(path: Path) -> tuple[Path, Path]:
    """`home.json`, and for when the user has a file of that name, `home.png.json`."""
    return path.with_suffix(".json"), path.with_name(f"{path.name}.json")


def _note_of(path: Path) -> BaselineNote | None:
    return next(filter(None, map(_read_note, _note_paths(path)[::-1])), None)


def _read_note(path: Path) -> BaselineNote | None:
    """None for a file that is no note."""
    if not path.is_file() or (raw := _read(path)) is None:
        return None
    try:
        return BaselineNote.model_validate_json(raw)
    except ValidationError:
        if _NOTE_START.match(raw):
            raise BaselineError(path, "it is damaged") from None
        return None


def _is_our_note(path: Path) -> bool:
    """It has a note's keys and no others. A file that only resembles a note may be the user's."""
    try:
        raw = (_read(path) if path.is_file() else None) or b""
        BaselineNote.model_validate_json(raw)
    except (ValidationError, BaselineError):
        return False
    return {*json.loads(raw), "unrolled"} == set(BaselineNote.model_fields)


def _read(path: Path) -> bytes | None:
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise BaselineError(path, "it is larger than 256 MiB, which is the limit")
        return path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BaselineError(path, error.strerror or str(error)) from None
