"""Recording a run's writes, and sabotaging one of them in a later run."""

from collections import defaultdict
from collections.abc import Sequence

from surefoot.core.inputs import EnterText, Input
from surefoot.core.interception import Fulfill, Handling, PageRequest, PassOn
from surefoot.core.mutants import Sabotage
from surefoot.core.urls import is_ignored
from surefoot.policies.sabotage import SeenWrite, kind_of, repeats, reply_if_lost, reply_if_refused
from surefoot.runner.listener import RunListener


class _WriteCounter(RunListener):
    def __init__(self, ignored: Sequence[str]) -> None:
        self._ignored = ignored
        self._step: int | None = None
        self._by_kind: defaultdict[object, list[SeenWrite]] = defaultdict(list)

    def on_input(self, event: Input, step: int) -> None:
        self._step = step

    def _as_write(self, request: PageRequest) -> SeenWrite | None:
        only_reads = request.method in ("GET", "HEAD") or request.preflight_for
        if only_reads or request.for_check or is_ignored(request.url, self._ignored):
            return None
        alike = self._by_kind[self._step is None, kind_of(request)]
        if not (alike and repeats(request, self._step, alike[-1])):
            alike.append(SeenWrite(request, self._step, len(alike)))
        return alike[-1]


class WriteRecorder(_WriteCounter):
    def __init__(self, ignored: Sequence[str]) -> None:
        super().__init__(ignored)
        self.writes: list[SeenWrite] = []
        self.authorizations: list[str] = []
        self.password_steps: set[int] = set()
        self._passwords = 0
        """Typed since the last write."""
        self._step_after_password: int | None = None

    def on_input(self, event: Input, step: int) -> None:
        super().on_input(event, step)
        if isinstance(event.gesture, EnterText) and event.gesture.on.element.widget == "password":
            self._passwords += step not in self.password_steps
            self.password_steps.add(step)

    async def on_request(self, request: PageRequest) -> Handling:
        if (header := request.headers.get("authorization")) and header not in self.authorizations:
            self.authorizations.append(header)
        if (write := self._as_write(request)) is None or write.request is not request:
            return PassOn()
        if self._passwords:
            self._step_after_password = write.step if self._passwords == 1 else None
            self._passwords = 0
        write.follows_password = bool(write.step) and write.step == self._step_after_password
        self.writes.append(write)

        def on_reply(reply: Fulfill) -> None:
            write.reply = reply

        return PassOn(on_reply=on_reply)


class WriteSaboteur(_WriteCounter):
    def __init__(
        self, ignored: Sequence[str], write: SeenWrite, fault: Sabotage, run_ids: tuple[str, str]
    ) -> None:
        """`run_ids` are those of the recorded run and of this one."""
        super().__init__(ignored)
        self.was_reached = False
        self._write = write
        self._fault = fault
        self._run_ids = run_ids

    async def on_request(self, request: PageRequest) -> Handling:
        seen, wanted = self._as_write(request), self._write
        if not (
            seen and seen.step and (seen.kind, seen.occurrence) == (wanted.kind, wanted.occurrence)
        ):
            return PassOn()
        self.was_reached = True
        if self._fault == "lost":
            return reply_if_lost(wanted, request, self._run_ids)
        return reply_if_refused(request) if self._fault == "refused" else PassOn(twice=True)
