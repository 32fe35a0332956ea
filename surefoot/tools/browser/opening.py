"""A page for one run: in a fresh context, or in a browser that the user has."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from playwright.async_api import BrowserContext, HttpCredentials, Page, ViewportSize
from playwright.async_api import Error as PlaywrightError

from surefoot.core.errors import SetupError
from surefoot.core.scenario import Scenario
from surefoot.core.text import excerpt
from surefoot.core.urls import origin_of
from surefoot.tools.browser.cdp.launcher import Chromium

OPEN_SECONDS = 20.0
CLOSE_SECONDS = 1.5


@asynccontextmanager
async def page_for(
    scenario: Scenario, chromium: Chromium, given: Page | None = None
) -> AsyncIterator[Page]:
    """Only what was opened here is closed. A browser that is found frozen is killed."""
    if scenario.auth and (given or chromium.attached):
        raise SetupError("`auth` needs a browser of Surefoot's own. Sign in to yours by hand.")
    if given is not None:
        yield given
        return
    page, owned = await _open(scenario, chromium)
    try:
        yield page
    finally:
        with suppress(PlaywrightError, TimeoutError):
            async with chromium.watched(CLOSE_SECONDS):
                await owned.close() if owned else None


async def _open(
    scenario: Scenario, chromium: Chromium
) -> tuple[Page, BrowserContext | Page | None]:
    """One more try in a new browser, since this one may have died since its last run."""
    with suppress(PlaywrightError, TimeoutError):
        return await _open_once(scenario, chromium)
    await chromium.look_for_loss()
    try:
        return await _open_once(scenario, chromium)
    except (PlaywrightError, TimeoutError) as error:
        cause = excerpt(str(error)) or "it did not answer"
        raise SetupError(f"The browser could not open a page: {cause}.") from None


async def _open_once(
    scenario: Scenario, chromium: Chromium
) -> tuple[Page, BrowserContext | Page | None]:
    browser = await chromium.browser()
    viewport = ViewportSize(width=scenario.viewport.width, height=scenario.viewport.height)
    async with chromium.watched(OPEN_SECONDS):
        if chromium.attached:
            context = browser.contexts[0]
            if scenario.url is None and context.pages:
                return context.pages[-1], None
            page = await context.new_page()
            await page.set_viewport_size(viewport)
            return page, page
        credentials = None
        if scenario.auth and scenario.url:
            user, password = scenario.auth.user, scenario.auth.password
            credentials = HttpCredentials(
                username=user, password=password, origin=origin_of(scenario.url)
            )
        context = await browser.new_context(
            viewport=viewport,
            device_scale_factor=scenario.scale,
            http_credentials=credentials,
            storage_state=scenario.sign_in_from,
            locale="en-US",
        )
        return await context.new_page(), context
