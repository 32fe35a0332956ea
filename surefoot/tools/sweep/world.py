"""Calling the sweep's page scripts, and taking screenshots, over a tab's own CDP session."""

import asyncio
import base64
import json
from typing import Any

from playwright.async_api import CDPSession
from playwright.async_api import Error as PlaywrightError

from surefoot.core.bundles import bundle
from surefoot.core.geometry import Size

LARGEST_SHOT = Size(4096, 16_000)
_SHOT_TRIES = 5


class PageLeftError(Exception):
    """The document was replaced while it was being read."""


class ScriptError(Exception):
    """One of our scripts threw."""


class World:
    def __init__(self, session: CDPSession, frame_id: str) -> None:
        self._session = session
        self._frame_id = frame_id

    async def call(self, function: str, argument: Any) -> Any:
        """Raises PageLeftError and ScriptError."""
        expression = f"{bundle('sweep')}\nglobalThis.{function}({json.dumps(argument)})"
        try:
            world = await self._session.send(
                "Page.createIsolatedWorld", {"frameId": self._frame_id, "worldName": "sweep"}
            )
            reply = await self._session.send(
                "Runtime.evaluate",
                {
                    "expression": expression,
                    "contextId": world["executionContextId"],
                    "awaitPromise": True,
                    "returnByValue": True,
                },
            )
        except PlaywrightError as error:
            if any(sign in error.message for sign in ("context", "navigated", "No frame")) and (
                "has been closed" not in error.message
            ):
                raise PageLeftError from None
            raise
        if thrown := reply.get("exceptionDetails"):
            raise ScriptError(thrown.get("exception", {}).get("description", thrown["text"]))
        return reply["result"].get("value")

    async def screenshot(self, extent: Size, viewport: Size) -> bytes:
        """The whole page as a PNG, up to `LARGEST_SHOT`."""
        options: dict[str, Any] = {"format": "png", "optimizeForSpeed": True}
        if extent != viewport:
            width = min(extent.width, max(viewport.width, LARGEST_SHOT.width))
            height = min(extent.height, LARGEST_SHOT.height)
            options["clip"] = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}
            options["captureBeyondViewport"] = True
        for tries_left in reversed(range(_SHOT_TRIES)):
            try:
                reply = await self._session.send("Page.captureScreenshot", options)
                break
            except PlaywrightError as error:
                if "Not attached" in error.message:
                    raise PageLeftError from None
                if not tries_left or "Unable to capture" not in error.message:
                    raise
                await asyncio.sleep(0.05)  # The page has not drawn its first frame yet.
        return base64.b64decode(reply["data"])
