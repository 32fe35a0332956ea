"""How `mutate` and `explore` take part in a run. They have no say in its verdict."""

from collections.abc import Callable

from surefoot.core.clock import Deadline
from surefoot.core.inputs import Input, InputResult
from surefoot.core.interception import Handling, PageRequest, PassOn
from surefoot.core.page_log import NetworkRequest, PageException
from surefoot.core.web_surface import WebSurface
from surefoot.runner.wrapping import WrappedSurface


class RunListener:
    async def on_request(self, request: PageRequest) -> Handling:
        """For each that no mock has answered."""
        return PassOn()

    def on_input(self, event: Input, step: int) -> None:
        """Just before it is sent."""

    def on_logged(self, entry: PageException | NetworkRequest) -> None:
        """As `PageLog.subscribe` tells it."""


class ListeningSurface(WrappedSurface):
    def __init__(self, web: WebSurface, listener: RunListener, step: Callable[[], int]) -> None:
        super().__init__(web)
        self._listener = listener
        self._step = step
        if web.page_log:
            web.page_log.subscribe(listener.on_logged)

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        self._listener.on_input(event, self._step())
        return await super().send(event, deadline)
