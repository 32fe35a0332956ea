"""A page's fields and text, from which a complaint about a form is told."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

TextPlace: TypeAlias = Literal["alert", "field", "control", "page"]
StoredState: TypeAlias = tuple[tuple[bool | None, str], ...]
"""Whether each check of stored state holds, and what it saw."""


@dataclass(frozen=True, slots=True)
class FormField:
    key: str
    """The same when the form is drawn or loaded again."""
    value: str = field(repr=False)
    """Its text, choices and state, for comparing only. It may hold a secret."""
    has_text: bool
    """It holds typed text that a server would send back, which a password is not."""
    shown: bool
    invalid: bool
    """The page marks it so, by `aria-invalid` or a validity message of its own."""
    in_form: bool
    """It belongs to the form of the element that was asked about."""
    handle: str


@dataclass(frozen=True, slots=True)
class ShownText:
    text: str
    place: TextPlace
    handle: str
    """Another when the text is written again."""
    field_keys: tuple[str, ...] = ()
    """The fields that it stands among."""


@dataclass(frozen=True, slots=True)
class FormReading:
    document: str
    fields: tuple[FormField, ...]
    texts: tuple[ShownText, ...]
    """With the alerts that have come and gone since the last reading that named an element."""
    complete: bool
    """False if the page has more text than is read."""
