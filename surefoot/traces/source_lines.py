"""A step as its scenario writes it. A viewer has only the trace, so the trace must hold it."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from surefoot.core.actions import Location

_MOST_LINES = 8
_LONGEST = 2000
_LARGEST_FILE = 2_000_000


def read_sources(locations: Iterable[Location]) -> dict[str, str]:
    """By location. Only an item of a YAML list is quoted: another line may hold anything."""
    files: dict[str, list[str]] = {}
    found = {}
    for location in locations:
        if location.file not in files:
            files[location.file] = _lines_of(Path(location.file))
        if text := _item(files[location.file][location.line - 1 :][:_MOST_LINES]):
            found[str(location)] = text
    return found


def _lines_of(path: Path) -> list[str]:
    with suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size <= _LARGEST_FILE:
            return path.read_text(encoding="utf-8").split("\n")
    return []


def _item(lines: list[str]) -> str | None:
    if not lines or not lines[0].lstrip().startswith("- "):
        return None
    indent = lines[0].index("-")
    rest = takewhile(lambda line: line.startswith(" " * (indent + 1)), lines[1:])
    text = "\n".join(line[indent:] for line in (lines[0], *rest)).rstrip()
    return text if len(text) <= _LONGEST else None
