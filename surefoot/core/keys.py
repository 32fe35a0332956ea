"""Key chords, in the spellings that people, Playwright and xdotool use."""

from dataclasses import dataclass
from difflib import get_close_matches

_MODIFIERS = {
    "alt": "Alt",
    "option": "Alt",
    "control": "Control",
    "ctrl": "Control",
    "controlormeta": "ControlOrMeta",
    "meta": "Meta",
    "cmd": "Meta",
    "command": "Meta",
    "super": "Meta",
    "win": "Meta",
    "shift": "Shift",
}
_NAMED = [
    *("ArrowDown", "ArrowLeft", "ArrowRight", "ArrowUp", "Backspace", "CapsLock", "ContextMenu"),
    *("Delete", "End", "Enter", "Escape", "Home", "Insert", "PageDown", "PageUp", "Space", "Tab"),
    *(f"F{number}" for number in range(1, 13)),
]
# X11's names, which xdotool takes.
_SYMBOL_NAMES = """exclam quotedbl numbersign dollar percent ampersand apostrophe parenleft
parenright asterisk plus comma minus period slash colon semicolon less equal greater question at
bracketleft backslash bracketright asciicircum underscore grave braceleft bar braceright
asciitilde"""
_KEYPAD_NAMES = "kpadd kpsubtract kpmultiply kpdivide kpdecimal kpseparator kpequal"
_KEYS = {
    **{name.lower(): name for name in _NAMED},
    **{way: f"Arrow{way.title()}" for way in ("down", "left", "right", "up")},
    **_MODIFIERS,
    "return": "Enter",
    "kpenter": "Enter",
    "esc": "Escape",
    "del": "Delete",
    "menu": "ContextMenu",
    "prior": "PageUp",
    "next": "PageDown",
    **dict(zip(_SYMBOL_NAMES.split(), "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", strict=True)),
    **dict(zip(_KEYPAD_NAMES.split(), "+-*/.,=", strict=True)),
    **{f"kp{digit}": digit for digit in "0123456789"},
}


@dataclass(frozen=True, slots=True)
class Chord:
    modifiers: tuple[str, ...]
    key: str
    """One character, or a name of the DOM's `KeyboardEvent.key` (`Space` for the space bar)."""

    def __str__(self) -> str:
        return "+".join((*self.modifiers, self.key))


def parse_chord(text: str) -> Chord:
    """Read `Control+s` or `ctrl+Page_Down`. Raises ValueError with the cause."""
    head, _, last = text.strip()[:-1].rpartition("+")
    key = (last + text.strip()[-1:]).strip()
    modifiers = tuple(_known(name, _MODIFIERS, "modifier") for name in head.split("+") if head)
    if len(key) != 1:
        return Chord(modifiers, _known(key, _KEYS, "key"))
    # "Control+S" means the S key. Only Shift makes it a capital.
    if modifiers:
        key = key.upper() if "Shift" in modifiers else key.lower()
    return Chord(modifiers, key)


def _known(name: str, table: dict[str, str], kind: str) -> str:
    plain = name.lower().replace("_", "").replace(" ", "")
    if plain in table:
        return table[plain]
    nearest = get_close_matches(plain, table, n=1)
    hint = f' Did you mean "{table[nearest[0]]}"?' if nearest else ""
    raise ValueError(f'unknown {kind} "{name}".{hint}')
