"""What any surface in a browser can tell, whether it reads the DOM or pixels."""

import asyncio
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from pathlib import Path

from playwright.async_api import BrowserContext, Download, Page
from playwright.async_api import Error as PlaywrightError

from surefoot.core.clock import Deadline
from surefoot.core.downloads import DownloadedFile
from surefoot.core.errors import SetupError, SurfaceError
from surefoot.core.evidence import Json
from surefoot.core.protocols import NavigationFilter
from surefoot.core.text import excerpt
from surefoot.core.web_surface import OpenTab, WebSurface
from surefoot.tools.browser.page import BrowserPage, DocumentGoneError
from surefoot.tools.browser.session_storage import with_session_storage

_SAVE_SECONDS = 10.0


class PageSurface(WebSurface):
    _first_page: BrowserPage

    @property
    @abstractmethod
    def browser_page(self) -> BrowserPage:
        """The tab that the run is in. Raises SurfaceError once all are closed."""

    @property
    def page(self) -> Page:
        return self.browser_page.playwright

    @property
    def _context(self) -> BrowserContext:
        return self._first_page.playwright.context

    def renderer(self) -> str:
        browser = self._context.browser
        return (
            f"{browser.browser_type.name.title()} {browser.version}"
            if browser
            else super().renderer()
        )

    def url(self) -> str | None:
        with suppress(SurfaceError):
            return self.page.url
        return None

    async def cookies(self, url: str) -> str:
        cookies = await self._context.cookies(url)
        return "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in cookies)

    async def storage_state(self) -> Json:
        try:
            async with asyncio.timeout(_SAVE_SECONDS):
                state = await self._context.storage_state(indexed_db=True)
                return await with_session_storage(state, [self.page, self._first_page.playwright])
        except (PlaywrightError, TimeoutError) as error:
            raise SurfaceError(excerpt(str(error)) or "the browser did not answer") from None

    def filter_navigation(
        self, allows: Callable[[str], bool]
    ) -> AbstractAsyncContextManager[NavigationFilter]:
        if not self._first_page.features.redirects:
            raise SetupError("This browser cannot be held to the allowed origins.")
        return self._first_page.filter_navigation(allows)


async def describe_tabs(
    pages: Iterable[BrowserPage],
    on_select: Callable[[BrowserPage], Awaitable[None]],
    deadline: Deadline,
) -> list[OpenTab]:
    async def select(page: BrowserPage) -> None:
        await on_select(page)
        with suppress(PlaywrightError, DocumentGoneError):
            await page.bounded(page.playwright.bring_to_front(), deadline)

    tabs = []
    for page in (each for each in pages if not each.playwright.is_closed()):
        with suppress(PlaywrightError, DocumentGoneError):  # It is closing.
            title = await page.bounded(page.title(), deadline)
            tabs.append(OpenTab(title, page.playwright.url, partial(select, page)))
    return tabs


def downloaded_file(download: Download) -> DownloadedFile:
    async def path() -> Path | None:
        try:
            return None if await download.failure() else await download.path()
        except PlaywrightError as error:
            raise SurfaceError(f"the download cannot be read: {excerpt(str(error))}") from None

    return DownloadedFile(download.suggested_filename, path)
