"""Real input events, sent under the page's guard."""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, assert_never

from surefoot.core import inputs
from surefoot.core.clock import Deadline
from surefoot.core.geometry import Point
from surefoot.core.inputs import Delivery, Input, InputResult
from surefoot.core.observation import ClickPoint
from surefoot.tools.browser.drag import drag
from surefoot.tools.browser.keyboard import holding, send_raw
from surefoot.tools.browser.observer import FrameReply
from surefoot.tools.browser.page import BrowserPage, DocumentGoneError
from surefoot.tools.browser.text_entry import enter_text, text_args
from surefoot.tools.browser.wire import Wire, WireInputResult

_LAST_EVENT = {"right": "contextmenu", "middle": "auxclick"}
_DRAG_PAUSE_SECONDS = 1.5
_REPORT_SECONDS = 0.01
_TAP_SECONDS = 1.0
"""The click that a tap makes comes after the touch has been answered."""


class BrowserInput:
    """Sends one input to the documents of the last look."""

    def __init__(
        self,
        page: BrowserPage,
        replies: Sequence[FrameReply],
        action: int,
        deadline: Deadline,
        *,
        touch: bool = False,
    ) -> None:
        self._page = page
        self._replies = replies
        self._action = action
        self._deadline = deadline
        self._touch = touch
        self._result: Wire = {}
        self._target_reply: FrameReply | None = None
        self._reported, self._final = asyncio.Event(), asyncio.Event()

    def on_result(self, result: WireInputResult) -> None:
        if result["action"] == self._action:
            self._result = dict(result)
            self._reported.set()
            if result.get("final"):
                self._final.set()

    def lost_its_frame(self, replies: Sequence[FrameReply]) -> bool:
        """The frame that took the input has gone, and with it all that it knew of the effects."""
        target = self._target_reply
        if not (target and target.parent) or self._result.get("delivery") != Delivery.REACHED:
            return False
        return all(reply.data["document"] != target.data["document"] for reply in replies)

    async def send(self, event: Input) -> InputResult:
        gesture = event.gesture
        assert not isinstance(gesture, inputs.Navigate | inputs.MoveInHistory)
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
            await self._page.bounded(self._dispatch(gesture, prepared), self._deadline)
            if not await self._report_is_final(gesture, prepared):
                stray = await self._disarm(gesture)
        if result := self._result:
            return InputResult(
                Delivery(result["delivery"]), result.get("interceptedBy"), result.get("problem")
            )
        # No guard saw the press, so a frame that came after the look must have taken it.
        if stray and stray.startswith("iframe"):
            return InputResult(Delivery.STRAYED, stray)
        return InputResult(Delivery.UNKNOWN)

    async def _report_is_final(self, gesture: inputs.Gesture, prepared: Wire) -> bool:
        """Whether the guard has no more to report, so that no call is needed to make sure."""
        if isinstance(gesture, inputs.EnterText) and prepared["keys"] == "none":
            return await _soon(self._reported)  # One insertion is one event.
        if isinstance(gesture, inputs.PointerClick):
            return await _soon(self._final)
        return self._final.is_set()

    async def _unlock(self, event: Input, typing: inputs.EnterText) -> Wire:
        """Some fields are read-only until they are clicked, to keep autofill out."""
        await self.send(Input(inputs.PointerClick(typing.on)))
        self._result = {}
        self._reported.clear()
        self._final.clear()
        prepared = await self._arm(event)
        return {"problem": "the field is read-only"} if prepared.get("locked") else prepared

    async def _arm(self, event: Input) -> Wire:
        on: ClickPoint | None = getattr(event.gesture, "on", None)
        args = {
            "action": self._action,
            "handle": on.element.handle if on else None,
            "unchanged": [field.handle for field in event.unchanged],
            "barrier": event.barrier,
            **_guard_args(event.gesture),
        }
        own = self._target_reply = self._reply_of(on) if on else self._replies[0]
        others = [self._call_if_there(r, "arm", args) for r in self._replies if r is not own]
        refusals = [each for each in await asyncio.gather(*others) if each and each.get("problem")]
        return refusals[0] if refusals else dict(await self._call(own, "arm", args))

    async def _disarm(self, gesture: inputs.Gesture) -> str | None:
        point = None
        if isinstance(gesture, inputs.PointerClick):
            point = [gesture.on.point.x, gesture.on.point.y]
        await asyncio.gather(*(self._call_if_there(r, "disarm", {}) for r in self._replies[1:]))
        stray: str | None = await self._call(self._replies[0], "disarm", {"point": point})
        return stray

    async def _dispatch(self, gesture: inputs.Gesture, prepared: Wire) -> None:
        page = self._page.playwright
        match gesture:
            case inputs.PointerClick():
                await self._click(gesture)
            case inputs.PointerMove(on):
                await page.mouse.move(on.point.x, on.point.y)
            case inputs.PointerDrag(on, to):
                await self._drag(on, to)
            case inputs.KeyPress(chord):
                await page.keyboard.press(str(chord))
            case inputs.EnterText(on):
                call = partial(self._call, self._reply_of(on))
                await enter_text(self._page, call, gesture, prepared)
            case inputs.AttachFile():
                await self._attach(gesture)
            case inputs.Raw(action):
                await send_raw(self._page, action)
                self._result = self._result or {"delivery": Delivery.REACHED}  # It cannot miss.
            case inputs.ChooseOption() | inputs.Navigate() | inputs.MoveInHistory():
                pass  # The first was done in the page, and the second is not an input event.
            case _:
                assert_never(gesture)

    async def _click(self, click: inputs.PointerClick) -> None:
        page, point = self._page.playwright, click.on.point
        if self._touch and (click.button, click.count) == ("left", 1) and not click.modifiers:
            await self._page.tap(point)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._final.wait(), _TAP_SECONDS)
            return
        async with holding(page.keyboard, click.modifiers):
            await page.mouse.click(point.x, point.y, button=click.button, click_count=click.count)

    async def _drag(self, on: ClickPoint, to: ClickPoint) -> None:
        async def find_end() -> Point:
            reply = self._reply_of(to)
            ends = {"handle": to.element.handle, "dragged": on.element.handle}
            spot = await self._call(reply, "dropSpot", ends)
            return reply.placement.point(spot) if spot else to.point

        async def pause(after: str) -> None:
            longest = 1000 * min(_DRAG_PAUSE_SECONDS, self._deadline.remaining / 3)
            args = {"after": after, "milliseconds": longest}
            await self._call_if_there(self._reply_of(on), "pauseDrag", args)

        def reached() -> bool:
            return self._result.get("delivery") == Delivery.REACHED

        await drag(self._page.playwright.mouse, on.point, find_end, pause, reached)

    async def _attach(self, attach: inputs.AttachFile) -> None:
        frame, element = self._reply_of(attach.on).frame, attach.on.element

        async def click() -> bool:
            await self._click(inputs.PointerClick(attach.on))
            return self._result.get("delivery") != Delivery.STOPPED

        if element.widget == "file":
            await self._page.set_files(frame, element.handle, attach.file, self._deadline)
            self._result = {"delivery": Delivery.REACHED}
            return
        opened = await self._page.choose_file(frame, click, attach.file, self._deadline)
        if not opened and self._result:
            self._result = {**self._result, "problem": "no file chooser opened"}

    def _reply_of(self, control: ClickPoint) -> FrameReply:
        document = control.element.handle.partition(":")[0]
        for reply in self._replies:
            if reply.data["document"] == document:
                return reply
        raise DocumentGoneError

    def _call(self, reply: FrameReply, name: str, args: Wire) -> Awaitable[Any]:
        return self._page.call(reply.frame, name, args, self._deadline)

    async def _call_if_there(self, reply: FrameReply, name: str, args: Wire) -> Any:
        with suppress(DocumentGoneError):
            return await self._call(reply, name, args)


async def _soon(reported: asyncio.Event) -> bool:
    """The guard's report travels apart from the input's answer, and may be just behind it."""
    if not reported.is_set():
        with suppress(TimeoutError):
            async with asyncio.timeout(_REPORT_SECONDS):
                await reported.wait()
    return reported.is_set()


def _guard_args(gesture: inputs.Gesture) -> Wire:
    """What the guard is to watch, and which event completes the gesture."""
    match gesture:
        case inputs.PointerClick(_, button, count):
            ends = _LAST_EVENT.get(button, "click" if count == 1 else "dblclick")
            return {"kind": "pointer", "ends": ends}
        case inputs.PointerDrag():
            return {"kind": "pointer", "ends": "pointerdown"}
        case inputs.PointerMove():
            return {"kind": "hover"}
        case inputs.EnterText():
            return text_args(gesture)
        case inputs.ChooseOption(_, option):
            return {"kind": "option", "option": option}
        case inputs.AttachFile(on):
            return (
                {"kind": "file"}
                if on.element.widget == "file"
                else {"kind": "pointer", "ends": "click"}
            )
        case inputs.KeyPress() | inputs.Navigate() | inputs.MoveInHistory() | inputs.Raw():
            return {"kind": "key"}
        case _:
            assert_never(gesture)
