"""When two names are the same name.

`js/src/dom/names.ts` follows the same rules, and `tests/data/names.json` holds both to it.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache

_TYPOGRAPHY = str.maketrans("‘’‚‛ʼ“”„‟‐‑‒–—−", "'''''\"\"\"\"------", "\ufe0e\ufe0f")
# Skin tones, and the letters that tell one regional flag from another.
_MODIFIER = re.compile("[\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")
_ARROWS_AND_SHAPES = re.compile("[\u2190-\u21ff\u25a0-\u25ff\u27f0-\u27ff\u2900-\u297f‹›«»×•·⋮⋯]")
_TYPED_SYMBOL = re.compile(r"^[+<](?= [a-z]{2})|(?<=[a-z]{2} )>$")
_ENDING = re.compile(r"(?:\s*(?:[:*]|\.\.\.))+$")
_CHORD = r"(?:(?:ctrl|control|cmd|command|alt|option|shift|meta)\s*[+-]\s*)+(?:\w+|\S)"
_SHORTCUT = re.compile(
    rf"(?:\s+-)?\s*(?:[(\[]{_CHORD}[)\]]|\b{_CHORD}|[⌘⌃⌥⇧]+\s*\w{{1,6}})$", re.ASCII
)
_NEED = re.compile(r"\s*[(\[](?:optional|required)[)\]]$")
_COUNT = re.compile(r"\s*[(\[]\d+(?:[,.' ]\d{3})*\+?(?: ([^()\[\]]*))?[)\]]$")
_STATE = re.compile(r"[\s:,(-]+(?:on|off)\)?$")
_NEGATION = re.compile(
    r"(?:\b(?:not|cannot|never)|n't)(?: (?:be|been|yet))* $|[未不没沒无無非]$",
    re.IGNORECASE | re.ASCII,
)
# Thai, kana and Han put no spaces between words.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3005-\u30ff\u3400-\u9fff\U00020000-\U0003ffff]")

_CURRENCY = "(?:[A-Z]{0,2}[$¢-¥฿\u20a0-\u20cf]|[A-Z]{3})"
_DIGITS = r"(?:(?<![:/])[1-9]\d{0,2}(?:[ ']\d{3}(?!\d))+|\d+)(?:[.,٫٬]\d+)*"
_CENTS = rf"{_DIGITS}(?<=[.,]\d\d)"
_MONEY = rf"(?:{_CURRENCY} ?{_DIGITS}|{_DIGITS} ?{_CURRENCY})"
# After these, a hyphen joins a code or a range, and a dot ends a sentence.
_APART = r"(?<![\w\u00c0-\u052f%)\].-])(?<!\d[$€£])"
_NUMBER = re.compile(
    "|".join(
        (
            rf"\({_CENTS}\)|(?<![\w\u00c0-\u052f] )\((?:{_MONEY}|{_DIGITS}(?<=[.,' ]\d\d\d))\)",
            rf"(?:^|(?<=: ))- (?:{_MONEY}|{_CENTS})|{_CENTS}-(?!\S)",
            rf"{_APART}(?:-(?:{_CURRENCY} ?)?\.?|\.){_DIGITS}|{_DIGITS}",
        )
    ),
    re.ASCII,
)
"""A number with its thousands, its decimals and its minus, which accounts write as brackets."""


class NameMatch(IntEnum):
    NONE = 0
    NORMALISED = 1
    EXACT = 2


def tidy(text: str) -> str:
    """One Unicode form, plain quotes and single spaces. Letter case is kept."""
    plain = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    drawn = (c for c in plain if unicodedata.category(c) != "Cf" or _MODIFIER.match(c))
    return " ".join("".join(drawn).split())


def _is_symbol(char: str) -> bool:
    return unicodedata.category(char) in ("So", "Co") or bool(
        _ARROWS_AND_SHAPES.match(char) or _MODIFIER.match(char)
    )


def normalise(name: str) -> str:
    """The name without case, symbols or a trailing colon, asterisk or ellipsis."""
    folded = tidy(name).lower()
    bare = " ".join("".join(" " if _is_symbol(c) else c for c in folded).split())
    return _ENDING.sub("", bare) or folded


def symbols_in(name: str) -> dict[int, str]:
    """Each run of symbols, by how many other characters come before it.

    A glyph of an icon font is left out: like a picture, it does not say what it shows.
    """
    form = _ENDING.sub("", tidy(name).lower())
    typed = {found.start() for found in _TYPED_SYMBOL.finditer(form)}
    runs: dict[int, str] = {}
    place = 0
    for at, char in enumerate(form):
        if not (at in typed or _is_symbol(char)):
            place += char != " "
        elif unicodedata.category(char) != "Co":
            runs[place] = runs.get(place, "") + char
    return runs


def symbols_agree(one: str, other: str) -> bool:
    """A symbol may be missing on either side, but never stands for another."""
    fewer, more = sorted((symbols_in(one), symbols_in(other)), key=len)
    rest = iter(more.values())
    return all(more.get(place, run) == run and run in rest for place, run in fewer.items())


def _wording(form: str) -> str:
    return normalise(_TYPED_SYMBOL.sub("", _ENDING.sub("", form)) or form)


@lru_cache(maxsize=4096)  # Each look at a desktop compares the same names again.
def likeness(wanted: str, shown: str, *, toggle: bool = False, counted: bool = True) -> NameMatch:
    """How well a shown name fits. Only the shown one may carry a shortcut, count or state.

    Without `counted`, a count in brackets is a part of the shown name.
    """
    if wanted.split() == shown.split():
        return NameMatch.EXACT
    goal, form = _wording(tidy(wanted).lower()), tidy(shown).lower()
    forms = [form]
    for suffix in (_SHORTCUT, _NEED, *[_COUNT] * counted, *[_STATE] * toggle):
        forms.append(form := suffix.sub("", _ENDING.sub("", form)))
    fits = any(form and _wording(form) == goal and symbols_agree(wanted, form) for form in forms)
    return NameMatch.NORMALISED if fits else NameMatch.NONE


def _unit_counted(name: str) -> str | None:
    """The start of the word after the count, so that "1 item" goes with "2 items"."""
    found = _COUNT.search(_ENDING.sub("", tidy(name).lower()))
    return (found[1] or "")[:3] if found else None


def counts_alike(option: str, others: Sequence[str]) -> bool:
    """Whether the other options carry counts like this one's, which makes them decoration.

    Half of them must. The first may be a prompt, or stand for them all.
    """
    unit = _unit_counted(option)
    alike = [_unit_counted(other) == unit for other in others]
    return unit is not None and any(alike) and 2 * sum(alike) >= len(alike) - (not alike[0])


def _is_wordy(char: str) -> bool:
    return char == "_" or unicodedata.category(char)[0] in "LMN"


def _runs_on(end: str, beyond: str) -> bool:
    """Whether the character beyond one end of a phrase carries on its word, or its symbol."""
    if not beyond:
        return False
    if _is_symbol(end):
        return end == beyond
    return _is_wordy(end) and not _UNSPACED.match(end) and _is_wordy(beyond)


def has_words(text: str, words: str) -> bool:
    """Whether the text has these whole words, in the same case, with no "not" before them."""
    text, words = tidy(text), tidy(words)
    if not words:
        return True
    plain = re.sub(r"(?![0-9])\d", "1", text)
    numbers = [found.span() for found in _NUMBER.finditer(plain)]
    has_digits = any(map(str.isdecimal, words))

    def is_whole(start: int) -> bool:
        end = start + len(words)
        before, after = text[:start], text[end : end + 1]
        cuts = has_digits and any(low < at < high for low, high in numbers for at in (start, end))
        is_range = words[0] == "-" and before[-1:].isdecimal()
        is_part = _runs_on(words[0], before[-1:]) or _runs_on(words[-1], after)
        return not (
            cuts or is_range or is_part or _MODIFIER.match(after) or _NEGATION.search(before)
        )

    return any(is_whole(found.start()) for found in re.finditer(f"(?={re.escape(words)})", text))


def has_part(name: str, part: str) -> bool:
    """Whether the name has this part, in any case. A number in it must be whole."""
    shown, text, goal = tidy(name), tidy(name).lower(), tidy(part).lower()
    if not goal or goal not in text:
        return False
    plain = re.sub(r"(?![0-9])\d", "1", shown if len(shown) == len(text) else text)
    numbers = [n.span() for n in _NUMBER.finditer(plain)] if any(map(str.isdecimal, goal)) else []
    starts = (found.start() for found in re.finditer(f"(?={re.escape(goal)})", text))
    return any(
        not any(low < at < high for low, high in numbers for at in (start, start + len(goal)))
        for start in starts
    )


def nearest(wanted: str, names: Iterable[str], most: int = 3) -> list[str]:
    """The names that someone who wrote `wanted` may have meant. For messages only."""
    goal = normalise(wanted)

    def score(name: str) -> float:
        form = normalise(name)
        contained = min(len(goal), len(form)) > 2 and (goal in form or form in goal)
        return SequenceMatcher(None, goal, form).ratio() + 0.5 * contained

    scores = {name: score(name) for name in dict.fromkeys(names) if name}
    return sorted((n for n in scores if scores[n] >= 0.55), key=lambda n: -scores[n])[:most]
