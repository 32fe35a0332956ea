"""Parsed data that remembers its lines, and how each value was written."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from surefoot.core.actions import Location
from surefoot.core.numbers import written_number

MAX_DEPTH = 40
MAX_VALUES = 30_000
TOO_DEEP = f"values are nested more than {MAX_DEPTH} deep, which is the limit."
TOO_MANY = f"there are more than {MAX_VALUES:,} values, which is the limit."

KeyPath: TypeAlias = tuple[str | int, ...]

_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?")


class FormatError(ValueError):
    """Something is written wrongly. `at` leads from the value being read to the error."""

    def __init__(self, message: str, *at: str | int, line: int | None = None) -> None:
        super().__init__(message)
        self.at: KeyPath = at
        self.line = line


class Unquoted(str):
    """A value written without quotes. It is text, except where the format asks for a type."""

    cut = False
    """A `#` with no space after it ended the value, and may have been meant as part of it."""

    def typed(self) -> Any:
        """What the YAML 1.2 core schema makes of it."""
        text = str(self)
        if text in _WORDS:
            return _WORDS[text]
        if re.fullmatch(r"[-+]?[0-9]{1,4000}", text):
            return int(text)
        if re.fullmatch(r"0o[0-7]{1,999}|0x[0-9a-fA-F]{1,999}", text):
            return int(text, 0)
        if re.fullmatch(r"[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)", text):
            return float(text.replace(".", ""))
        return written_number(text) if _FLOAT.fullmatch(text) else text


class Entries(dict[str, Any]):
    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[str | int, int] = {}

    def put(self, key: str, value: Any, line: int) -> None:
        if key in self:
            first = self.lines[key]
            raise FormatError(f'the key "{key}" is repeated; it is on line {first} too.', line=line)
        self[key] = value
        self.lines[key] = line


class Items(list[Any]):
    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[str | int, int] = {}

    def put(self, value: Any, line: int) -> None:
        self.lines[len(self)] = line
        self.append(value)


class Document:
    """The data of a file, or of a Python value, which has no name and no lines."""

    def __init__(self, data: Any, file: str | None = None) -> None:
        self.data = data
        self.file = file

    def locate(self, *path: str | int) -> Location | None:
        """The line of the deepest part of the path that was written."""
        node, line = self.data, 1
        for part in path:
            if not isinstance(node, Entries | Items) or part not in node.lines:
                break
            line, node = node.lines[part], node[part]  # type: ignore[index]
        return Location(self.file, line) if self.file else None


def from_python(value: Any) -> Any:
    """A copy made of dicts and lists, within the same limits as a file."""
    count = 0

    def copy(node: Any, depth: int) -> Any:
        nonlocal count
        count += 1
        if depth > MAX_DEPTH or count > MAX_VALUES:
            raise FormatError(TOO_DEEP if depth > MAX_DEPTH else TOO_MANY)
        if isinstance(node, Mapping):
            return {str(key): copy(item, depth + 1) for key, item in node.items()}
        if isinstance(node, Sequence) and not isinstance(node, str | bytes):
            return [copy(item, depth + 1) for item in node]
        return node

    return copy(value, 0)
