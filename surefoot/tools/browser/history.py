"""Back, forward and reload, with no form sent again."""

from contextlib import ExitStack
from urllib.parse import urldefrag
from weakref import WeakSet

from playwright.async_api import BrowserContext, Frame, Page, Request, Response
from playwright.async_api import Error as PlaywrightError

from surefoot.core.actions import Direction
from surefoot.core.clock import Deadline
from surefoot.core.inputs import Delivery, InputResult
from surefoot.core.text import excerpt
from surefoot.tools.browser.network import page_of
from surefoot.tools.browser.page import BrowserPage, DocumentGoneError

_NO_PAGE = {"back": "there is no earlier page", "forward": "there is no later page"}


class History:
    """Going back or forward, a browser takes a form's answer from its cache, or fails.

    A reload would send the form, so such a page is fetched by GET.
    """

    def __init__(self) -> None:
        self._only_fetched: WeakSet[Page] = WeakSet()
        """Tabs whose page is known to have come by GET."""

    def listen(self, context: BrowserContext, listeners: ExitStack) -> None:
        for event, listener in {"request": self._on_request, "response": self._on_answer}.items():
            context.on(event, listener)  # type: ignore[call-overload]
            listeners.callback(context.remove_listener, event, listener)

    async def move(
        self, page: BrowserPage, direction: Direction, deadline: Deadline
    ) -> InputResult:
        tab, arrivals = page.playwright, []
        if direction == "reload" and tab not in self._only_fetched:
            return await page.goto(urldefrag(tab.url).url, deadline)

        def on_arrival(frame: Frame) -> None:
            arrivals.append(frame)

        async def go() -> InputResult:
            call = {"back": tab.go_back, "forward": tab.go_forward, "reload": tab.reload}[direction]
            try:
                response = await call(
                    wait_until="commit", timeout=max(deadline.remaining, 0.1) * 1000
                )
            except PlaywrightError as error:
                page.require_alive()
                return InputResult(Delivery.REACHED, problem=_cause(error))
            if not arrivals or tab.url == "about:blank":
                return InputResult(Delivery.REACHED, problem=_NO_PAGE.get(direction))
            return InputResult(Delivery.REACHED, status=response.status if response else None)

        tab.on("framenavigated", on_arrival)
        try:
            return await page.bounded(go(), deadline)
        except DocumentGoneError:
            return InputResult(Delivery.UNKNOWN, problem="the page did not arrive")
        finally:
            tab.remove_listener("framenavigated", on_arrival)

    def _on_request(self, request: Request) -> None:
        if request.method != "GET" and (tab := _tab_navigated_by(request)):
            self._only_fetched.discard(tab)

    def _on_answer(self, response: Response) -> None:
        """A download or an empty answer leaves the page that was there."""
        request, headers = response.request, response.headers
        if (
            request.method == "GET"
            and response.status == 200
            and (tab := _tab_navigated_by(request))
        ):
            is_page = "text/html" in headers.get("content-type", "")
            if is_page and "content-disposition" not in headers:
                self._only_fetched.add(tab)


def _tab_navigated_by(request: Request) -> Page | None:
    tab = page_of(request) if request.is_navigation_request() else None
    return tab if tab and request.frame is tab.main_frame else None


def _cause(error: PlaywrightError) -> str:
    if "ERR_CACHE_MISS" in error.message:
        return "that page was the answer to a form, which is not sent again"
    first_line = error.message.partition("\n")[0]
    return f"the page did not arrive: {excerpt(first_line)}"
