"""Values that must not reach a trace, a report or a model."""

import base64
import html
import re
from collections.abc import Iterator, Mapping
from html.entities import codepoint2name
from typing import Any, TypeVar

from pydantic import BaseModel

_Model = TypeVar("_Model", bound=BaseModel)

# Fields that hold our own fixed words. A password such as "passed" must not rewrite a verdict.
_OWN_WORDS = frozenset({"verdict", "status", "kind", "reason_code", "delivery", "trace", "run_id"})
_SHORTEST_CUT = 6


class Secrets:
    """Finds secrets in text, plain or encoded, and puts `[secret NAME]` in their place."""

    def __init__(self, values: Mapping[str, str] | None = None) -> None:
        self._values = {name: value for name, value in (values or {}).items() if value}
        # One pass, longest first: a secret may hold another, or a part of the placeholder.
        self._order = sorted(self._values, key=lambda name: -len(self._values[name]))
        groups = (f"({'|'.join(_patterns(self._values[name]))})" for name in self._order)
        placeholders = (re.escape(f"[secret {name}]") for name in self._order)
        self._pattern = re.compile("|".join([*placeholders, *groups]), re.IGNORECASE)

    def __bool__(self) -> bool:
        return bool(self._values)

    def __repr__(self) -> str:
        return f"Secrets({list(self._values)})"

    @property
    def values(self) -> Mapping[str, str]:
        return self._values

    @property
    def pattern(self) -> str:
        """Matches any spelling of any secret, ignoring case. JavaScript reads it too."""
        return "|".join(pattern for value in self._values.values() for pattern in _patterns(value))

    def redact(self, text: str) -> str:
        return self._pattern.sub(self._placeholder, text) if self._values else text

    def redact_record(self, record: _Model) -> _Model:
        """A copy with every text field redacted, at any depth."""
        if not self._values:
            return record
        fields = {name: self._redact_any(value) for name, value in record if name not in _OWN_WORDS}
        return record.model_copy(update=fields)

    def _redact_any(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.redact(value)
        if isinstance(value, BaseModel):
            return self.redact_record(value)
        return tuple(map(self._redact_any, value)) if isinstance(value, tuple) else value

    def _placeholder(self, found: re.Match[str]) -> str:
        return f"[secret {self._order[found.lastindex - 1]}]" if found.lastindex else found[0]


def _patterns(value: str) -> Iterator[str]:
    yield "".join(map(_any_spelling, value))
    if len(value) < _SHORTEST_CUT:
        return  # Parts and encodings of so short a value would match ordinary text.
    raw = value.encode()
    yield raw.hex()
    for shift in range(3):  # Base64 of a longer text spells the value in one of three ways.
        end = (shift + len(raw)) * 8 // 6
        encoded = base64.b64encode(bytes(shift) + raw).decode()[(0, 2, 3)[shift] : end]
        yield "".join({"+": "(?:[+-]|%2B)", "/": "(?:[/_]|%2F)"}.get(c, c) for c in encoded)
    # A field with a length limit, or a message of ours, may have cut it short.
    for length in range(min(len(value), 200) - 1, _SHORTEST_CUT - 1, -1):
        yield re.escape(value[:length]) + '(?=["…]|$)'


def _any_spelling(char: str) -> str:
    """The character as it is, or as a URL, HTML or JSON would escape it."""
    if char.isascii() and char.isalnum():
        return char
    code = ord(char)
    units = char.encode("utf-16-be").hex()
    spellings = {
        char,
        html.escape(char),
        f"&#{code};",
        f"&#x{code:x};",
        f"&{codepoint2name.get(code, 'apos')};",
        f"\\{char}",
        repr(char)[1:-1],
        "".join(f"\\u{units[at : at + 4]}" for at in range(0, len(units), 4)),
        "".join(f"%{byte:02X}" for byte in char.encode()),
        "".join(f"%25{byte:02X}" for byte in char.encode()),
        *(("+", " ") if char.isspace() else ()),
    }
    return f"(?:{'|'.join(map(re.escape, sorted(spellings, key=len, reverse=True)))})"
