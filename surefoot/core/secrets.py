"""Values that must not reach a trace, a report or a model."""

import base64
import html
import re
from collections.abc import Iterator, Mapping
from html.entities import codepoint2name
from typing import Any, TypeVar

from pydantic import BaseModel

from surefoot.core.text import LEGACY_ENCODING
from surefoot.core.variables import bind_known

_Model = TypeVar("_Model", bound=BaseModel)

# Fields that hold our own fixed words. A password such as "passed" must not rewrite a verdict.
_OWN_WORDS = frozenset({"verdict", "status", "kind", "reason_code", "delivery", "trace", "run_id"})
_SHORTEST_CUT = 6
_MOST_COMPARED = 200
"""Text that starts with so much of a secret is hidden up to the cut."""
_CUT_HERE = r'(?="|$|(?:[\\%&][\\%#\w]{0,24})?…)'
"""A closing quote, the end, or an ellipsis, which may come in the middle of an escape."""
_SHORTEST_FORM = 4
_LONGEST_NUMBER = 40
_GROUPING = r"[\s./()-]"
_GAP = r"(?:[\s./()+-]|%2[089F]){0,3}"


class Secrets:
    """Finds secrets in text, plain or encoded, and puts `[secret NAME]` in their place."""

    def __init__(self, values: Mapping[str, str] | None = None) -> None:
        self._values = {name: value for name, value in (values or {}).items() if value}
        self._forms: dict[str, str] = {}
        self._compile()

    def _compile(self) -> None:
        sought = [(value, name, _patterns(value)) for name, value in self._values.items()]
        sought += [(form, name, _form_patterns(form)) for form, name in self._forms.items()]
        # One pass, longest first: a secret may hold another, or a part of the placeholder.
        sought.sort(key=lambda entry: -len(entry[0]))
        groups = (f"({'|'.join(patterns)})" for _, _, patterns in sought)
        placeholders = (re.escape(f"[secret {name}]") for name in self._values)
        pattern = re.compile("|".join([*placeholders, *groups]), re.IGNORECASE)
        self._search = pattern, [name for _, name, _ in sought]  # As one, for other threads.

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
        pattern, names = self._search

        def placeholder(found: re.Match[str]) -> str:
            return f"[secret {names[found.lastindex - 1]}]" if found.lastindex else found[0]

        return pattern.sub(placeholder, text) if self._values else text

    def name_in(self, text: str) -> str | None:
        """The name of a secret that the text holds."""
        redacted = self.redact(text)
        return next((name for name in self._values if f"[secret {name}]" in redacted), None)

    def fill(self, variables: Mapping[str, str]) -> None:
        """A secret may be made of what a setup request has read."""
        filled = {name: it for name, it in bind_known(self._values, variables).items() if it}
        if filled != self._values:
            self._values = filled
            self._compile()

    def add_form(self, name: str, form: str) -> None:
        """From now on, hide this too: it is what a field made of the secret."""
        if not any(map(str.isalnum, form)) or form in self._forms:
            return
        rest = self.redact(form).replace(f"[secret {name}]", "")
        if any(map(str.isalnum, rest)):
            self._forms[form] = name
            self._compile()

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


def _patterns(value: str) -> Iterator[str]:
    value = value.strip() or value  # Messages trim text, and squeeze the spaces in it.
    pieces = _pieces(value)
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
    yield _maybe_cut(pieces, _CUT_HERE)
    # A number of a card, a phone or an account is the same however it is grouped.
    if sum(map(str.isdigit, value)) >= _SHORTEST_CUT and len(value) <= _LONGEST_NUMBER:
        first, *others = list(re.sub(_GROUPING, "", value))
        grouped = [_any_spelling(first), *(_GAP + _any_spelling(char) for char in others)]
        yield _maybe_cut(grouped, f"(?:{_GAP}(?=…)|{_CUT_HERE})")


def _form_patterns(form: str) -> Iterator[str]:
    """A field's own prefix may be an ordinary word, so only an ellipsis counts as a cut."""
    pieces = _pieces(form.strip())
    if sum(map(str.isalnum, form)) < _SHORTEST_FORM:  # Only where it stands alone.
        yield rf'(?:(?<=")|(?<=: )){"".join(pieces)}(?=\\?"|\n|$)'
    else:
        yield "".join(pieces)
        yield _maybe_cut(pieces, "(?=…)")


def _maybe_cut(pieces: list[str], cut: str) -> str:
    optional = (f"(?:{piece}|{cut})" for piece in pieces[_SHORTEST_CUT:_MOST_COMPARED])
    rest = '[^"…]*' if len(pieces) > _MOST_COMPARED else ""
    return "".join([*pieces[:_SHORTEST_CUT], *optional, rest])


def _pieces(value: str) -> list[str]:
    return [_any_spelling(piece) for piece in re.findall(r"\s+|\S", value)]


def _any_spelling(piece: str) -> str:
    """A pattern for one character, or for a run of white space of any length."""
    if piece.isascii() and piece.isalnum():
        return piece
    spellings = sorted(set().union(*map(_spellings, piece)), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, spellings))}){'+' if piece.isspace() else ''}"


def _spellings(char: str) -> set[str]:
    """The character as it is, or as a URL, HTML or JSON would escape it, or wrongly decoded."""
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
        *(() if char.isascii() else _misreadings(char)),
    }


def _misreadings(char: str) -> Iterator[str]:
    """Output may mix encodings, and then no way to decode it is right for all of it."""
    raw = char.encode()
    for codec in (LEGACY_ENCODING, "latin-1"):
        misread = raw.decode(codec, errors="replace")
        yield from (misread, re.sub(r"\s", " ", misread))
    yield from ("\ufffd", repr(raw)[2:-1], ascii(char)[1:-1])
