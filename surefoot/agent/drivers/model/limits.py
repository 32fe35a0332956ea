"""What a model may not do, whichever tool it uses."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import TypeAlias

from surefoot.agent.drivers.model.secret_mask import SecretMask
from surefoot.agent.guards import FOCUSED
from surefoot.agent.plan import PlannedInput, click_point
from surefoot.agent.step_log import EVIDENCE_SECONDS, StepContext, StepError
from surefoot.core import actions
from surefoot.core.keys import parse_chord
from surefoot.core.observation import Effects, Element, Observation, Query
from surefoot.core.protocols import NavigationFilter
from surefoot.core.results import StepResult
from surefoot.core.text import excerpt
from surefoot.policies.origins import Origins

_ADD_ORIGIN = "If it belongs to the app, the scenario must list it under `allowed_origins`."
_WORKED_BY_ONE_CLICK = ("button", "link", "switch", "checkbox", "menuitem")


FenceMaker: TypeAlias = Callable[
    [Callable[[str], bool]], AbstractAsyncContextManager[NavigationFilter | None]
]


class Limits:
    """A `Warden`. A desktop has no origins, and no fence."""

    def __init__(
        self,
        context: StepContext,
        origins: Origins,
        fence: NavigationFilter | None,
        secret_mask: SecretMask,
    ) -> None:
        self.origins = origins
        self.typed_into: Element | None = None
        """The field that the last input was to fill."""
        self._context = context
        self._fence = fence
        self._secret_mask = secret_mask

    def require_allowed(self, url: str | None) -> None:
        if url is not None and not self.origins.allows(url):
            raise StepError(
                "foreign_origin", f"{excerpt(url)} is not on an allowed origin", _ADD_ORIGIN
            )

    def blocked(self) -> list[str]:
        urls = dict.fromkeys(self._fence.turned_back() if self._fence else ())
        return [f"{excerpt(url)} was blocked, as it is not on an allowed origin" for url in urls]

    async def before_input(self, move: PlannedInput, seen: Observation) -> None:
        self.require_allowed(seen.url)
        control = click_point(seen)
        aimed = control.element if control else None
        match move.action:
            case actions.Goto(url):
                self.require_allowed(url)
            case actions.Click(count=2 | 3) if aimed and aimed.role in _WORKED_BY_ONE_CLICK:
                raise StepError("second_write", f"that would work {aimed} twice", "Click it once.")
            case actions.Type(_, text) if aimed:
                await self._require_own_frame(aimed, text)
                self.typed_into = aimed
            case actions.Press(keys) if parse_chord(keys).key in ("Enter", "Tab", "Escape"):
                pass
            case actions.Press() | actions.HoldKey() | actions.Keystrokes():
                await self._spare_secret()

    def after_step(self, result: StepResult, effects: Effects) -> None:
        pass

    async def _require_own_frame(self, field: Element, text: str) -> None:
        is_secret = self._secret_mask.name_in(text) is not None
        if is_secret and self._fence and (url := await self._fence.foreign_frame_at(field.box)):
            reason = f"a secret may not be typed into a frame from {excerpt(url)}"
            raise StepError("foreign_origin", reason, _ADD_ORIGIN)

    async def _spare_secret(self) -> None:
        """A part of a secret is not recognised, so editing or copying would give it away."""
        deadline = self._context.deadline(EVIDENCE_SECONDS)
        seen = await self._context.look(Query(probes=(FOCUSED,), reuse=True), deadline)
        if (field := seen.found[FOCUSED].only) and self._secret_mask.is_secret(field):
            advice = "Replace its text with `act` and `type`, or leave it."
            raise StepError(
                "secret_field", f"{field} holds a secret, which cannot be edited", advice
            )
