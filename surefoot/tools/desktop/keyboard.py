"""Real key events on an X display, for any Unicode character."""

import time
from collections import OrderedDict
from typing import Any

from Xlib import XK, X

from surefoot.core.errors import SurfaceError
from surefoot.core.keys import Chord

_NAMES = {
    "Alt": "Alt_L",
    "ArrowDown": "Down",
    "ArrowLeft": "Left",
    "ArrowRight": "Right",
    "ArrowUp": "Up",
    "Backspace": "BackSpace",
    "CapsLock": "Caps_Lock",
    "ContextMenu": "Menu",
    "Control": "Control_L",
    "ControlOrMeta": "Control_L",
    "Enter": "Return",
    "Meta": "Super_L",
    "PageDown": "Next",
    "PageUp": "Prior",
    "Shift": "Shift_L",
    "Space": "space",
    "\n": "Return",
    "\r": "Return",
    "\t": "Tab",
}
_UNICODE = 0x01000000
_REBIND_PAUSE = 0.4
"""A program looks a key up when it handles the event, so a borrowed key must keep its meaning."""


def keysym_of(key: str) -> int:
    if key in _NAMES or len(key) > 1:
        return int(XK.string_to_keysym(_NAMES.get(key, key)))
    return ord(key) if 0x20 <= ord(key) <= 0xFF else _UNICODE | ord(key)


class Keyboard:
    """A character that the layout lacks is put on an unused key for as long as it is needed."""

    def __init__(self, display: Any) -> None:
        self._display = display
        first, last = display.display.info.min_keycode, display.display.info.max_keycode
        layout = dict(enumerate(display.get_keyboard_mapping(first, last - first + 1), first))
        self._keys = {
            symbols[level]: (code, level == 1)
            for level in (1, 0)
            for code, symbols in reversed(layout.items())
            if symbols[level]
        }
        self._spare = [code for code, symbols in layout.items() if code > 8 and not any(symbols)]
        self._borrowed: OrderedDict[int, tuple[int, float]] = OrderedDict()

    def hold(self, key: str, *, down: bool) -> None:
        self._event(self._key_for(keysym_of(key))[0], down=down)

    def press(self, chord: Chord) -> None:
        code, shifted = self._key_for(keysym_of(chord.key))
        modifiers = tuple(dict.fromkeys((*chord.modifiers, *(["Shift"] * shifted))))
        for modifier in modifiers:
            self.hold(modifier, down=True)
        self._event(code, down=True)
        self._event(code, down=False)
        for modifier in reversed(modifiers):
            self.hold(modifier, down=False)

    def write(self, text: str) -> None:
        for char in text.replace("\r\n", "\n"):
            self.press(Chord((), char))

    def restore(self) -> None:
        for code, _ in self._borrowed.values():
            self._display.change_keyboard_mapping(code, [(X.NoSymbol, X.NoSymbol)])

    def _event(self, code: int, *, down: bool) -> None:
        self._display.xtest_fake_input(X.KeyPress if down else X.KeyRelease, code)

    def _key_for(self, keysym: int) -> tuple[int, bool]:
        if keysym in self._keys:
            return self._keys[keysym]
        if keysym in self._borrowed:
            code = self._borrowed.pop(keysym)[0]
        else:
            code = self._spare.pop() if self._spare else self._take_back()
            self._display.change_keyboard_mapping(code, [(keysym, keysym)])
        self._display.sync()
        self._borrowed[keysym] = code, time.monotonic()
        return code, False

    def _take_back(self) -> int:
        if not self._borrowed:
            raise SurfaceError("the display's keyboard has no unused key to type that with")
        code, used_at = self._borrowed.popitem(last=False)[1]
        self._display.sync()
        time.sleep(max(0.0, used_at + _REBIND_PAUSE - time.monotonic()))
        return code
