"""Data to YAML text that any reader takes for the same data."""

import json
import re
from collections.abc import Mapping
from typing import Any

from surefoot.scenarios.nodes import Unquoted

_PLAIN = re.compile(r"(?:\w|[./]+\w|/)(?:[\w ./+=@'()!%-]|:(?=[\w/]))*(?<! )")
_OLD_BOOLEANS = ("y", "n", "yes", "no", "on", "off")


def to_yaml(data: Any) -> str:
    """A scenario, a list of steps or one step, laid out as a person would: a line to a key."""
    if isinstance(data, Mapping) and data:
        return "".join(_entry(key, value) for key, value in data.items())
    if not (isinstance(data, list | tuple) and data):
        return to_line(data) + "\n"
    items = (to_yaml(item) if isinstance(item, Mapping) else f"{to_line(item)}\n" for item in data)
    return "".join(f"- {_indent(item)[2:]}" for item in items)


def _entry(key: str, value: Any) -> str:
    if key in ("steps", "verify", "rules") and isinstance(value, list | tuple) and value:
        return f"{key}:\n{_indent(to_yaml(value))}"
    return f"{to_line(key)}: {to_line(value)}\n"


def _indent(lines: str) -> str:
    return "".join(f"  {line}\n" for line in lines.split("\n")[:-1])


def to_line(data: Any) -> str:
    """Any value as YAML on one line. Text is quoted if any reader could take it for more."""
    if isinstance(data, Mapping):
        return f"{{{', '.join(f'{to_line(k)}: {to_line(v)}' for k, v in data.items())}}}"
    if isinstance(data, list | tuple):
        return f"[{', '.join(map(to_line, data))}]"
    if not isinstance(data, str):
        return json.dumps(data)
    if isinstance(data, Unquoted) and not isinstance(data.typed(), str):
        return str(data) or "null"  # Quotes would make text of it.
    is_text = isinstance(Unquoted(data).typed(), str) and data.lower() not in _OLD_BOOLEANS
    if is_text and _PLAIN.fullmatch(data) and not re.fullmatch(r"[\d:_.-]+", data):
        return str(data)
    quoted = json.dumps(data, ensure_ascii=False)
    return "".join(c if c.isprintable() else _escape(ord(c)) for c in quoted)


def _escape(code: int) -> str:
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
