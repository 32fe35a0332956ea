"""Reading a YAML or JSON file of bounded size."""

import re
from pathlib import Path

from surefoot.core.errors import InputError
from surefoot.core.text import decode_text
from surefoot.scenarios.changes import note_read
from surefoot.scenarios.json_syntax import parse_json
from surefoot.scenarios.nodes import Document, FormatError
from surefoot.scenarios.yaml_syntax import parse_yaml

MAX_BYTES = 1024 * 1024


def shortest(path: Path) -> Path:
    """An absolute path as a message should show it."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def read_text(path: Path, most: int = MAX_BYTES) -> str:
    """Raises InputError."""
    return text_of(read_bytes(path, most))


def text_of(raw: bytes, encoding: str | None = None) -> str:
    return _unfiltered(decode_text(raw, encoding))


def read_bytes(path: Path, most: int) -> bytes:
    """Raises InputError."""
    note_read(path)
    try:
        with path.open("rb") as file:
            raw = file.read(most + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: it cannot be read: {cause}.") from None
    if len(raw) > most:
        raise InputError(f"{path}: it is larger than {most // 1024**2} MiB, which is the limit.")
    return raw


def _unfiltered(text: str) -> str:
    """Without the Markdown fence that a copy from a chat brings along. Lines keep their numbers."""
    filtering = re.fullmatch(r"(\s*+)```\w* *(\n.*\n)```\s*", text, re.DOTALL)
    return filtering[1] + filtering[2] if filtering else text


def read_document(path: Path) -> Document:
    """JSON if the name ends in `.json`, and otherwise YAML. Raises InputError."""
    text = read_text(path)
    try:
        data = parse_json(text) if path.suffix.lower() == ".json" else parse_yaml(text)
    except FormatError as error:
        raise InputError(f"{path}:{error.line or 1}: {error}") from None
    return Document(data, str(path))
