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
_MOST_COMPARED = 200
"""Text that starts with so much of a secret is hidden up to the cut."""
_CUT_HERE = r'(?="|$|(?:[\\%&][\\%#\w]{0,24})?…)'
"""A closing quote, the end, or an ellipsis, which may come in the middle of an escape."""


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
    value = value.strip() or value  # Messages trim text, and squeeze the spaces in it.
    pieces = [_any_spelling(piece) for piece in re.findall(r"\s+|\S", value)]
    yield "".join(pieces)
    if len(value) < _SHORTEST_CUT:
        return  # Parts and encodings of so short a value would match ordinary text.
    raw = value.encode()
    yield raw.hex()
    for shift in range(3):  # Base64 of a longer text spells the value in one of three ways.
        end = (shift + len(raw)) * 8 // 6
        encoded = base64.b64encode(bytes(shift) + raw).decode()[(0, 2, 3)[shift] : end]
        yield "".join({"+": "(?:[+-]|%2B)", "/": "(?:[/_]|%2F)"}.get(c, c) for c in encoded)
    # A field with a length limit, or a message of ours, may have cut it short.
    optional = (f"(?:{piece}|{_CUT_HERE})" for piece in pieces[_SHORTEST_CUT:_MOST_COMPARED])
    rest = '[^"…]*' if len(pieces) > _MOST_COMPARED else ""
    yield "".join([*pieces[:_SHORTEST_CUT], *optional, rest])


def _any_spelling(piece: str) -> str:
    """A pattern for one character, or for a run of white space of any length."""
    if piece.isascii() and piece.isalnum():
        return piece
    spellings = sorted(set().union(*map(_spellings, piece)), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, spellings))}){'+' if piece.isspace() else ''}"


def _spellings(char: str) -> set[str]:
    """The character as it is, or as a URL, HTML or JSON would escape it."""
    code = ord(char)
    units = char.encode("utf-16-be").hex()
    return {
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
