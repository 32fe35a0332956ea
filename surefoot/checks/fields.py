"""Whether a field is in the state that a step sets."""

import re
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import TypeAlias, assert_never

from surefoot.checks.conditions import describe_value, judge_checked
from surefoot.core.actions import Select, Toggle, Type, Upload
from surefoot.core.names import Likeness, likeness
from surefoot.core.observation import Element
from surefoot.core.state import Finding
from surefoot.core.text import excerpt

Setting: TypeAlias = Type | Toggle | Select | Upload

_THOUSANDS = re.compile(r"(?<![\d.,'’])[1-9]\d{0,2}([.,'’])\d{3}(?:\1\d{3})*(?!\d)")

_AMOUNT = re.compile(r"[$€£¥₹]?\s?((?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?)")


def judge_setting(setting: Setting, field: Element, *, exactly: bool = False) -> Finding:
    """`exactly` is for skipping a step, where a near miss must not pass for the real thing."""
    match setting:
        case Toggle(_, on):
            return judge_checked(field, on)
        case Type(_, text):
            if field.value is None:
                return Finding(None, f"the text in {field} cannot be read")
            literal = exactly or field.widget == "password"
            holds = field.value == text or (not literal and is_masked_form(field.value, text))
            return Finding(holds, describe_value(field))
        case Select(_, option):
            least = Likeness.EXACT if exactly else Likeness.NORMALISED
            holds = any(likeness(option, choice) >= least for choice in field.chosen)
            choice = f'"{excerpt(field.chosen[0])}"' if field.chosen else "nothing"
            return Finding(holds, f"{field} has {choice} chosen")
        case Upload() if field.widget != "file":
            return Finding(None, f"{field} does not show which file it took")
        case Upload(_, file):
            attached = ", ".join(field.chosen) or "no file"
            return Finding(Path(file).name in field.chosen, f"{field} has {attached} attached")
        case _:
            assert_never(setting)


def is_masked_form(shown: str, typed: str) -> bool:
    """Whether `shown` is `typed` plus spaces, brackets, slashes, inner hyphens, thousands marks."""
    shown, typed = (text.replace("\r\n", "\n").replace("\xa0", " ") for text in (shown, typed))
    marks = {
        found.start() + offset
        for found in _THOUSANDS.finditer(shown)
        for offset, char in enumerate(found[0])
        if char == found[1] and char not in typed
    }
    matched = 0
    for position, char in enumerate(shown):
        if typed[matched : matched + 1] == char:
            matched += 1
            continue
        inner_hyphen = char == "-" and 0 < matched < len(typed)
        if not (char.isspace() or char in "()[]/" or inner_hyphen or position in marks):
            return False
    return matched == len(typed)


def was_tidied(shown: str, typed: str) -> bool:
    """Whether the page only trimmed the text, or wrote it as an amount, on leaving it."""
    amount = _AMOUNT.fullmatch(shown)
    number = amount[1].replace(",", "") if amount else shown
    try:
        is_amount = "." in shown or number != shown
        return shown == typed.strip() or (is_amount and Decimal(number) == Decimal(typed))
    except InvalidOperation:
        return False
