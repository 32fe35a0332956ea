"""Comparing names with text that OCR has read.

Only characters that are drawn alike are taken for each other. There is no edit distance, so
"Saved" is never "Save", "Off" is never "On", and no digit is another digit.
"""

import itertools
import operator
import re
import unicodedata
from collections.abc import Callable
from difflib import SequenceMatcher

from surefoot.core.names import NameMatch, has_words, likeness, normalise, symbols_agree, tidy

_TWINS = str.maketrans("I|10×✕✖十一", "lllOXXX+-")
_TWINS_IN_ANY_CASE = str.maketrans("i|10×✕✖十一", "llloxxx+-")
_CROSSES = str.maketrans("✕✖", "××")
_STATE = re.compile(r"(?:^|[\s:,(-]+)(on|off)\)?$", re.IGNORECASE)
_ACCENTS = re.compile("[\u0300-\u030c]")
_ICON = re.compile(r"^[^\w\s¿]\s+(?=[^\W\d])")
"""An icon before a word is often read as a sign: "+ Add"."""
_NEARLY = 0.8
_MOST_UNREAD = 6


def _shapes(text: str, twins: dict[int, int] = _TWINS) -> str:
    """At these sizes an accent can be seen, but not which one it is."""
    plain = _ACCENTS.sub("\u0301", unicodedata.normalize("NFD", tidy(text)))
    return unicodedata.normalize("NFC", plain.translate(twins).replace("rn", "m"))


def _squeezed(text: str) -> str:
    """Spaces are easily missed or invented. Between two digits they change the meaning."""
    return re.sub(r"(?<!\d) | (?!\d)", "", tidy(text))


def reads_as(wanted: str, read: str) -> bool:
    """Whether the two would look the same on a screen."""
    return _shapes(_squeezed(wanted)) == _shapes(_squeezed(read))


def echoes(typed: str, read: str, can_spell: Callable[[str], bool]) -> bool:
    """Whether this is how text that was just typed would be read.

    ASCII must be there character for character. The model confuses rarer letters with one
    another, so any letter may stand for one of those, and anything at all for what it lacks.
    """
    pattern = ""
    for is_ascii, run in itertools.groupby(_squeezed(typed), str.isascii):
        chars = "".join(run)
        if is_ascii:
            pattern += re.escape(_shapes(chars))
        elif chars.isalpha() and can_spell(chars):
            pattern += rf"[^\W\d]{{{len(chars)}}}"
        else:
            pattern += f".{{0,{2 * len(chars) + 1}}}"
    plain = _unaccented(_shapes(_squeezed(read)))
    return reads_as(typed, read) or _matches_whole(pattern, plain)


def _matches_whole(pattern: str, text: str) -> bool:
    """Many loose stretches in a row could keep the matcher busy for hours."""
    return pattern.count(".{0,") <= _MOST_UNREAD and re.fullmatch(pattern, text) is not None


def ends_as(wanted: str, read: str) -> bool:
    """Whether `read` is the end of a text too long for its field. Its first letter may be cut."""
    tail = _shapes(_squeezed(read))[1:]
    return len(tail) >= 6 and _shapes(_squeezed(wanted)).endswith(tail)


def starts_as(wanted: str, read: str) -> bool:
    """As `ends_as`, for its start."""
    head = _shapes(_squeezed(read))[:-1]
    whole = _shapes(_squeezed(wanted))
    return 6 <= len(head) < len(whole) - 1 and whole.startswith(head)


def fit(wanted: str, read: str, *, toggle: bool = False, counted: bool = True) -> NameMatch:
    """A slip does not lower the rank: a twin that was misread must still count as a twin."""
    if reads_as(wanted, read) or reads_as(wanted, read.rstrip(": ")):
        return NameMatch.EXACT
    if likeness(wanted, read, toggle=toggle, counted=counted):
        return NameMatch.NORMALISED
    if not symbols_agree(wanted.translate(_CROSSES), read.translate(_CROSSES)):
        return NameMatch.NONE
    bare = _ICON.sub("", read)
    forms = (read, bare, _STATE.sub("", bare)) if toggle else (read, bare)
    return NameMatch.NORMALISED if _loose(wanted) in map(_loose, forms) else NameMatch.NONE


def _loose(text: str) -> str:
    return _shapes(_squeezed(normalise(text)), _TWINS_IN_ANY_CASE)


def shows_words(read: str, words: str) -> bool:
    """`has_words`, allowing for slips."""
    if tidy(words) in tidy(read) or any(char.isdigit() for char in words):
        return has_words(read, words)  # Only it knows that "1" is not in "1.5".
    return has_words(_shapes(read), _shapes(words))


def nearly_shows(read: str, words: str) -> bool:
    """Whether a worse misreading might hide these words. Then their absence proves nothing."""
    wanted, parts, size = _loose(words), read.split(), len(words.split())
    if len(wanted) < 5 or any(char.isdigit() for char in words):
        return False
    runs = (_loose(" ".join(parts[at : at + size])) for at in range(max(1, len(parts) - size + 1)))
    return any(len(run) == len(wanted) and sum(map(operator.ne, run, wanted)) == 1 for run in runs)


def may_have_part(read: str, part: str) -> bool:
    """Whether a slip or a worse misreading might hide this part of a name."""
    has_digits = any(map(str.isdigit, part))
    return nearly_shows(read, part) or (not has_digits and _loose(part) in _loose(read))


def is_state_word(read: str) -> bool:
    return bool(fit("on", read) or fit("off", read))


def state_in(read: str) -> bool | None:
    """The state that a label ends in, as in "Dark mode: Off"."""
    found = _STATE.search(tidy(read).replace("0", "O"))
    return found[1].lower() == "on" if found else None


def resembles(secret: str, read: str) -> bool:
    """Whether the text may show this secret or a telling part of it, however it was misread."""
    hidden, shown = (_loose(_unaccented(text)) for text in (secret, read))
    if hidden in shown or (len(shown) >= 5 and shown in hidden):
        return True
    if len(hidden) < 6:
        return False
    blocks = SequenceMatcher(None, hidden, shown, autojunk=False).get_matching_blocks()
    longest = max(blocks, key=lambda block: block.size)
    start = max(longest.b - longest.a, 0)
    aligned = shown[start : start + len(hidden)]
    return longest.size >= 10 or SequenceMatcher(None, hidden, aligned).ratio() >= _NEARLY


def _unaccented(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))
