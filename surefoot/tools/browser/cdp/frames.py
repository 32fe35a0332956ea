"""Our isolated JavaScript world in each document of a tab, and the sessions that reach them."""

import asyncio
import json
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from playwright.async_api import CDPSession, Frame, Page
from playwright.async_api import Error as PlaywrightError

from surefoot.tools.browser.page import FrameRef, PageEvent, PageEventKind, PageScript
from surefoot.tools.browser.wire import Wire


@dataclass(frozen=True, slots=True)
class IsolatedWorld:
    session: CDPSession
    context_id: int
    ref: FrameRef


class IsolatedWorlds:
    def __init__(
        self, page: Page, script: PageScript, emit: Callable[[PageEventKind, PageEvent], None]
    ) -> None:
        self.name = f"surefoot-{uuid.uuid4().hex[:8]}"
        self.script = script
        self.by_frame_id: dict[str, IsolatedWorld] = {}
        self.frames_tried: set[Frame] = set()
        """Since each last navigated."""
        self.frame_sessions: dict[Frame, CDPSession] = {}
        self._page = page
        self._emit = emit

    def find(self, ref: FrameRef) -> IsolatedWorld | None:
        return next((world for world in self.by_frame_id.values() if world.ref == ref), None)

    async def install(self, session: CDPSession, *, now: bool = True) -> None:
        session.on("Runtime.executionContextCreated", lambda e: self._add(session, e["context"]))
        session.on("Runtime.executionContextDestroyed", self._on_destroyed)
        for event in ("Runtime.executionContextsCleared", "close"):
            session.on(event, lambda _: self._forget(lambda world: world.session is session))
        session.on("Runtime.bindingCalled", lambda event: self._on_report(session, event))
        session.on("Page.windowOpen", lambda _: self._emit("opening", PageEvent()))
        scripts = [{"source": self.script.hooks}] if self.script.hooks else []
        scripts.append({"source": self.script.source, "worldName": self.name})
        binding = {"name": self.script.binding, "executionContextName": self.name}
        await asyncio.gather(
            session.send("Runtime.enable"),
            session.send("Runtime.addBinding", binding),
            *(
                session.send("Page.addScriptToEvaluateOnNewDocument", {**s, "runImmediately": now})
                for s in scripts
            ),
        )

    async def install_in_frames(self) -> None:
        """A frame from another site runs in another process, and needs a session of its own."""
        for frame in self._page.frames[1:]:
            if frame not in self.frames_tried and frame not in self.frame_sessions:
                self.frames_tried.add(frame)
                with suppress(PlaywrightError):  # It shares its parent's session.
                    await self._install_in(frame)

    async def _install_in(self, frame: Frame) -> None:
        session = await self._page.context.new_cdp_session(frame)
        if self.frame_sessions.setdefault(frame, session) is not session:
            await session.detach()  # The frame navigated meanwhile, and was tried again.
            return

        def forget(_: CDPSession) -> None:
            self.frame_sessions.pop(frame, None)

        session.on("close", forget)
        await asyncio.gather(session.send("Page.enable"), self.install(session))

    def _add(self, session: CDPSession, context: Wire) -> None:
        if context["name"] == self.name:
            frame_id = context["auxData"]["frameId"]
            self._forget(lambda world: world is self.by_frame_id.get(frame_id))
            self.by_frame_id[frame_id] = IsolatedWorld(session, context["id"], context["uniqueId"])

    def _on_destroyed(self, event: Wire) -> None:
        self._forget(lambda world: world.ref == event["executionContextUniqueId"])

    def _forget(self, is_gone: Callable[[IsolatedWorld], bool]) -> None:
        for frame_id, world in list(self.by_frame_id.items()):
            if is_gone(world):
                del self.by_frame_id[frame_id]
                self._emit("unloaded", PageEvent(frame=world.ref))

    def _on_report(self, session: CDPSession, event: Wire) -> None:
        if event["name"] == self.script.binding:
            sender, worlds = (session, event["executionContextId"]), self.by_frame_id.values()
            frame = next((w.ref for w in worlds if (w.session, w.context_id) == sender), None)
            self._emit("report", PageEvent(frame=frame, data=json.loads(event["payload"])))
