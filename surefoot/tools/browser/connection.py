"""A tab of any browser: its events, where its navigation stands, and calls that cannot hang."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, Literal, TypeVar

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from surefoot.core.browser_settings import ACCEPT_CERTIFICATE
from surefoot.core.clock import Deadline, spell_duration
from surefoot.core.errors import SurfaceError
from surefoot.core.inputs import Delivery
from surefoot.core.text import excerpt
from surefoot.tools.browser.page import (
    DocumentGoneError,
    NavigationResult,
    PageEvent,
    PageEventKind,
    PageHungError,
)

_Result = TypeVar("_Result")

_GRACE_SECONDS = 2.5
"""How far past its deadline a call may run before the page counts as hung."""
_GRACE_WHEN_HUNG = 0.25
"""Until it answers again, so that the looks and pictures at the end of a run do not add up."""
_NO_DETAILS = PageEvent()
REQUEST_SECONDS = 0.5
"""A navigation that was asked for and has not started by then was called off."""
_CAUSES = {
    "ERR_CONNECTION_REFUSED": "no server answers there",
    "NS_ERROR_CONNECTION_REFUSED": "no server answers there",
    "NS_ERROR_UNKNOWN_HOST": "its host name is not known",
    "ERR_NAME_NOT_RESOLVED": "its host name is not known",
    "ERR_FILE_NOT_FOUND": "there is no such file",
    "ERR_EMPTY_RESPONSE": "the server closed the connection",
    "ERR_PROXY_CONNECTION_FAILED": "the proxy does not answer",
    "ERR_UNSAFE_PORT": "Chromium refuses that port",
}


class PageConnection:
    def __init__(self, page: Page) -> None:
        self.playwright = page
        self.loading = False
        self._browser = page.context.browser
        self._listeners: defaultdict[str, list[Callable[[PageEvent], object]]] = defaultdict(list)
        self._page_listeners = ExitStack()
        self._navigating_until = 0.0
        self._crashed = False
        self._disconnected = False
        self._hung = False
        self._interrupted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.on_page("crash", self._on_crash)
        self.on_page("close", lambda _: self._interrupt())
        self.on_page("download", lambda _: self.cancel_navigation())

    @property
    def navigating(self) -> bool:
        return time.monotonic() < self._navigating_until

    def on(self, kind: PageEventKind, listener: Callable[[PageEvent], object]) -> None:
        self._listeners[kind].append(listener)

    def on_page(self, event: str, listener: Callable[[Any], object]) -> None:
        self.playwright.on(event, listener)  # type: ignore[call-overload]
        self._page_listeners.callback(self.playwright.remove_listener, event, listener)

    def remove_listeners(self) -> None:
        self._listeners.clear()
        self._page_listeners.close()

    def cancel_navigation(self) -> None:
        self._navigating_until = 0.0
        self._emit("changed")

    async def goto(
        self, url: str, deadline: Deadline, until: Literal["commit", "domcontentloaded"] = "commit"
    ) -> NavigationResult:
        seconds, result = max(deadline.remaining, 0.1), partial(NavigationResult, Delivery.REACHED)
        failure = f"{url} could not be opened"

        async def go() -> NavigationResult:
            try:
                response = await self.playwright.goto(url, wait_until=until, timeout=seconds * 1000)
            except PlaywrightTimeoutError:
                cause = f"the server did not answer within {spell_duration(round(seconds, 1))}"
                return result(problem=f"{failure}: {cause}", timed_out=True)
            except PlaywrightError as error:
                await self._require_alive_after(error)
                if "Download is starting" in error.message:
                    return result(error=error.message)
                if "ERR_INVALID_AUTH_CREDENTIALS" in error.message:
                    return result(status=401, error=error.message)
                return result(problem=f"{failure}: {cause_of(error.message)}", error=error.message)
            return result(status=response.status if response else None)

        try:
            return await self.bounded(go(), deadline)
        except DocumentGoneError:
            return result(problem=f"{failure}: it did not answer", timed_out=True)

    async def bounded(self, call: Awaitable[_Result], deadline: Deadline) -> _Result:
        grace = _GRACE_WHEN_HUNG if self._hung else _GRACE_SECONDS
        try:
            async with asyncio.timeout(deadline.remaining + grace):
                answer = await call
        except TimeoutError:
            if self.navigating:
                raise DocumentGoneError from None
            self._hung = True
            raise PageHungError("the page stopped answering") from None
        except PlaywrightError as error:
            await self._require_alive_after(error)
            raise DocumentGoneError(error.message) from None
        self._hung = False
        return answer

    def require_alive(self) -> None:
        if self._disconnected or (self._browser is not None and not self._browser.is_connected()):
            raise SurfaceError("the browser was closed or killed")
        if self._crashed:
            raise SurfaceError("the page crashed")

    async def _require_alive_after(self, error: PlaywrightError) -> None:
        self.require_alive()

    async def _ask(self, call: Callable[[], Awaitable[_Result]], deadline: Deadline) -> _Result:
        """Gives up as soon as the document is being left, since it would never answer."""
        self.require_alive()
        if self.navigating or self.playwright.is_closed():
            raise DocumentGoneError
        sent = asyncio.ensure_future(call())
        try:
            either: list[asyncio.Future[Any]] = [sent, self._interrupted]
            await self.bounded(asyncio.wait(either, return_when="FIRST_COMPLETED"), deadline)
            if sent.done():
                return await self.bounded(sent, deadline)
        finally:
            sent.cancel()
        self.require_alive()
        raise DocumentGoneError

    def _emit(self, kind: PageEventKind, event: PageEvent = _NO_DETAILS) -> None:
        for listener in self._listeners[kind]:
            listener(event)

    def _on_crash(self, _: Page) -> None:
        self._crashed = True
        self._interrupt()

    def _interrupt(self) -> None:
        self._interrupted.set_result(None)
        self._interrupted = asyncio.get_running_loop().create_future()
        self._emit("changed")


def cause_of(message: str) -> str:
    code = re.search(r"(?:NS_ERROR|ERR)_\w+", message)
    if code and code[0].startswith("ERR_CERT_"):
        return f"its certificate is not trusted ({code[0]}). {ACCEPT_CERTIFICATE}"
    return _CAUSES.get(code[0], code[0]) if code else excerpt(message.partition("\n")[0])
