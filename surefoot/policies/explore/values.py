"""What to type into a field, by its type."""

from surefoot.core.observation import Element

_MARKUP, _FOREIGN, _LONG = '<b>"O\'Neil" & 100%</b> (a\\[', "Größe 日本語 😀", "long " * 60 + "text"
_TEXT = ("Sample", f"{_MARKUP} {_FOREIGN} {_LONG}", "", "0", "-1", "7", " ", _MARKUP, _FOREIGN)
_BY_TYPE = {
    "number": ("7", "-1", "0", "", "0.5", "999999999999"),
    "email": ("ann@example.com", "", "o'neil+tag@mail.example.org", "no-address"),
    "url": ("https://example.com/", "", "http://example.com/a b?c=%", "no-address"),
    "tel": ("2025550147", "", "+1 (202) 555-0147 x9", "0"),
    "password": ("Sample-passw0rd!", "", "a"),
    "date": ("2024-05-17", "", "2024-02-29", "1900-01-01", "9999-12-31"),
    "datetime-local": ("2024-05-17T10:30", "", "2024-02-29T00:00", "1900-01-01T23:59"),
    "month": ("2024-05", "", "1900-12"),
    "week": ("2024-W20", "", "2020-W53"),
    "time": ("10:30", "", "00:00", "23:59"),
    "color": ("#336699", "#000000"),
}


def values_for(field: Element) -> tuple[str, ...]:
    """An ordinary value, and then those at the edges."""
    if field.input_type in _BY_TYPE:
        return _BY_TYPE[field.input_type]
    if field.role == "spinbutton":
        return _BY_TYPE["number"]
    return _BY_TYPE["email"] if "mail" in field.name.lower() else _TEXT
