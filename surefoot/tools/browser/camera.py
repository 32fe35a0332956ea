"""Pictures of a tab: a cheap running stream for the trace, and exact ones on demand."""

import asyncio
import base64
from collections.abc import Callable
from contextlib import suppress

from playwright.async_api import Error as PlaywrightError

from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.geometry import Size
from surefoot.core.observation import Picture
from surefoot.tools.browser.tab import DocumentGoneError, Tab
from surefoot.tools.browser.wire import Wire

_STREAM = {"format": "jpeg", "quality": 60, "maxWidth": 1280, "maxHeight": 1280}


class Camera:
    def __init__(self, tab: Tab, clock: Clock) -> None:
        self._tab = tab
        self._clock = clock
        self._acknowledging: set[asyncio.Task[None]] = set()

    async def stream(self, on_frame: Callable[[Picture], None]) -> None:
        def take(event: Wire) -> None:
            task = asyncio.ensure_future(self._acknowledge(event["sessionId"]))
            self._acknowledging.add(task)
            task.add_done_callback(self._acknowledging.discard)
            about = event["metadata"]
            size = Size(round(about["deviceWidth"]), round(about["deviceHeight"]))
            now = self._clock.now()
            # A browser on another machine has another clock.
            at = stamp if 0 <= now - (stamp := about.get("timestamp", now)) < 2 else now
            on_frame(Picture(base64.b64decode(event["data"]), "jpeg", at, size))

        self._tab.session.on("Page.screencastFrame", take)
        await self._tab.session.send("Page.startScreencast", _STREAM)

    async def _acknowledge(self, frame: int) -> None:
        with suppress(PlaywrightError):
            await self._tab.session.send("Page.screencastFrameAck", {"sessionId": frame})

    async def picture(self, deadline: Deadline) -> Picture:
        tab = self._tab
        exact = {"format": "png", "optimizeForSpeed": True}
        while True:
            try:
                size = await self._viewport(deadline)
                at = self._clock.now()
                shot = await tab.ask(tab.session, "Page.captureScreenshot", exact, deadline)
                return Picture(base64.b64decode(shot["data"]), "png", at, size)
            except DocumentGoneError:
                if deadline.expired:
                    raise SurfaceError("the page is between two documents") from None
                await asyncio.sleep(0.03)

    async def _viewport(self, deadline: Deadline) -> Size:
        if size := self._tab.page.viewport_size:
            return Size(size["width"], size["height"])
        world = await self._tab.top_world(deadline)
        return Size(*await self._tab.call(world, "viewport", {}, deadline))
