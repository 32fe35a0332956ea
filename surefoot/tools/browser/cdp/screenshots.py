"""Pictures of a tab: a cheap running stream for the trace, and exact ones on demand."""

import asyncio
import base64
from collections.abc import Callable, Coroutine
from contextlib import suppress

from playwright.async_api import Error as PlaywrightError

from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.geometry import Size
from surefoot.core.observation import ScreenImage
from surefoot.tools.browser.cdp.page import CdpPage, DocumentGoneError
from surefoot.tools.browser.wire import Wire

_STREAM = {"format": "jpeg", "quality": 60, "maxWidth": 1280, "maxHeight": 1280}
_SHORTEST_REST, _LONGEST_REST = 0.25, 1.0
"""Without a GPU a frame costs more processor time than a step, so the stream rests after each."""
_REST_PER_WAIT = 10
"""The longer the first frame of a stream takes, the busier the machine, and the longer the rest."""
_MOST_STARTS = 200


class Camera:
    def __init__(self, tab: CdpPage, clock: Clock) -> None:
        self._tab = tab
        self._clock = clock
        self._last_frame = ""
        self._resting = False
        self._rest_seconds = _SHORTEST_REST
        self._started_at: float | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def stream(self, on_frame: Callable[[ScreenImage], None]) -> None:
        """The first change after a still time comes at once. A page's last state always comes."""

        def take(event: Wire) -> None:
            if self._started_at is not None:
                rest = _REST_PER_WAIT * (self._clock.now() - self._started_at)
                self._rest_seconds = min(max(rest, _SHORTEST_REST), _LONGEST_REST)
                self._started_at = None
            is_new, self._last_frame = event["data"] != self._last_frame, event["data"]
            if is_new:
                on_frame(self._picture_in(event))
            if not self._resting:
                self._resting = is_new
                self._in_background(self._rest() if is_new else self._go_on(event))

        self._tab.session.on("Page.screencastFrame", take)
        if self._tab.page.url == "about:blank":  # Not worth a frame, which would slow the load.
            self._resting = True
            self._in_background(self._resume())
        else:
            await self._tab.session.send("Page.startScreencast", _STREAM)

    def _in_background(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def _picture_in(self, event: Wire) -> ScreenImage:
        about, now = event["metadata"], self._clock.now()
        size = Size(round(about["deviceWidth"]), round(about["deviceHeight"]))
        # A browser on another machine has another clock.
        at = stamp if 0 <= now - (stamp := about.get("timestamp", now)) < 2 else now
        return ScreenImage(base64.b64decode(event["data"]), "jpeg", at, size)

    async def _go_on(self, event: Wire) -> None:
        with suppress(PlaywrightError):
            frame = {"sessionId": event["sessionId"]}
            await self._tab.session.send("Page.screencastFrameAck", frame)

    async def _rest(self) -> None:
        """Holding back the acknowledgement would not do: Chromium would still capture frames."""
        with suppress(PlaywrightError):
            await self._tab.session.send("Page.stopScreencast")
        await self._resume()

    async def _resume(self) -> None:
        """A stream begins with a frame of the page as it stands, so no lasting change is missed."""
        for _ in range(_MOST_STARTS):  # It is refused between two documents.
            await asyncio.sleep(self._rest_seconds)
            self._resting, self._started_at = False, self._clock.now()
            try:
                await self._tab.session.send("Page.startScreencast", _STREAM)
            except PlaywrightError as error:
                if self._tab.page.is_closed() or "closed" in error.message:
                    return
            else:
                return

    async def picture(self, deadline: Deadline) -> ScreenImage:
        tab = self._tab
        exact = {"format": "png", "optimizeForSpeed": True}
        while True:
            try:
                size = await self._viewport(deadline)
                at = self._clock.now()
                shot = await tab.ask(tab.session, "Page.captureScreenshot", exact, deadline)
                return ScreenImage(base64.b64decode(shot["data"]), "png", at, size)
            except DocumentGoneError:
                if deadline.expired:
                    raise SurfaceError("the page is between two documents") from None
                await asyncio.sleep(0.03)

    async def _viewport(self, deadline: Deadline) -> Size:
        if size := self._tab.page.viewport_size:
            return Size(size["width"], size["height"])
        world = await self._tab.top_world(deadline)
        return Size(*await self._tab.call(world, "viewport", {}, deadline))
