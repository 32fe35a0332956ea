"""Whether what a field shows is the text that was typed, as the browser or a mask spells it."""

import re
import unicodedata
from decimal import Decimal, InvalidOperation

from surefoot.core.observation import Element

_THOUSANDS = re.compile(r"(?<![\d.,'’])[1-9]\d{0,2}([.,'’])\d{3}(?:\1\d{3})*(?!\d)([.,]\d)?")
_AREA_CODE = re.compile(r"\(\d+\)(?=[\s-]*\d)")
_PLAIN_AMOUNT = re.compile(r"-?(?:0|[1-9]\d*)(?:[.,](\d+))?")
_NO_SECONDS = re.compile(r"(?<=\d\d:\d\d):00(?:\.0+)?$|\.0+$")


def is_same_value(field: Element, typed: str) -> bool:
    shown = field.value or ""
    match field.input_type:
        case "color":
            return shown == typed.strip().lower()
        case "time" | "datetime-local":
            return _NO_SECONDS.sub("", shown) == _NO_SECONDS.sub("", typed.replace(" ", "T"))
        case "range":
            return _number(shown) == _number(typed) is not None
        case "email" | "url" if shown == typed.strip():
            return True
    mark = field.decimal_mark
    return is_masked_form(shown, typed, mark) or is_same_amount(shown, typed, mark)


def is_masked_form(shown: str, typed: str, decimal_mark: str = ".") -> bool:
    """Whether `shown` is `typed` with only spaces and the marks that group its characters added."""
    shown, typed = (text.replace("\r\n", "\n").replace("\xa0", " ") for text in (shown, typed))
    marks = {at for at in _thousands_marks(shown, decimal_mark) if shown[at] not in typed}
    for code in _AREA_CODE.finditer(shown):
        marks |= {code.start(), code.end() - 1}
    matched = 0
    for position, char in enumerate(shown):
        if typed[matched : matched + 1] == char:
            matched += 1
            continue
        before, after = typed[:matched][-1:], typed[matched : matched + 1]
        separates = char in "-/" and before.isalnum() and after.isalnum()
        if not (char.isspace() or separates or position in marks):
            return False
    return matched == len(typed)


def _thousands_marks(text: str, decimal_mark: str) -> set[int]:
    """A lone mark before three digits is a decimal one, where the page's language says so."""
    return {
        found.start() + offset
        for found in _THOUSANDS.finditer(text)
        if found[1] != decimal_mark or found[0].count(found[1]) > 1 or found[2]
        for offset, char in enumerate(found[0].removesuffix(found[2] or ""))
        if char == found[1]
    }


def is_same_amount(shown: str, typed: str, decimal_mark: str = ".") -> bool:
    """A plain number may gain a currency sign, thousands marks and trailing zeros."""
    plain, amount = _PLAIN_AMOUNT.fullmatch(typed), _amount(shown, decimal_mark)
    if plain is None or amount is None or amount != _amount(typed, decimal_mark):
        return False
    return -int(amount.as_tuple().exponent) >= len(plain[1] or "")


def _amount(text: str, decimal_mark: str) -> Decimal | None:
    bare = "".join(c for c in text if unicodedata.category(c) not in ("Sc", "Zs"))
    marks = _thousands_marks(bare, decimal_mark)
    digits = "".join(char for at, char in enumerate(bare) if at not in marks)
    return Decimal(digits.replace(",", ".")) if _PLAIN_AMOUNT.fullmatch(digits) else None


def _number(text: str) -> Decimal | None:
    try:
        number = Decimal(text)
    except InvalidOperation:
        return None
    return number if number.is_finite() else None


def keeps_text(field: Element, typed: str) -> bool:
    """Whether the page only tidied or completed the text: no letter, digit or amount is lost."""
    shown = field.value or ""
    amounts = [_amount(text, field.decimal_mark) for text in (shown, typed)]
    if None not in amounts:
        return amounts[0] == amounts[1]
    rest = iter(_letters(shown))
    return all(char in rest for char in _letters(typed))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))
