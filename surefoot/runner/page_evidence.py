"""Keeps what a run's page logs and shows, to explain a failure. It has no part in the verdict."""

from contextlib import AsyncExitStack, suppress

from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.page_log import PageLog, PageLogEntry
from surefoot.core.web_surface import WebSurface
from surefoot.runner.causes import describe_offers, find_causes
from surefoot.runner.run_state import RunState
from surefoot.traces.recorder import RunRecorder

_SECONDS = 1.5
_PASSED_SECONDS = 0.3
"""How long a run that passed waits for the bodies that are still being read."""
_NO_PAGE = ("surface_lost", "interrupted", "internal_error")


class PageEvidence:
    def __init__(self, state: RunState, recorder: RunRecorder, clock: Clock) -> None:
        self.log: list[PageLogEntry] = []
        self._state = state
        self._recorder = recorder
        self._clock = clock

    async def collect(self, web: WebSurface, stack: AsyncExitStack) -> None:
        """Until `stack` closes. A run that has not passed by then gets its causes."""
        if self._recorder.snapshots:
            await stack.enter_async_context(web.snapshots(self._recorder.snapshots))
        if page_log := web.page_log:
            page_log.record(self._store)
        stack.push_async_callback(self._conclude, web, page_log)

    def _store(self, entry: PageLogEntry) -> None:
        self.log.append(entry)
        self._recorder.page_log(entry)

    async def _conclude(self, web: WebSurface, page_log: PageLog | None) -> None:
        state, steps = self._state, self._state.record.steps
        may_ask = not state.passed and state.decision.reason_code not in _NO_PAGE
        texts = await page_log.error_texts(self._deadline()) if page_log and may_ask else []
        offers = None
        if may_ask and state.decision.reason_code == "not_found":
            with suppress(SurfaceError):
                listed = await web.list_elements(self._deadline())
                offers = describe_offers(listed, state.scenario.secrets, state.decision.failed_step)
        if page_log:
            seconds = _SECONDS if may_ask else _PASSED_SECONDS
            await page_log.flush(self._deadline(seconds), failed=not state.passed)
        if not state.passed:
            state.causes = (*find_causes(self.log, steps, texts), *filter(None, [offers]))

    def _deadline(self, seconds: float = _SECONDS) -> Deadline:
        return Deadline.after(self._clock, seconds)
