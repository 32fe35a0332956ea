"""Sending one input as real pointer and key events, with the tree as a guard."""

from collections.abc import Sequence
from typing import TypeAlias, assert_never

from surefoot.core import inputs
from surefoot.core.actions import Wheel
from surefoot.core.clock import Deadline
from surefoot.core.geometry import Point
from surefoot.core.inputs import Delivery, Input, InputResult
from surefoot.core.observation import ClickPoint, Effects
from surefoot.core.secrets import Secrets
from surefoot.core.targets import Purpose
from surefoot.tools.accessibility.changes import TreeChanges, is_large
from surefoot.tools.accessibility.dropdowns import choose
from surefoot.tools.accessibility.finder import focus_of
from surefoot.tools.accessibility.items import Item
from surefoot.tools.accessibility.nodes import MENU_ITEMS, DesktopScreen
from surefoot.tools.accessibility.observer import TreeObserver, cover_of
from surefoot.tools.accessibility.reader import DesktopReader
from surefoot.tools.accessibility.repaints import repainted_places
from surefoot.tools.accessibility.screen_tree import ScreenTree
from surefoot.tools.pixels.gestures import Gestures
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.screen import bounded

_Pressing: TypeAlias = (
    inputs.PointerClick | inputs.PointerDrag | inputs.EnterText | inputs.ChooseOption
)

_SENT = InputResult(Delivery.UNKNOWN)
_ANSWER_SECONDS = 2.0


class TreeInput:
    def __init__(
        self, screen: DesktopScreen, reader: DesktopReader, observer: TreeObserver, secrets: Secrets
    ) -> None:
        self.secret_fields: set[str] = set()
        """Fields that a secret was typed into."""
        self._screen = screen
        self._reader = reader
        self._observer = observer
        self._secrets = secrets
        self._changes: TreeChanges | None = None
        self._old_windows: set[int] | None = None

    def effects(self, now: ScreenTree) -> Effects:
        if self._old_windows is not None:
            self._observer.own_windows |= {it.number for it in now.windows} - self._old_windows
        return self._changes.effects(now) if self._changes else Effects()

    def begin(
        self,
        event: Input,
        tree: ScreenTree,
        target: Item | None = None,
        *,
        by_picture: bool = True,
        fading: Sequence[Rect] = (),
    ) -> None:
        """Count effects from this reading. Without `by_picture`, only those that the tree tells."""
        fading = [*fading, *self._reader.yet_to_be_drawn]
        self._changes = TreeChanges(
            tree, self._reader.animated.places, target, by_picture=by_picture, fading=fading
        )
        self._old_windows = None if event.barrier else {it.number for it in tree.windows}
        if target and not event.barrier:
            self._observer.own_windows.add(target.window.number)
        if isinstance(event.gesture, inputs.Raw) and isinstance(event.gesture.action, Wheel):
            self._observer.scrolls += 1
        self._reader.input_sent()

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        gesture, gestures = event.gesture, Gestures(self._screen, deadline)
        if isinstance(gesture, inputs.Navigate | inputs.MoveInHistory | inputs.AttachFile):
            return InputResult(Delivery.STOPPED, problem="a desktop has no pages or file fields")
        if isinstance(gesture, _Pressing):
            return await self._press_on(gesture, event, gestures)
        self.begin(event, await self._reader.read(deadline))
        await gestures.unguarded(gesture)
        return _SENT

    async def _press_on(self, gesture: _Pressing, event: Input, gestures: Gestures) -> InputResult:
        on, deadline = gesture.on, gestures.deadline
        tree = await self._reader.read(deadline) if isinstance(gesture, inputs.EnterText) else None
        if tree and isinstance(gesture, inputs.EnterText):
            field = tree.by_handle.get(on.element.handle)
            if field and (problem := _refusal(gesture.text, field)):
                return InputResult(Delivery.STOPPED, problem=problem)
            if field and _has_focus(tree, field) and not gesture.other_way:
                self.begin(event, tree, field)
                return await self._type(gestures, field, gesture.text)
        before, place = self._reader.last, Rect.of(on.element.box)
        await bounded(self._screen.move_at_once(on.point), deadline)
        await self._reader.pointer_moved(place, deadline)
        # Hover styling is no effect of the press.
        tree = await self._reader.read(deadline, still=place if is_large(place) else None)
        item = _under_pointer(tree, on)
        hovered = repainted_places(before.capture, tree.capture) if before else []
        self.begin(event, tree, item, fading=[it for it in hovered if not place.holds(it)])
        if item is None:
            return InputResult(Delivery.STOPPED, intercepted_by=self._thing_at(tree, on.point))
        match gesture:
            case inputs.PointerClick(_, button, count, modifiers):
                await gestures.click(button, count, modifiers)
                if item.role in MENU_ITEMS and on.element.checked is not None:
                    return await self._menu_closed(item, deadline)
                if (item.is_editable_text or item.role == "gridcell") and not modifiers:
                    return await self._caret_came(item, deadline)
            case inputs.PointerDrag(_, to):
                await gestures.drag(on.point, to.point)
            case inputs.EnterText(_, text):
                return await self._click_and_type(gestures, item, text)
            case inputs.ChooseOption(_, option):
                problem = await choose(self._reader, gestures, option)
                return InputResult(Delivery.UNKNOWN, problem=problem)
            case _:
                assert_never(gesture)
        return _SENT

    async def _menu_closed(self, item: Item, deadline: Deadline) -> InputResult:
        """A menu takes its tick along, so its closing is all that can be seen of the click."""
        handle = item.node.handle
        now = await self._reader.until(lambda it: handle not in it.by_handle, deadline, 1.0)
        return _SENT if handle in now.by_handle else InputResult(Delivery.REACHED)

    async def _caret_came(self, item: Item, deadline: Deadline) -> InputResult:
        """A tree may misplace a paragraph or a cell, and the next steps would change another."""
        now = await self._reader.until(lambda it: not _other_with_focus(it, item), deadline, 1.0)
        other = _other_with_focus(now, item)
        return InputResult(Delivery.STRAYED, str(self._observer.element(other))) if other else _SENT

    async def _click_and_type(self, gestures: Gestures, field: Item, text: str) -> InputResult:
        await gestures.click()
        patience = max(_ANSWER_SECONDS, gestures.deadline.remaining / 2)
        now = await self._reader.until(
            lambda it: _has_focus(it, field), gestures.deadline, patience
        )
        if not _has_focus(now, field):
            return InputResult(Delivery.UNKNOWN, problem="the field did not take the focus")
        return await self._type(gestures, field, text)

    async def _type(self, gestures: Gestures, field: Item, text: str) -> InputResult:
        """The field has the focus. Select-all is not universal, so what it leaves is erased."""
        handle = field.node.handle
        if self._secrets.name_in(text):
            self.secret_fields.add(handle)
        if "password" in field.node.states:
            self._observer.passwords[handle] = text
        if field.role == "gridcell":  # Keys replace a cell's text, and select-all takes the sheet.
            if (field.value or "") != field.text:
                await gestures.press("Escape")
            await (gestures.write(text) if text else gestures.press("Delete"))
        else:
            if field.value != "":
                await self._erase(gestures, field)
            await gestures.write(text)
        self._reader.input_sent()
        return _SENT

    async def _erase(self, gestures: Gestures, field: Item) -> None:
        def left(tree: ScreenTree) -> str:
            now = tree.by_handle.get(field.node.handle)
            return (now.value or "") if now and now.role == "textbox" else ""

        await gestures.press("a", "ControlOrMeta")
        if field.role == "spinbutton":  # It may put a number back into an empty field.
            return
        await gestures.press("Backspace")
        self._reader.input_sent()
        if "multiline" in field.node.states:
            return
        if rest := left(await self._reader.until(lambda it: not left(it), gestures.deadline, 0.4)):
            await gestures.press("End")
            for _ in rest:
                await gestures.press("Backspace")

    def _thing_at(self, tree: ScreenTree, point: Point) -> str:
        named = (it for it in tree.at_point(point) if it.name)
        return next((str(self._observer.element(it)) for it in named), "an empty place")


def _refusal(text: str, field: Item) -> str | None:
    if field.role == "textbox" and "editable" not in field.node.states:
        return None if "multiline" in field.node.states else "the field cannot be edited"
    if field.role == "textbox" and "multiline" in field.node.states:
        return None
    if "\n" in text or "\r" in text:
        return "the text has a line break, and Enter in a field of one line might submit it"
    if "\t" in text:
        return "the text has a tab, and Tab would send the rest of it to another control"
    return None


def _has_focus(tree: ScreenTree, field: Item) -> bool:
    if tree.menus:
        return False
    return any(it.node.handle == field.node.handle for it in focus_of(tree))


def _other_with_focus(tree: ScreenTree, item: Item) -> Item | None:
    alike = (it for it in focus_of(tree, Purpose.CLICK) if it.role == item.role)
    return next((it for it in alike if it.node.handle != item.node.handle), None)


def _under_pointer(tree: ScreenTree, on: ClickPoint) -> Item | None:
    """The target, if it is still there and nothing has come over it."""
    item, wanted = tree.by_handle.get(on.element.handle), on.element
    if item is None or (item.role, item.name) != (wanted.role, wanted.name):
        return None
    return item if item.rect.has(on.point) and not cover_of(tree, item, on.point) else None
