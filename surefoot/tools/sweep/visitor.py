"""Visiting a route: load it, let it settle, and read it."""

import asyncio
import contextlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from playwright.async_api import BrowserContext, Dialog, Page, Request
from playwright.async_api import Error as PlaywrightError

from surefoot.core.bundles import bundle
from surefoot.core.clock import Deadline, SystemClock, spell_duration
from surefoot.core.errors import SurfaceError
from surefoot.core.geometry import Box, Size
from surefoot.core.scenario import BasicAuth
from surefoot.core.sweep import Link, LoadFailure, Overflow, PageFacts, Route, Violation, Visit
from surefoot.core.text import excerpt
from surefoot.core.visual import MaskedImage
from surefoot.tools.browser.page import (
    BrowserLauncher,
    BrowserPage,
    DocumentGoneError,
    FrameRef,
    PageHungError,
    PageScript,
)
from surefoot.tools.images import decode, is_faint, is_one_color
from surefoot.tools.sweep.log import VisitLog

LARGEST_SCREENSHOT = Size(4096, 16_000)
_POLL_SECONDS = 0.1
_RESET_SECONDS = 3.0
_CLOSE_SECONDS = 3.0
_NO_SERVER = re.compile(
    r"ERR_(CONNECTION_REFUSED|NAME_|ADDRESS_|INTERNET_|NETWORK_|CERT_|SSL_|UNSAFE_PORT|PROXY_|TUNNEL_)"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class VisitSettings:
    origin: str
    objection: Callable[[str], str | None]
    """Why the browser must not be led to a URL."""
    within: float
    """For a loaded page to settle, and for its late content."""
    timeout: float
    """For a page to load, and for the browser to answer."""
    with_links: bool = False
    axe: str = field(default="", repr=False)
    """The source of axe-core, if it is to be asked."""
    state: Mapping[str, Any] | None = field(default=None, repr=False)
    auth: BasicAuth | None = None


class RouteVisitor:
    """A tab in a browser context of its own, which cannot be led out of the sweep's scope."""

    def __init__(self, page: BrowserPage, settings: VisitSettings) -> None:
        self._page = page
        self._settings = settings
        self._clock = SystemClock()
        self._viewport = Size(0, 0)
        self._route: str | None = None
        self._barred: str | None = None
        """The objection to the last navigation that was stopped."""
        self._frame: FrameRef | None = None
        """The document that answered the last call."""
        self._unusable = False

    @classmethod
    async def open(cls, launcher: BrowserLauncher, settings: VisitSettings) -> Self:
        options: dict[str, Any] = {"storage_state": settings.state}
        if auth := settings.auth:
            login = {"username": auth.user, "password": auth.password, "origin": settings.origin}
            options["http_credentials"] = login
        browser = await launcher.browser()
        context = await browser.new_context(no_viewport=True, accept_downloads=False, **options)
        try:
            await context.add_init_script(bundle("sweep_hooks"))
            visitor = cls(page := launcher.wrap(await context.new_page()), settings)
            page.on_page("dialog", _dismiss)
            page.on_page("popup", _close_popup)
            page.on_page("requestfailed", visitor._on_request_failed)
            script = PageScript(f"{bundle('sweep')}\n{settings.axe}")
            await asyncio.gather(page.install(script), page.filter_own_navigation(visitor._allows))
        except BaseException:
            await _close(context)
            raise
        return visitor

    async def close(self) -> None:
        await _close(self._page.playwright.context)

    async def bad_selectors(self, selectors: Sequence[str]) -> list[str]:
        return list(await self._call("badSelectors", selectors, self._settings.timeout))

    async def visit(
        self,
        url: str,
        route: Route,
        viewport: Size,
        lacking: Callable[[Visit], bool],
        *,
        unroll: bool | None = None,
    ) -> tuple[Visit, bytes | None]:
        """The evidence, and a screenshot if there is a page. Looks again while it is `lacking`.

        `unroll` shows all of a shell that scrolls inside. False only tells whether there is one.
        """
        settings, log = self._settings, VisitLog(self._page.playwright)
        visit = Visit(url, viewport, signed_in=settings.state is not None)
        try:
            if not (failure := await self._load(url, viewport, log)):
                async with asyncio.timeout(settings.within + settings.timeout):
                    return await self._read(visit, route, log, lacking, unroll)
        except (TimeoutError, PageHungError):
            failure = LoadFailure("broken", "the page stopped answering: a script may never end")
        except (PlaywrightError, SurfaceError) as error:
            failure = _failure(str(error))
        finally:
            log.stop()
        self._unusable |= failure.kind not in ("barred", "download")
        return replace(visit, answers=tuple(log.answers), failure=failure), None

    async def stable_screenshot(self, masks: Sequence[str]) -> MaskedImage:
        """One that is fit to compare, of the page last visited. Raises SurfaceError."""
        try:
            async with asyncio.timeout(self._settings.timeout):
                frozen = await self._call("prepareScreenshot", masks, self._settings.timeout)
                png = await self._screenshot(Size(*frozen["extent"]))
        except (SurfaceError, TimeoutError, DocumentGoneError):
            self._unusable = True
            raise SurfaceError("no screenshot could be taken: the page hung or was left") from None
        return MaskedImage(png, tuple(Box(*box) for box in frozen["masks"]))

    async def violations(self) -> list[Violation] | str:
        """What axe-core finds in the page last visited, or why it cannot tell."""
        try:
            found = await self._call("violations", None, self._settings.timeout)
        except (SurfaceError, DocumentGoneError) as error:
            self._unusable = True
            return excerpt(str(error)) or "the page was left"
        return [Violation(**each) for each in found]

    async def reset(self) -> bool:
        """Forget the last page, so that no verdict depends on the order of routes."""
        if self._unusable:
            return False
        state, context = self._settings.state or {}, self._page.playwright.context
        items = {entry["origin"]: entry["localStorage"] for entry in state.get("origins", ())}
        try:
            async with asyncio.timeout(_RESET_SECONDS):
                await self._call("resetPage", items, _RESET_SECONDS)
                await context.clear_cookies()
                if state.get("cookies"):
                    await context.add_cookies(state["cookies"])
        except (PlaywrightError, SurfaceError, TimeoutError, DocumentGoneError):
            return False
        return True

    async def _call(self, name: str, args: object, seconds: float) -> Any:
        deadline = Deadline.after(self._clock, seconds)
        self._frame = await self._page.frame(deadline)
        return await self._page.call(self._frame, name, args, deadline)

    async def _screenshot(self, extent: Size) -> bytes:
        """Of the whole page up to `LARGEST_SCREENSHOT`, if it is still the one that was read."""
        width = min(extent.width, max(self._viewport.width, LARGEST_SCREENSHOT.width))
        area = Size(width, min(extent.height, LARGEST_SCREENSHOT.height))
        deadline = Deadline.after(self._clock, self._settings.timeout)
        image = await self._page.screenshot(deadline, area)
        if await self._page.frame(deadline) != self._frame:
            raise DocumentGoneError
        return image.data

    def _allows(self, url: str) -> bool:
        """A visit's first navigation is to its route, which may be any that was asked for."""
        self._route = self._route or url.rstrip("/")
        objection = None if url.rstrip("/") == self._route else self._settings.objection(url)
        self._barred = objection or self._barred
        return not objection

    def _on_request_failed(self, request: Request) -> None:
        """While other parts still load, nothing else says that a navigation came to nothing."""
        if request.is_navigation_request() and request.frame == self._page.playwright.main_frame:
            self._page.cancel_navigation()

    async def _load(self, url: str, viewport: Size, log: VisitLog) -> LoadFailure | None:
        timeout, self._viewport = self._settings.timeout, viewport
        async with asyncio.timeout(timeout):
            await self._page.configure(viewport=viewport)
            if "#" in url:  # Going to a fragment of the page that is open would load nothing.
                await self._page.playwright.goto("about:blank")
        self._route = self._barred = None
        log.start()
        deadline = Deadline.after(self._clock, timeout)
        result = await self._page.goto(url, deadline)
        if result.error:
            return self._not_loaded(result.error, log)
        if result.timed_out and not log.arrived:
            return LoadFailure(
                "broken", f"the server gave no page within {spell_duration(timeout)}"
            )
        await self._loaded(deadline)
        return None

    async def _loaded(self, deadline: Deadline) -> None:
        """A page that turns away as it loads, and is stopped, never fires `load`."""
        loading = asyncio.ensure_future(
            self._page.playwright.wait_for_load_state("load", timeout=0)
        )
        try:
            while not (loading.done() or self._barred or deadline.expired):
                await asyncio.wait([loading], timeout=_POLL_SECONDS)
        finally:
            if not loading.cancel():
                loading.exception()  # Reading the page will meet the same fault.

    def _not_loaded(self, message: str, log: VisitLog) -> LoadFailure:
        if self._barred:
            return LoadFailure("barred", self._barred)
        if log.answers and re.search("Download is starting|ERR_ABORTED", message):
            return LoadFailure("download")
        if log.answers and log.answers[-1].status >= 400:
            self._unusable = True  # The browser shows an error page of its own.
            return LoadFailure("empty")
        return _failure(message)

    async def _read(
        self,
        visit: Visit,
        route: Route,
        log: VisitLog,
        lacking: Callable[[Visit], bool],
        unroll: bool | None,
    ) -> tuple[Visit, bytes | None]:
        """A reading counts only if no request began or ended during it, or the time is up."""
        deadline = Deadline.after(self._clock, self._settings.within)
        args = {
            "selectors": route.require,
            "wholeText": bool(route.expect_text),
            "withLinks": self._settings.with_links,
            "unroll": unroll,
        }
        while True:
            while log.busy and not deadline.expired:  # noqa: ASYNC110 - many events end this wait
                await asyncio.sleep(0.01)
            last_try, activity = deadline.expired, log.activity
            if failure := self._redirect_failure(log):
                return replace(visit, answers=tuple(log.answers), failure=failure), None
            with contextlib.suppress(DocumentGoneError):
                wait, seconds = deadline.remaining, deadline.remaining + self._settings.timeout
                found = await self._call("inspect", args | {"wait": wait * 1000}, seconds)
                facts = _facts(found)
                if not (last_try or facts.is_parsed):
                    continue
                if not last_try and (log.activity != activity or self._redirect_failure(log)):
                    continue
                if last_try or not lacking(_evidence(visit, facts, log)):
                    png = await self._screenshot(Size(*found["extent"]))
                    faint = await _unreadable(found["maybeFaint"], png)
                    facts = replace(facts, one_color=is_one_color(png), unreadable=faint)
                    seen = _evidence(visit, facts, log)
                    if last_try or not (lacking(seen) or log.activity != activity):
                        return seen, png
            await asyncio.sleep(_POLL_SECONDS)

    def _redirect_failure(self, log: VisitLog) -> LoadFailure | None:
        """A script or a refresh sent the page where it could not, or must not, go."""
        if self._barred:
            return LoadFailure("barred", self._barred)
        if self._page.playwright.is_closed():
            raise SurfaceError("it closed its own tab")
        if log.navigation_failure or self._page.playwright.url.startswith("chrome-error:"):
            self._unusable = True
            return self._not_loaded(log.navigation_failure or "an error page", log)
        return None


async def _close(context: BrowserContext) -> None:
    with contextlib.suppress(PlaywrightError, TimeoutError):
        await asyncio.wait_for(context.close(), _CLOSE_SECONDS)


async def _dismiss(dialog: Dialog) -> None:
    with contextlib.suppress(PlaywrightError):
        await (dialog.accept() if dialog.type == "beforeunload" else dialog.dismiss())


async def _close_popup(popup: Page) -> None:
    with contextlib.suppress(PlaywrightError):
        await popup.close()


def _failure(message: str) -> LoadFailure:
    code = re.search(r"ERR_\w+", message)
    if _NO_SERVER.search(message) and code:
        return LoadFailure(
            "unreachable", f"the server cannot be reached ({code[0]}): is it running?"
        )
    if code:
        return LoadFailure("broken", f"the page did not load ({code[0]})")
    if "crashed" in message:
        return LoadFailure("broken", "the page crashed")
    first_line = message.partition("\n")[0].removeprefix("the page could not be read: ")
    return LoadFailure("unreachable", f"the page could not be read ({excerpt(first_line)})")


def _facts(found: Mapping[str, Any]) -> PageFacts:
    wide = found["overflow"]
    return PageFacts(
        url=found["url"],
        is_html=found["isHtml"],
        is_parsed=found["isParsed"],
        height=found["extent"][1],
        text=found["text"],
        has_graphics=found["hasGraphics"],
        asks_password=found["asksPassword"],
        overflow=Overflow(**{**wide, "box": Box(**wide["box"])}) if wide else None,
        found=tuple(found["found"]),
        broken_images=tuple(found["brokenImages"]),
        icons=tuple(found["icons"]),
        links=tuple(Link(**link) for link in found["links"]),
        anchors=tuple(Link(**link) for link in found["anchors"]),
        places=None if found["places"] is None else tuple(found["places"]),
        titles=tuple(found["titles"]),
        no_values=tuple(found["noValues"]),
        scrolls_inside=found["scrollsInside"],
    )


async def _unreadable(candidates: Sequence[Mapping[str, Any]], png: bytes) -> tuple[str, ...]:
    if not candidates:
        return ()
    pixels = await asyncio.to_thread(decode, png)
    return tuple(each["text"] for each in candidates if is_faint(pixels, Box(**each["box"])))


def _evidence(visit: Visit, facts: PageFacts, log: VisitLog) -> Visit:
    return replace(
        visit,
        answers=tuple(log.answers),
        page=facts,
        console=log.console,
        exceptions=log.exceptions,
        failed_requests=log.failed_requests,
        open_requests=log.open_requests,
        flooded=log.flooded,
    )
