"""When two names are the same name. `tools/browser/page/names.js` follows the same rules."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from enum import IntEnum

_TYPOGRAPHY = str.maketrans("‘’‚‛ʼ“”„‟‐‑‒–—−", "'''''\"\"\"\"------")
_ARROWS_AND_CROSSES = frozenset("‹›«»×•·⋮⋯")
_ENDING = re.compile(r"(?:\s*(?:[:*]|\.\.\.))+$")
_CHORD = r"(?:(?:ctrl|control|cmd|command|alt|option|shift|meta)\s*[+-]\s*)+(?:\w+|\S)"
_SUFFIXES = (
    re.compile(rf"(?:\s+-)?\s*(?:[(\[]{_CHORD}[)\]]|\b{_CHORD}|[⌘⌃⌥⇧]+\s*\w{{1,6}})$"),
    re.compile(r"\s*[(\[](?:\d+\+?(?: [^()\[\]]*)?|optional|required)[)\]]$"),
    re.compile(r"^[+<] (?=[a-z]{2})|(?<=[a-z]{2}) >$"),
)
_STATE = re.compile(r"[\s:,(-]+(?:on|off)\)?$")
_NEGATION = re.compile(
    r"(?:\b(?:not|cannot|never)|n't)(?: (?:be|been|yet))* $|[未不没沒无無非]$", re.IGNORECASE
)
# Thai, kana and Han put no spaces between words.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")


class Likeness(IntEnum):
    NONE = 0
    NORMALISED = 1
    EXACT = 2


def tidy(text: str) -> str:
    """One Unicode form, plain quotes and single spaces. Letter case is kept."""
    plain = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).replace("\ufe0f", "")
    return " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())


def _is_icon(char: str) -> bool:
    symbol = unicodedata.category(char) in ("So", "Co") or "\u2190" <= char <= "\u21ff"
    return symbol or char in _ARROWS_AND_CROSSES


def normalise(name: str) -> str:
    """The name without case, icons or a trailing colon, asterisk or ellipsis."""
    folded = tidy(name).lower()
    bare = " ".join("".join(" " if _is_icon(c) else c for c in folded).split())
    return _ENDING.sub("", bare) or folded


def likeness(wanted: str, shown: str, *, toggle: bool = False) -> Likeness:
    """How well a shown name fits. Only the shown one may carry a shortcut, count or state."""
    if wanted.split() == shown.split():
        return Likeness.EXACT
    goal, form = normalise(wanted), tidy(shown).lower()
    forms = [form]
    for suffix in (*_SUFFIXES, *([_STATE] if toggle else [])):
        forms.append(form := suffix.sub("", _ENDING.sub("", form)))
    return Likeness.NORMALISED if goal in map(normalise, filter(None, forms)) else Likeness.NONE


def _needs_gap(char: str) -> bool:
    return char.isalnum() and not _UNSPACED.match(char)


def has_words(text: str, words: str) -> bool:
    """Whether the text has these whole words, in the same case, with no "not" before them."""
    text, words = tidy(text), tidy(words)
    start = r"(?<!\w)(?<!\d[.,])" if words[:1].isdigit() else r"(?<!\w)" * _needs_gap(words[:1])
    end = r"(?!\w|[.,]\d)" if words[-1:].isdigit() else r"(?!\w)" * _needs_gap(words[-1:])
    found = re.finditer(start + re.escape(words) + end, text)
    return any(not _NEGATION.search(text[: match.start()]) for match in found)


def nearest(wanted: str, names: Iterable[str], most: int = 3) -> list[str]:
    """The names that someone who wrote `wanted` may have meant. For messages only."""
    goal = normalise(wanted)

    def score(name: str) -> float:
        form = normalise(name)
        contained = min(len(goal), len(form)) > 2 and (goal in form or form in goal)
        return SequenceMatcher(None, goal, form).ratio() + 0.5 * contained

    scores = {name: score(name) for name in dict.fromkeys(names) if name}
    return sorted((n for n in scores if scores[n] >= 0.55), key=lambda n: -scores[n])[:most]
