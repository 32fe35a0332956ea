"""The windows of an X display, and the little that a window manager would do for them."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from Xlib import X, Xutil
from Xlib.error import XError

from surefoot.tools.pixels.rect import Rect

_SMALLEST = 16
_BORDER_COLOUR = 0x505050


@dataclass(frozen=True, slots=True)
class Window:
    resource: Any
    rect: Rect
    floating: bool
    """A menu or a tooltip, which places itself and takes no focus."""
    tooltip: bool


class Windows:
    def __init__(self, display: Any, *, private: bool) -> None:
        self._display = display
        self._root = display.screen().root
        self._private = private
        self._placed: set[int] = set()
        self._focused: int | None = None

    def shown(self) -> list[Window]:
        """From the bottom up."""
        windows = []
        for child in self._root.query_tree().children:
            with suppress(XError):  # Any window may be gone by the time that it is asked.
                attributes = child.get_attributes()
                if attributes.map_state == X.IsViewable and attributes.win_class == X.InputOutput:
                    windows.append(self._describe(child, floating=attributes.override_redirect))
        return [w for w in windows if min(w.rect.width, w.rect.height) >= _SMALLEST]

    def manage(self, windows: list[Window]) -> bool:
        """Without a manager, new windows pile up in a corner and get no keys. True if any moved."""
        framed = [window for window in windows if not window.floating]
        if not framed or self._has_manager():
            return False
        new = [w for w in framed if self._private and w.resource.id not in self._placed]
        self._placed = {window.resource.id for window in framed}
        with suppress(XError):
            for window in new:
                self._place(window, is_main=window is framed[0])
            top = (new or framed)[-1].resource
            if top.id != self._focused:
                top.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
                self._focused = top.id
        self._display.sync()
        return bool(new)

    def focus_under_pointer(self, windows: list[Window]) -> None:
        """As a manager would on a click, or keys would go on to a dialog beside it."""
        if len(windows) > 1 and not (self._has_manager() or any(w.floating for w in windows)):
            with suppress(XError):
                under = self._root.query_pointer().child
                if any(window.resource == under for window in windows):
                    under.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)

    def title(self) -> str | None:
        """That of the window with the focus, which may be the parent of the one that has it."""
        with suppress(XError):
            window = self._display.get_input_focus().focus
            while not isinstance(window, int) and window != self._root:
                if name := window.get_full_text_property(self._atom("_NET_WM_NAME")):
                    return str(name)
                if name := window.get_wm_name():
                    return str(name)
                window = window.query_tree().parent
        return None

    def _describe(self, child: Any, *, floating: bool) -> Window:
        at = child.get_geometry()
        kinds = child.get_full_property(self._atom("_NET_WM_WINDOW_TYPE"), X.AnyPropertyType)
        tooltip = kinds is not None and self._atom("_NET_WM_WINDOW_TYPE_TOOLTIP") in kinds.value
        rim = 2 * at.border_width
        rect = Rect.sized(at.x, at.y, at.width + rim, at.height + rim)
        return Window(child, rect, bool(floating), tooltip)

    def _place(self, window: Window, *, is_main: bool) -> None:
        screen = self._root.get_geometry()
        hints = window.resource.get_wm_normal_hints()
        is_fixed = bool(hints and hints.flags & Xutil.PMaxSize and hints.max_width < screen.width)
        if is_main and not is_fixed:
            window.resource.configure(x=0, y=0, width=screen.width, height=screen.height)
            return
        width = min(window.rect.width, screen.width - 2)
        height = min(window.rect.height, screen.height - 2)
        # Without a border, a dialog cannot be told from the window of the same colour behind it.
        window.resource.change_attributes(border_pixel=_BORDER_COLOUR)
        x, y = (screen.width - width) // 2, (screen.height - height) // 2
        window.resource.configure(
            x=x, y=y, width=width, height=height, border_width=1, stack_mode=X.Above
        )

    def _has_manager(self) -> bool:
        return bool(self._root.get_attributes().all_event_masks & X.SubstructureRedirectMask)

    def _atom(self, name: str) -> int:
        return int(self._display.get_atom(name))
