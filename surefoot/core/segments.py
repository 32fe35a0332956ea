"""A date or time as one text for each of its field's parts."""

import re
from collections.abc import Sequence

from surefoot.core.observation import Segment

DATE_UNITS = ("year", "month", "day")

_ISO_DATE = re.compile(r"\s*(\d{4})-(\d\d)-(\d\d)(?!\d)T?")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)


def split_into(segments: Sequence[Segment], text: str) -> list[str] | None:
    """What each part is to hold, or None if the text is not one of these dates or times.

    The parts come in the field's own order. An ISO date and either clock are converted.
    """
    units = [segment.unit for segment in segments]
    if iso := _ISO_DATE.match(text):
        date = dict(zip(DATE_UNITS, iso.groups(), strict=True))
        text = " ".join([*(date[unit] for unit in units[:3] if unit in date), text[iso.end() :]])
    words = _words(text)
    periods = [word for word in words if word in ("AM", "PM")]
    words = [word for word in words if word not in periods]
    numbered = [unit for unit in units if unit != "period"]
    if numbered[-1:] == ["second"] and len(words) == len(numbered) - 1:
        words.append("00")
    if not units or len(words) != len(numbered) or len(periods) > units.count("hour"):
        return None
    if periods and len(periods) != units.count("hour"):
        return None
    parts, wanted_periods = [], []
    for unit, word in zip(numbered, words, strict=True):
        if not word.isdecimal() and unit != "month":
            return None
        if unit != "hour":
            parts.append(word)
            continue
        if int(word) > (12 if periods else 23):
            return None
        hour = int(word) % 12 + 12 * (periods.pop(0) == "PM") if periods else int(word)
        wanted_periods.append("PM" if hour >= 12 else "AM")
        parts.append(f"{(hour % 12 or 12) if 'period' in units else hour:02}")
    if "period" in units and units.count("period") != len(wanted_periods):
        return None
    return [(wanted_periods if unit == "period" else parts).pop(0) for unit in units]


def holds_parts(segments: Sequence[Segment], text: str) -> bool:
    parts = split_into(segments, text)
    return parts is not None and all(
        _meaning(segment.text) == _meaning(part)
        for segment, part in zip(segments, parts, strict=True)
    )


def as_iso(segments: Sequence[Segment], text: str) -> str:
    """The text as the browser's own date and time fields take it, or else unchanged."""
    parts = split_into(segments, text)
    if parts is None:
        return text
    by_unit = {s.unit: _meaning(part).zfill(2) for s, part in zip(segments, parts, strict=True)}
    date = "-".join(part for unit in DATE_UNITS for own, part in by_unit.items() if own == unit)
    time = f"{by_unit['hour']}:{by_unit['minute']}" if "hour" in by_unit else ""
    return "T".join(filter(None, (date, time)))


def _words(text: str) -> list[str]:
    text = re.sub(r"(?i)(?<![^\W\d])([ap])\.?\s?m\b\.?", lambda m: f" {m[1].upper()}M ", text)
    return re.findall(r"\d{1,8}|[^\W\d_]+", text)


def _meaning(part: str) -> str:
    word = "".join(_words(part)).casefold()
    months = (n for n, name in enumerate(_MONTHS, 1) if len(word) > 2 and name.startswith(word))
    return str(int(word) if word.isdecimal() else next(months, word))
