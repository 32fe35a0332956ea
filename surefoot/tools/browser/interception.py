"""What happens to a run's requests: its handler decides, and its headers are added."""

from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import replace
from weakref import WeakSet

from playwright.async_api import Page

from surefoot.core.errors import SetupError
from surefoot.core.interception import Handling, PageRequest, PassOn, RequestHandler
from surefoot.core.scenario import Scenario
from surefoot.tools.browser.page import BrowserPage

check_tabs: WeakSet[Page] = WeakSet()
"""Those that `reload` checks have opened."""


def intercepted(
    page: BrowserPage, scenario: Scenario, on_request: RequestHandler | None
) -> AbstractAsyncContextManager[None]:
    """A run that needs neither pays nothing. Raises SetupError."""

    if scenario.headers and not page.features.redirects:
        raise SetupError("This browser would carry `headers` on to other origins. Use Chromium.")

    async def handle(request: PageRequest, tab: Page | None) -> Handling:
        senders = [tab] if tab else page.playwright.context.pages  # In doubt, a check sent it.
        request = replace(request, for_check=any(each in check_tabs for each in senders))
        handling = await on_request(request) if on_request else PassOn()
        if isinstance(handling, PassOn):
            headers = {**scenario.headers_for(request.url), **handling.headers}
            return replace(handling, headers=headers)
        return handling

    return page.intercept(handle) if on_request or scenario.headers else nullcontext()
