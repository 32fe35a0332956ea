"""Pictures of a tab: exact ones on demand, and a cheap running stream for the trace."""

import asyncio
import base64
from collections.abc import Callable, Coroutine
from contextlib import suppress

from playwright.async_api import CDPSession, Page
from playwright.async_api import Error as PlaywrightError

from surefoot.core.clock import Clock
from surefoot.core.geometry import Size
from surefoot.core.observation import ScreenImage
from surefoot.tools.browser.wire import Wire
from surefoot.tools.images import png_size

_STREAM = {"format": "jpeg", "quality": 60, "maxWidth": 1280, "maxHeight": 1280}
_SHORTEST_REST, _LONGEST_REST = 0.25, 1.0
"""Without a GPU a frame costs more processor time than a step, so the stream rests after each."""
_REST_PER_WAIT = 10
"""The longer the first frame of a stream takes, the busier the machine, and the longer the rest."""
_MOST_STARTS = 200


async def capture(
    session: CDPSession,
    viewport: Size | None,
    area: Size | None,
    clock: Clock,
    limit_ms: int | None,
) -> ScreenImage:
    """`viewport` is None unless it is emulated."""
    options: Wire = {"format": "png", "optimizeForSpeed": True}
    if area and area != viewport:
        options["clip"] = {"x": 0, "y": 0, "width": area.width, "height": area.height, "scale": 1}
        options["captureBeyondViewport"] = True
    at = clock.now()
    reply = await session.send("Page.captureScreenshot", options, timeout=limit_ms)
    png = base64.b64decode(reply["data"])
    return ScreenImage(png, "png", at, viewport or await _css_size(session, png_size(png)))


async def _css_size(session: CDPSession, image: Size) -> Size:
    """An emulated density is captured at one pixel for each CSS pixel, and a real one in full."""
    metrics = await session.send("Page.getLayoutMetrics")
    real, css = (metrics[key]["clientWidth"] for key in ("layoutViewport", "cssLayoutViewport"))
    density = round(real / css, 2) if real and css else 1
    return Size(round(image.width / density), round(image.height / density))


async def emulate_screen(session: CDPSession, viewport: Size) -> None:
    size = {"width": viewport.width, "height": viewport.height}
    screen = {"screenWidth": viewport.width, "screenHeight": viewport.height}
    metrics = {**size, **screen, "deviceScaleFactor": 1, "mobile": False}
    await session.send("Emulation.setDeviceMetricsOverride", metrics)


async def hide_toolbar(session: CDPSession) -> None:
    """Even a headless window spends time on drawing its toolbar and spinner."""
    with suppress(PlaywrightError):
        window = (await session.send("Browser.getWindowForTarget"))["windowId"]
        bounds = {"windowState": "fullscreen"}
        await session.send("Browser.setWindowBounds", {"windowId": window, "bounds": bounds})


class Screencast:
    def __init__(
        self, page: Page, session: CDPSession, on_frame: Callable[[ScreenImage], None], clock: Clock
    ) -> None:
        self._page = page
        self._session = session
        self._on_frame = on_frame
        self._clock = clock
        self._last_frame = ""
        self._resting = False
        self._rest_seconds = _SHORTEST_REST
        self._started_at: float | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        self._session.on("Page.screencastFrame", self._on_event)
        if self._page.url == "about:blank":  # Not worth a frame, which would slow the load.
            self._resting = True
            self._in_background(self._resume())
        else:
            await self._session.send("Page.startScreencast", _STREAM)

    def _on_event(self, event: Wire) -> None:
        if self._started_at is not None:
            rest = _REST_PER_WAIT * (self._clock.now() - self._started_at)
            self._rest_seconds = min(max(rest, _SHORTEST_REST), _LONGEST_REST)
            self._started_at = None
        is_new, self._last_frame = event["data"] != self._last_frame, event["data"]
        if is_new:
            self._on_frame(self._image_in(event))
        if not self._resting:
            self._resting = is_new
            self._in_background(self._rest() if is_new else self._acknowledge(event))

    def _in_background(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def _image_in(self, event: Wire) -> ScreenImage:
        about, now = event["metadata"], self._clock.now()
        size = Size(round(about["deviceWidth"]), round(about["deviceHeight"]))
        # A browser on another machine has another clock.
        at = stamp if 0 <= now - (stamp := about.get("timestamp", now)) < 2 else now
        return ScreenImage(base64.b64decode(event["data"]), "jpeg", at, size)

    async def _acknowledge(self, event: Wire) -> None:
        with suppress(PlaywrightError):
            await self._session.send("Page.screencastFrameAck", {"sessionId": event["sessionId"]})

    async def _rest(self) -> None:
        """Holding back the acknowledgement would not do: Chromium would still capture frames."""
        with suppress(PlaywrightError):
            await self._session.send("Page.stopScreencast")
        await self._resume()

    async def _resume(self) -> None:
        """A stream begins with a frame of the page as it stands, so no lasting change is missed."""
        for _ in range(_MOST_STARTS):  # It is refused between two documents.
            await asyncio.sleep(self._rest_seconds)
            self._resting, self._started_at = False, self._clock.now()
            try:
                await self._session.send("Page.startScreencast", _STREAM)
            except PlaywrightError as error:
                if self._page.is_closed() or "closed" in error.message:
                    return
            else:
                return
