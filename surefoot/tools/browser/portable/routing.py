"""Mocks through Playwright's `route`, which is not asked about the later hops of a redirect."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from playwright.async_api import BrowserContext, Route
from playwright.async_api import Error as PlaywrightError

from surefoot.core.interception import Fulfill, PageRequest, PassOn
from surefoot.tools.browser.network import page_of
from surefoot.tools.browser.page import TabRequestHandler


@asynccontextmanager
async def route_context(context: BrowserContext, handler: TabRequestHandler) -> AsyncIterator[None]:
    async def on_route(route: Route) -> None:
        sent = route.request
        request = PageRequest(
            sent.method, sent.url, sent.headers, navigation=sent.is_navigation_request()
        )
        with suppress(PlaywrightError):  # Its page has gone.
            match await handler(request, page_of(sent)):
                case PassOn():
                    await route.continue_()
                case Fulfill(status, headers, body):
                    await route.fulfill(status=status, headers=dict(headers), body=body)
                case _:
                    await route.abort()

    await context.route("**/*", on_route)
    yield
