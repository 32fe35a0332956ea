"""Hands the trace the DOM that each look saw, and the responses that it takes to draw it."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Response

from surefoot.core.clock import Clock
from surefoot.core.dom_snapshots import Coverage, ShownDocuments, SnapshotStore
from surefoot.core.observation import ScreenImage
from surefoot.tools.browser.observer import DomObserver
from surefoot.tools.browser.page import PageEvent, PageScript

_DRAWN_KINDS = ("stylesheet", "font", "image", "other")
_DRAWN_TYPE = re.compile(r"text/css|image/|font|octet-stream")
_LARGEST_RESOURCE = 4_000_000
_LAST_READS_SECONDS = 1.0
_MOST_RESOURCES = 500
_MOST_BYTES = 12_000_000


class DomSnapshots:
    """It does nothing for a run that has no trace, which is one with no `on_frame`."""

    def __init__(
        self,
        is_current: Callable[[DomObserver], bool],
        on_frame: Callable[[ScreenImage], None] | None,
        clock: Clock,
    ) -> None:
        self._is_current = is_current
        self._on_frame = on_frame
        self._clock = clock
        self._store: SnapshotStore | None = None
        self._without_frames: list[DomObserver] = []
        self._coverage: dict[str, Coverage] = {}
        self._shown = ShownDocuments()
        self._tasks: set[asyncio.Task[None]] = set()
        self._versions: set[tuple[str | None, ...]] = set()
        self._resources = self._bytes = 0

    def added_to(self, script: PageScript) -> PageScript:
        source = f"{script.source}\nsurefoot.recordSnapshots();"
        return replace(script, source=source) if self._on_frame else script

    @asynccontextmanager
    async def recording(self, store: SnapshotStore) -> AsyncIterator[None]:
        self._store = store
        try:
            yield
            if self._tasks:
                await asyncio.wait(self._tasks, timeout=_LAST_READS_SECONDS)
        finally:
            self._store = None
            for task in self._tasks:
                task.cancel()

    def watch(self, tab: DomObserver) -> None:
        if self._on_frame:
            tab.page.on("report", partial(self._on_report, tab))
            tab.page.on_page("response", self._on_response)
            self._without_frames.append(tab)

    def note_look(self, tab: DomObserver, *, was_read: bool) -> None:
        if self._store is None or self._on_frame is None:
            return
        if not was_read:
            self._store.show(ShownDocuments())
            return
        top, *others = documents = [reply.data["document"] for reply in tab.replies]
        coverage = [self._coverage.get(document, "none") for document in documents]
        handles = (reply.handle for reply in tab.replies[1:])
        self._shown = ShownDocuments(
            top if coverage[0] != "none" else None,
            dict(zip(handles, others, strict=True)),
            partial=set(coverage) != {"whole"},
        )
        self._store.show(self._shown)
        if self._shown.partial:
            self._stream_frames(tab)

    def note_search(self) -> None:
        """A search is about to scroll away from where the step began."""
        if self._store:
            self._store.keep(before_search=True)

    def _stream_frames(self, tab: DomObserver) -> None:
        def on_frame(image: ScreenImage) -> None:
            if self._on_frame and self._is_current(tab):
                self._on_frame(image)

        if tab in self._without_frames:
            self._without_frames.remove(tab)
            self._in_background(partial(tab.page.start_screencast, on_frame, self._clock))

    def _on_report(self, tab: DomObserver, event: PageEvent) -> None:
        if not (self._store and event.frame and (report := event.data.get("snapshot"))):
            return
        document = report["document"]
        self._coverage[document] = report["coverage"]
        self._store.change(document, report["nodes"])
        if "sampledAt" in report and self._is_current(tab) and report["coverage"] != "none":
            if report["isTop"] and document != self._shown.top:
                self._shown = ShownDocuments(document, partial=report["coverage"] != "whole")
            self._store.show(self._shown)
            self._store.keep(sampled_at=report["sampledAt"])

    def _on_response(self, response: Response) -> None:
        kind, headers = response.request.resource_type, response.headers
        content_type = headers.get("content-type", "").partition(";")[0].strip().lower()
        if kind not in _DRAWN_KINDS or not response.ok or self._resources >= _MOST_RESOURCES:
            return
        # Of the other kinds, only a sheet of icons is drawn.
        is_drawn = "svg" in content_type if kind == "other" else _DRAWN_TYPE.search(content_type)
        length = headers.get("content-length", "")
        if not is_drawn or (length.isdecimal() and int(length) > _LARGEST_RESOURCE):
            return
        version = (response.url, length, headers.get("etag"), headers.get("last-modified"))
        if version not in self._versions:
            self._versions.add(version)
            self._resources += 1
            self._in_background(partial(self._read, response, content_type, version))

    async def _read(
        self, response: Response, content_type: str, version: tuple[str | None, ...]
    ) -> None:
        try:
            body = await response.body()
        except PlaywrightError:  # The page has been left. The next one may ask for it again.
            self._versions.discard(version)
            return
        if self._store and len(body) <= min(_LARGEST_RESOURCE, _MOST_BYTES - self._bytes):
            self._bytes += len(body)
            first = response.request
            while first.redirected_from:
                first = first.redirected_from
            self._store.add_resource(first.url, content_type, body)

    def _in_background(self, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            with suppress(PlaywrightError):
                await work()

        self._tasks.add(task := asyncio.create_task(run()))
        task.add_done_callback(self._tasks.discard)
