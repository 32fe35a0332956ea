"""Visiting a route: load it, let it settle, and read it."""

import asyncio
import contextlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from playwright.async_api import Error as PlaywrightError

from surefoot.core.clock import Deadline, SystemClock, spell_duration
from surefoot.core.errors import SurfaceError
from surefoot.core.geometry import Box, Size
from surefoot.core.sweep import Link, LoadFailure, Overflow, PageFacts, Route, Visit
from surefoot.core.text import excerpt
from surefoot.core.visual import MaskedImage
from surefoot.tools.images import is_one_color
from surefoot.tools.sweep.log import VisitLog
from surefoot.tools.sweep.window import TabSettings, Window
from surefoot.tools.sweep.world import PageLeftError, ScriptError, World

_POLL_SECONDS = 0.1
_RESET_SECONDS = 3.0
_NO_SERVER = re.compile(
    r"ERR_(CONNECTION_REFUSED|NAME_|ADDRESS_|INTERNET_|NETWORK_|CERT_|SSL_|UNSAFE_PORT|PROXY_|TUNNEL_)"
)


class RouteVisitor:
    def __init__(self, window: Window, settings: TabSettings) -> None:
        self._window = window
        self._page = window.page
        self._settings = settings
        self._world = World(window.session, window.frame_id)
        self._clock = SystemClock()
        self._spoiled = False

    async def close(self) -> None:
        await self._window.close()

    async def bad_selectors(self, selectors: Sequence[str]) -> list[str]:
        async with asyncio.timeout(self._settings.timeout):
            return list(await self._world.call("badSelectors", selectors))

    async def visit(
        self, url: str, route: Route, viewport: Size, lacking: Callable[[Visit], bool]
    ) -> tuple[Visit, bytes | None]:
        """The evidence, and a screenshot if there is a page. Looks again while it is `lacking`."""
        settings, log = self._settings, VisitLog(self._page)
        visit = Visit(url, viewport, signed_in=settings.state is not None)
        try:
            if not (mishap := await self._load(url, viewport, log)):
                async with asyncio.timeout(settings.within + settings.timeout):
                    return await self._read(visit, route, log, lacking)
        except TimeoutError:
            mishap = LoadFailure("broken", "the page stopped answering: a script may never end")
        except (PlaywrightError, ScriptError) as error:
            mishap = _failure(str(error))
        finally:
            log.stop()
        self._spoiled |= mishap is not None and mishap.kind not in ("barred", "download")
        return replace(visit, answers=tuple(log.answers), mishap=mishap), None

    async def shoot(self, masks: Sequence[str]) -> MaskedImage:
        """A screenshot fit to compare, of the page last visited. Raises SurfaceError."""
        try:
            async with asyncio.timeout(self._settings.timeout):
                pose = await self._world.call("pose", masks)
                png = await self._world.screenshot(Size(*pose["extent"]), self._window.viewport)
        except (PlaywrightError, TimeoutError, PageLeftError, ScriptError):
            self._spoiled = True
            raise SurfaceError("no screenshot could be taken: the page hung or was left") from None
        return MaskedImage(png, tuple(Box(*box) for box in pose["masks"]))

    async def reset(self) -> bool:
        """Forget the last page, so that no verdict depends on the order of routes."""
        if self._spoiled:
            return False
        state, context = self._settings.state or {}, self._page.context
        items = {entry["origin"]: entry["localStorage"] for entry in state.get("origins", ())}
        try:
            async with asyncio.timeout(_RESET_SECONDS):
                await self._world.call("leave", items)
                await context.clear_cookies()
                if state.get("cookies"):
                    await context.add_cookies(state["cookies"])
        except (PlaywrightError, TimeoutError, PageLeftError, ScriptError):
            return False
        return True

    async def _load(self, url: str, viewport: Size, log: VisitLog) -> LoadFailure | None:
        timeout = self._settings.timeout
        async with asyncio.timeout(timeout):
            await self._window.resize(viewport)
            if "#" in url:  # Going to a fragment of the page that is open would load nothing.
                await self._page.goto("about:blank")
        self._window.admit_next()
        log.start()
        try:
            async with asyncio.timeout(timeout):
                await self._page.goto(url, wait_until="commit", timeout=0)
                await self._loaded()
        except TimeoutError:
            if not log.arrived:
                return LoadFailure(
                    "broken", f"the server gave no page within {spell_duration(timeout)}"
                )
        except PlaywrightError as error:
            return self._not_loaded(error.message, log)
        return None

    async def _loaded(self) -> None:
        """A page that turns away as it loads, and is stopped, never fires `load`."""
        loading = asyncio.ensure_future(self._page.wait_for_load_state("load", timeout=0))
        try:
            while not (loading.done() or self._window.barred):
                await asyncio.wait([loading], timeout=_POLL_SECONDS)
        finally:
            if not loading.cancel():
                loading.exception()  # Reading the page will meet the same fault.

    def _not_loaded(self, message: str, log: VisitLog) -> LoadFailure:
        if self._window.barred:
            return LoadFailure("barred", self._window.barred)
        if log.answers and re.search("Download is starting|ERR_ABORTED", message):
            return LoadFailure("download")
        if log.answers and log.answers[-1].status >= 400:
            self._spoiled = True  # The browser shows an error page of its own.
            return LoadFailure("empty")
        return _failure(message)

    async def _read(
        self, visit: Visit, route: Route, log: VisitLog, lacking: Callable[[Visit], bool]
    ) -> tuple[Visit, bytes | None]:
        """A reading counts only if no request began or ended during it, or the time is up."""
        deadline = Deadline.after(self._clock, self._settings.within)
        question = {
            "selectors": route.require,
            "wholeText": bool(route.expect_text),
            "withLinks": self._settings.with_links,
        }
        while True:
            while log.busy and not deadline.expired:  # noqa: ASYNC110 - many events end this wait
                await asyncio.sleep(0.01)
            last_try, activity = deadline.expired, log.activity
            if mishap := self._turned_away(log):
                return replace(visit, answers=tuple(log.answers), mishap=mishap), None
            with contextlib.suppress(PageLeftError):
                found = await self._world.call(
                    "inspect", question | {"wait": deadline.remaining * 1000}
                )
                facts = _facts(found)
                if not (last_try or facts.is_parsed):
                    continue
                if not last_try and (log.activity != activity or self._turned_away(log)):
                    continue
                if last_try or not lacking(_evidence(visit, facts, log)):
                    png = await self._world.screenshot(Size(*found["extent"]), visit.viewport)
                    facts = replace(facts, one_color=is_one_color(png))
                    seen = _evidence(visit, facts, log)
                    if last_try or not (lacking(seen) or log.activity != activity):
                        return seen, png
            await asyncio.sleep(_POLL_SECONDS)

    def _turned_away(self, log: VisitLog) -> LoadFailure | None:
        """A script or a refresh sent the page where it could not, or must not, go."""
        if self._window.barred:
            return LoadFailure("barred", self._window.barred)
        if log.navigation_failure or self._page.url.startswith("chrome-error:"):
            self._spoiled = True
            return self._not_loaded(log.navigation_failure or "an error page", log)
        return None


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
    first_line = message.partition("\n")[0]
    return LoadFailure("unreachable", f"the page could not be read ({excerpt(first_line)})")


def _facts(found: Mapping[str, Any]) -> PageFacts:
    return PageFacts(
        url=found["url"],
        is_html=found["isHtml"],
        is_parsed=found["isParsed"],
        height=found["extent"][1],
        text=found["text"],
        has_graphics=found["hasGraphics"],
        asks_password=found["asksPassword"],
        overflow=Overflow(**found["overflow"]) if found["overflow"] else None,
        found=tuple(found["found"]),
        broken_images=tuple(found["brokenImages"]),
        icons=tuple(found["icons"]),
        links=tuple(Link(**link) for link in found["links"]),
    )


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
