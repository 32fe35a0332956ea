"""Real input events, sent under the page's guard."""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, assert_never

from playwright.async_api import CDPSession

from surefoot.core import inputs
from surefoot.core.clock import Deadline
from surefoot.core.geometry import Point
from surefoot.core.inputs import Delivery, Input, InputResult
from surefoot.core.observation import ClickPoint
from surefoot.tools.browser.cdp.page import CdpPage, DocumentGoneError
from surefoot.tools.browser.keyboard import type_text
from surefoot.tools.browser.observer import FrameReply
from surefoot.tools.browser.raw_input import holding, send_raw
from surefoot.tools.browser.wire import Wire

_LAST_EVENT = {"right": "contextmenu", "middle": "auxclick"}
_DRAG_STEPS = 5
_REPORT_SECONDS = 0.01


class BrowserInput:
    """Sends one input to the documents of the last look."""

    def __init__(
        self, tab: CdpPage, views: Sequence[FrameReply], action: int, deadline: Deadline
    ) -> None:
        self._tab = tab
        self._views = views
        self._action = action
        self._deadline = deadline
        self._told: Wire = {}
        self._home: FrameReply | None = None
        self._reported, self._final = asyncio.Event(), asyncio.Event()

    def on_receipt(self, told: Wire) -> None:
        if told["action"] == self._action:
            self._told = told
            self._reported.set()
            if told.get("final"):
                self._final.set()

    def lost_its_frame(self, views: Sequence[FrameReply]) -> bool:
        """The frame that took the input has gone, and with it all that it knew of the effects."""
        if not (self._home and self._home.parent) or self._told.get("delivery") != Delivery.REACHED:
            return False
        return all(view.data["document"] != self._home.data["document"] for view in views)

    async def send(self, event: Input) -> InputResult:
        gesture = event.gesture
        assert not isinstance(gesture, inputs.Navigate)
        if isinstance(gesture, inputs.AttachFile) and not Path(gesture.file).is_file():  # noqa: ASYNC240 - one stat
            return InputResult(Delivery.STOPPED, problem=f"there is no file {gesture.file}")
        try:
            prepared = await self._arm(event)
            if prepared.get("locked") and isinstance(gesture, inputs.EnterText):
                prepared = await self._unlock(event, gesture)
        except DocumentGoneError:
            # A list or a picker is set within that call, and can itself leave the page.
            if await _soon(self._reported):
                return InputResult(Delivery.REACHED)
            chose = isinstance(gesture, inputs.ChooseOption)
            return InputResult(Delivery.UNKNOWN if chose else Delivery.STOPPED)
        if problem := prepared.get("problem"):
            return InputResult(Delivery.STOPPED, problem=problem)
        if prepared.get("done"):
            return InputResult(Delivery.REACHED)
        stray = None
        with suppress(DocumentGoneError):
            await self._tab.bounded(self._make(gesture, prepared), self._deadline)
            if not await self._has_last_word(gesture, prepared):
                stray = await self._disarm(gesture)
        if self._told:
            told = self._told
            return InputResult(
                Delivery(told["delivery"]), told.get("interceptedBy"), told.get("problem")
            )
        # No guard saw the press, so a frame that came after the look must have taken it.
        if stray and stray.startswith("iframe"):
            return InputResult(Delivery.STRAYED, stray)
        return InputResult(Delivery.UNKNOWN)

    async def _has_last_word(self, gesture: inputs.Gesture, prepared: Wire) -> bool:
        """Whether the guard has no more to report, so that no call is needed to make sure."""
        if isinstance(gesture, inputs.EnterText) and prepared["keys"] == "none":
            return await _soon(self._reported)  # One insertion is one event.
        if isinstance(gesture, inputs.PointerClick):
            return await _soon(self._final)
        return self._final.is_set()

    async def _unlock(self, event: Input, typing: inputs.EnterText) -> Wire:
        """Some fields are read-only until they are clicked, to keep autofill out."""
        await self.send(Input(inputs.PointerClick(typing.on)))
        self._told = {}
        self._reported.clear()
        self._final.clear()
        prepared = await self._arm(event)
        return {"problem": "the field is read-only"} if prepared.get("locked") else prepared

    async def _arm(self, event: Input) -> Wire:
        on: ClickPoint | None = getattr(event.gesture, "on", None)
        given = {
            "action": self._action,
            "handle": on.element.handle if on else None,
            "unchanged": [field.handle for field in event.unchanged],
            "barrier": event.barrier,
            **_guarding(event.gesture),
        }
        home = self._home = self._view_of(on) if on else self._views[0]
        others = [self._call_if_there(v, "arm", given) for v in self._views if v is not home]
        refusals = [told for told in await asyncio.gather(*others) if told and told.get("problem")]
        return refusals[0] if refusals else dict(await self._call(home, "arm", given))

    async def _disarm(self, gesture: inputs.Gesture) -> str | None:
        point = None
        if isinstance(gesture, inputs.PointerClick):
            point = [gesture.on.point.x, gesture.on.point.y]
        await asyncio.gather(*(self._call_if_there(v, "disarm", {}) for v in self._views[1:]))
        stray: str | None = await self._call(self._views[0], "disarm", {"point": point})
        return stray

    async def _make(self, gesture: inputs.Gesture, prepared: Wire) -> None:
        page = self._tab.page
        match gesture:
            case inputs.PointerClick():
                await self._click(gesture)
            case inputs.PointerMove(on):
                await page.mouse.move(on.point.x, on.point.y)
            case inputs.PointerDrag(on, to):
                await self._drag(on.point, to)
            case inputs.KeyPress(chord):
                await page.keyboard.press(str(chord))
            case inputs.EnterText(_, text):
                await type_text(self._tab, text, prepared["keys"])
            case inputs.AttachFile():
                await self._attach(gesture)
            case inputs.Raw(action):
                await send_raw(self._tab, action)
                self._told = self._told or {"delivery": Delivery.REACHED}  # It cannot miss.
            case inputs.ChooseOption() | inputs.Navigate():
                pass  # The first was done in the page, and the second is not an input event.
            case _:
                assert_never(gesture)

    async def _click(self, click: inputs.PointerClick) -> None:
        page, point = self._tab.page, click.on.point
        async with holding(page.keyboard, click.modifiers):
            await page.mouse.click(point.x, point.y, button=click.button, click_count=click.count)

    async def _drag(self, start: Point, to: ClickPoint) -> None:
        mouse = self._tab.page.mouse
        await mouse.move(start.x, start.y)
        await mouse.down()
        await self._call_if_there(self._views[0], "stillness", {})  # The guard's word is in now.
        end = start
        if self._told.get("delivery") == Delivery.REACHED:
            # Most libraries start a drag only after a few pixels, and may then move things.
            await mouse.move(start.x + 6, start.y + 6, steps=2)
            view = self._view_of(to)
            spot = await self._call(view, "dropSpot", {"handle": to.element.handle})
            end = view.placement.point(spot) if spot else to.point
            await mouse.move(end.x, end.y, steps=_DRAG_STEPS)
        await mouse.move(end.x, end.y)
        await mouse.up()

    async def _attach(self, attach: inputs.AttachFile) -> None:
        world, element = self._view_of(attach.on).world, attach.on.element
        field: Wire | None
        if element.widget == "file":
            field = {"objectId": await self._tab.object_of(world, element.handle, self._deadline)}
            self._told = {"delivery": Delivery.REACHED}
        else:
            field = await self._field_behind(attach.on, world.session)
        if field:
            files = {**field, "files": [attach.file]}
            await self._tab.ask(world.session, "DOM.setFileInputFiles", files, self._deadline)
        elif self._told:
            self._told = {**self._told, "problem": "no file chooser opened"}

    async def _field_behind(self, button: ClickPoint, session: CDPSession) -> Wire | None:
        """Click, and say which field's chooser opened.

        Playwright's `expect_file_chooser` does not wait for its interception, and can miss one.
        """
        opened: asyncio.Queue[Wire] = asyncio.Queue()

        def note(event: Wire) -> None:
            if "backendNodeId" in event:
                opened.put_nowait({"backendNodeId": event["backendNodeId"]})

        session.on("Page.fileChooserOpened", note)
        try:
            await session.send("Page.setInterceptFileChooserDialog", {"enabled": True})
            await self._click(inputs.PointerClick(button))
            with suppress(TimeoutError):
                if self._told.get("delivery") != Delivery.STOPPED:
                    return await asyncio.wait_for(opened.get(), max(self._deadline.remaining, 0.5))
            return None
        finally:
            session.remove_listener("Page.fileChooserOpened", note)
            await session.send("Page.setInterceptFileChooserDialog", {"enabled": False})

    def _view_of(self, control: ClickPoint) -> FrameReply:
        document = control.element.handle.partition(":")[0]
        for view in self._views:
            if view.data["document"] == document:
                return view
        raise DocumentGoneError

    def _call(self, view: FrameReply, name: str, given: Wire) -> Awaitable[Any]:
        return self._tab.call(view.world, name, given, self._deadline)

    async def _call_if_there(self, view: FrameReply, name: str, given: Wire) -> Any:
        with suppress(DocumentGoneError):
            return await self._call(view, name, given)


async def _soon(reported: asyncio.Event) -> bool:
    """The guard's report travels apart from the input's answer, and may be just behind it."""
    if not reported.is_set():
        with suppress(TimeoutError):
            async with asyncio.timeout(_REPORT_SECONDS):
                await reported.wait()
    return reported.is_set()


def _guarding(gesture: inputs.Gesture) -> Wire:
    """What the guard is to watch, and which event completes the gesture."""
    match gesture:
        case inputs.PointerClick(_, button, count):
            ends = _LAST_EVENT.get(button, "click" if count == 1 else "dblclick")
            return {"kind": "pointer", "ends": ends}
        case inputs.PointerDrag():
            return {"kind": "pointer", "ends": "pointerdown"}
        case inputs.PointerMove():
            return {"kind": "hover"}
        case inputs.EnterText(_, text, other_way):
            return {"kind": "text", "text": text, "otherWay": other_way}
        case inputs.ChooseOption(_, option):
            return {"kind": "option", "option": option}
        case inputs.AttachFile(on):
            return (
                {"kind": "file"}
                if on.element.widget == "file"
                else {"kind": "pointer", "ends": "click"}
            )
        case inputs.KeyPress() | inputs.Navigate() | inputs.Raw():
            return {"kind": "key"}
        case _:
            assert_never(gesture)
