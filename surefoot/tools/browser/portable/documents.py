"""Our script in each document of a tab, in a browser that has no isolated world for it."""

import json
import uuid
from collections.abc import Callable
from typing import Any

from playwright.async_api import Frame, Page

from surefoot.tools.browser.page import FrameRef, PageEvent, PageEventKind, PageScript

# `with` gives the script globals of its own, so that it meets neither the page's nor another's.
_INSTALL = """(() => {
  const key = Symbol.for(NAME);
  if (window[key]?.document === document) return;
  const scope = Object.assign(Object.create(null), { document, leftAt: -1e9 });
  scope.globalThis = scope;
  scope.documentRef = Math.random().toString(36).slice(2);
  scope[BINDING] = (text) => void window[NAME](scope.documentRef, text);
  Object.defineProperty(window, key, { value: scope, configurable: true });
  addEventListener("beforeunload", () => (scope.leftAt = performance.now()), true);
  with (scope) { (() => {\nSOURCE\n})(); }
})();"""
_SCOPE = "window[Symbol.for(name)]"
CALL = f"""async ([name, ref, called, args, leavingMs]) => {{
  const scope = {_SCOPE};
  if (scope?.documentRef !== ref) return null;
  if (performance.now() - scope.leftAt < leavingMs) return "";
  return scope.surefoot.call(called, JSON.parse(args));
}}"""
"""Null for another document, and nothing for one that has just been asked to go."""
ELEMENT = f"([name, handle]) => {_SCOPE}?.surefoot.elementOf(handle)"


class Documents:
    def __init__(self, page: Page, emit: Callable[[PageEventKind, PageEvent], None]) -> None:
        self.name = f"surefoot{uuid.uuid4().hex[:8]}"
        self.script = PageScript("")
        self.refs: dict[Frame, FrameRef] = {}
        """The last known document of each frame."""
        self.in_doubt: set[Frame] = set()
        """They have navigated since they were last asked, perhaps within that document."""
        self._page = page
        self._emit = emit

    def frame_of(self, ref: FrameRef) -> Frame | None:
        return next((frame for frame, known in self.refs.items() if known == ref), None)

    async def install(self, script: PageScript) -> None:
        self.script = script
        await self._page.expose_binding(self.name, self._on_report)
        await self._page.add_init_script(self._source)

    async def learn(self, frame: Frame) -> FrameRef:
        """The script is run first, if this document began before it was installed."""
        self.in_doubt.discard(frame)
        ask = f"(name) => {_SCOPE}?.document === document ? {_SCOPE}.documentRef : null"
        if (ref := await frame.evaluate(ask, self.name)) is None:
            await frame.evaluate(self._source)
            ref = await frame.evaluate(ask, self.name)
        return self._note(frame, FrameRef(ref))

    def forget(self, frame: Frame) -> None:
        if ref := self.refs.pop(frame, None):
            self._emit("unloaded", PageEvent(frame=ref))

    @property
    def _source(self) -> str:
        named = _INSTALL.replace("NAME", json.dumps(self.name))
        named = named.replace("BINDING", json.dumps(self.script.binding))
        return f"{self.script.hooks or ''}\n{named.replace('SOURCE', self.script.source)}"

    def _note(self, frame: Frame, ref: FrameRef) -> FrameRef:
        if self.refs.get(frame) != ref:
            self.forget(frame)
            self.refs[frame] = ref
        return ref

    def _on_report(self, source: dict[str, Any], ref: str, text: str) -> None:
        frame = self._note(source["frame"], FrameRef(ref))
        self._emit("report", PageEvent(frame=frame, data=json.loads(text)))
