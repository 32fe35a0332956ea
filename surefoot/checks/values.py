"""Whether what a field shows is the text that was typed, as the browser or a mask spells it."""

import re
import unicodedata
from decimal import Decimal, InvalidOperation

from surefoot.core.observation import Element
from surefoot.core.segments import holds_parts, split_into

_THOUSANDS = re.compile(r"(?<![\d.,'’])[1-9]\d{0,2}([.,'’])\d{3}(?:\1\d{3})*(?!\d)([.,]\d)?")
_AREA_CODE = re.compile(r"\(\d+\)(?=[\s-]*\d)")
_PLAIN_AMOUNT = re.compile(r"-?(?:0|[1-9]\d*)(?:[.,]\d+)?")
_NO_SECONDS = re.compile(r"(?<=\d\d:\d\d):00(?:\.0+)?$|\.0+$")
_UNFILLED = re.compile(r"[-/ ]*_[-/_ ]*$")
_UNIT = re.compile(r"^(?:[A-Z]{3}|[A-Z]{1,2}(?=\$))|(?:%|[A-Z]{3}|(?<=\s)[^\W\d_]{2,3}\.?)$")
_PHONE = re.compile(r"\+?[\d ().\xa0-]{7,25}")
_LONGEST_NATIONAL_NUMBER = 10


def is_same_value(field: Element, typed: str) -> bool:
    shown = field.value or ""
    if holds_parts(field.segments, typed) or (field.tags and _is_tagged(field, typed)):
        return True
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
    if typed[-1:].isdecimal():
        shown = _UNFILLED.sub("", shown)
    return (
        is_masked_form(shown, typed, mark)
        or is_same_amount(shown, typed, mark)
        or _is_same_phone_number(shown, typed, is_phone=field.input_type == "tel")
    )


def _is_tagged(field: Element, typed: str) -> bool:
    held = " ".join([*field.tags, field.value or ""])
    words = [re.findall(r"[^\s,;\u200b]+", text) for text in (held, typed)]
    return words[0] == words[1]


def _is_same_phone_number(shown: str, typed: str, *, is_phone: bool) -> bool:
    """A mask may group the digits its own way, and put a country's code before them."""
    if not (_PHONE.fullmatch(shown) and _PHONE.fullmatch(typed)):
        return False
    if not (is_phone or any("+" in text or _AREA_CODE.search(text) for text in (shown, typed))):
        return False
    held, wanted = (re.sub(r"\D", "", text) for text in (shown, typed))
    if shown.startswith("+") == typed.startswith("+"):
        return held == wanted
    if held == wanted:  # A field may have taken the start of a national number for a country.
        return len(wanted) > _LONGEST_NATIONAL_NUMBER
    code = re.match(r"\+(\d{1,3})\D", shown)
    return code is not None and held.removeprefix(code[1]) in (wanted, wanted.removeprefix("0"))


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
    """A number may gain a currency, a unit and trailing zeros, and gain or lose thousands marks."""
    signs = [{c for c in text if unicodedata.category(c) == "Sc"} for text in (shown, typed)]
    unit = _UNIT.search(shown)
    if signs[1] and (unit or signs[0]) and signs[0] != signs[1]:
        return False
    amount, wanted = _amount(_UNIT.sub("", shown), decimal_mark), _amount(typed, decimal_mark)
    if amount is None or wanted is None or amount != wanted:
        return False
    return int(amount.as_tuple().exponent) <= int(wanted.as_tuple().exponent)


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
    if split_into(field.segments, typed):
        return holds_parts(field.segments, typed)
    amounts = [_amount(text, field.decimal_mark) for text in (shown, typed)]
    if None not in amounts:
        return amounts[0] == amounts[1]
    rest = iter(_letters(shown))
    return all(char in rest for char in _letters(typed))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))
