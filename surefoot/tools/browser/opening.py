"""A page for one run: in a fresh context, or in a browser that the user has."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress

from playwright.async_api import BrowserContext, Page, ViewportSize
from playwright.async_api import Error as PlaywrightError

from surefoot.core.clock import Clock
from surefoot.core.errors import SetupError
from surefoot.core.interception import RequestHandler
from surefoot.core.observation import ScreenImage
from surefoot.core.scenario import Scenario
from surefoot.core.text import excerpt
from surefoot.tools.browser.context_options import new_context
from surefoot.tools.browser.interception import intercepted
from surefoot.tools.browser.page import BrowserLauncher
from surefoot.tools.browser.scripts import hooks_script
from surefoot.tools.browser.session_storage import restore_sessions
from surefoot.tools.browser.surface import BrowserSurface

OPEN_SECONDS = 20.0
CLOSE_SECONDS = 1.5


@asynccontextmanager
async def open_dom_surface(
    scenario: Scenario,
    launcher: BrowserLauncher,
    clock: Clock,
    given: Page | None,
    on_frame: Callable[[ScreenImage], None] | None,
    on_request: RequestHandler | None = None,
) -> AsyncIterator[BrowserSurface]:
    async with page_for(scenario, launcher, given, on_request) as page, AsyncExitStack() as stack:
        surface = BrowserSurface(launcher.wrap(page), scenario, clock, on_frame)
        try:
            async with launcher.watched(OPEN_SECONDS):
                # On the context, so that new tabs and foreign frames have it from their start.
                hooks = await page.context.add_init_script(hooks_script())
                if given or launcher.attached:
                    stack.push_async_callback(_release, surface, hooks)
                await surface.start(skip_this_page=not given and scenario.url is not None)
        except (PlaywrightError, TimeoutError) as error:
            cause = excerpt(str(error)) or "it did not answer"
            raise SetupError(f"The page cannot be driven: {cause}.") from None
        yield surface


async def _release(surface: BrowserSurface, hooks: AbstractAsyncContextManager[object]) -> None:
    with suppress(PlaywrightError, TimeoutError):
        async with asyncio.timeout(CLOSE_SECONDS):
            await surface.release()
            await hooks.__aexit__(None, None, None)


@asynccontextmanager
async def page_for(
    scenario: Scenario,
    launcher: BrowserLauncher,
    given: Page | None = None,
    on_request: RequestHandler | None = None,
) -> AsyncIterator[Page]:
    """Only what was opened here is closed. A browser that is found frozen is killed."""
    if scenario.auth and (given or launcher.attached):
        raise SetupError("`auth` needs a browser of Surefoot's own. Sign in to yours by hand.")
    for key in scenario.browser_settings.given() if given or launcher.attached else ():
        raise SetupError(f"`{key}` needs a browser of Surefoot's own. Set it when you open yours.")
    page, owned = (given, None) if given else await _open(scenario, launcher)
    async with AsyncExitStack() as outlasting:  # A page may send a last request as it closes.
        try:
            await outlasting.enter_async_context(
                intercepted(launcher.wrap(page), scenario, on_request)
            )
            yield page
        finally:
            with suppress(PlaywrightError, TimeoutError):
                if owned:
                    async with launcher.watched(CLOSE_SECONDS):
                        await owned.close()


async def _open(
    scenario: Scenario, launcher: BrowserLauncher
) -> tuple[Page, BrowserContext | Page | None]:
    """One more try in a new browser, since this one may have died since its last run."""
    with suppress(PlaywrightError, TimeoutError):
        return await _open_once(scenario, launcher)
    await launcher.look_for_loss()
    try:
        return await _open_once(scenario, launcher)
    except (PlaywrightError, TimeoutError) as error:
        cause = excerpt(str(error)) or "it did not answer"
        raise SetupError(f"The browser could not open a page: {cause}.") from None


async def _open_once(
    scenario: Scenario, launcher: BrowserLauncher
) -> tuple[Page, BrowserContext | Page | None]:
    browser = await launcher.browser()
    viewport = ViewportSize(width=scenario.viewport.width, height=scenario.viewport.height)
    async with launcher.watched(OPEN_SECONDS):
        if launcher.attached:
            context = browser.contexts[0]
            if scenario.url is None and context.pages:
                return context.pages[-1], None
            page = await context.new_page()
            await page.set_viewport_size(viewport)
            return page, page
        context = await new_context(browser, scenario)
        page = await context.new_page()
        await restore_sessions(page, scenario.sign_in_from)
        return page, context
