"""Closing what lies over a target, with inputs that no step asked for."""

from surefoot.agent.step_log import StepError, StepLog
from surefoot.core.clock import Deadline
from surefoot.core.inputs import Barrier, Delivery
from surefoot.core.observation import Overlay
from surefoot.core.results import Catch
from surefoot.core.text import excerpt
from surefoot.policies import popups
from surefoot.policies.consensus import Consensus

_BEFORE_BLIND_TRY = 0.25
"""How long an overlay may stay before a way is tried that no control of its own offers."""
_BEFORE_SECOND_TRY = 0.75


class OverlayCloser:
    """Serves one search for one target."""

    def __init__(self, log: StepLog, target: str) -> None:
        self.sent_input = False
        """The surface then counts effects from that input."""
        self._context = context = log.context
        self._log = log
        self._target = target
        self._consensus = Consensus(noisy=context.surface.capabilities.noisy)
        self._covered_since: dict[str, float] = {}
        self._tried: set[tuple[str, str, Barrier | None]] = set()
        self._tried_at = 0.0

    async def try_to_close(self, overlay: Overlay, deadline: Deadline) -> float | None:
        """If an input was sent, the seconds that this overlay has cost."""
        context, now = self._context, self._context.clock.now()
        since = self._covered_since.setdefault(overlay.handle, now)
        if max(len(self._covered_since) - 1, len(self._tried)) >= popups.MOST_OVERLAYS:
            return None
        has_barrier = context.surface.capabilities.all_effects
        for closer in popups.closers(overlay, context.popups, has_barrier=has_barrier):
            # By its text too, since the pages of a tour share one overlay and one button.
            what = (
                f"{closer.how} {overlay.text}" if closer.control in overlay.controls else closer.how
            )
            way = (overlay.handle, what, closer.input.barrier)
            if way in self._tried:
                continue
            if not self._is_due(closer, overlay, now - since):
                return None
            await context.take_picture()
            caught_at, self.sent_input = context.clock.now(), True
            sent = await context.surface.send(closer.input, deadline)
            if sent.delivery is Delivery.STOPPED:
                return None  # The overlay is still sliding in. Nothing got the click.
            self._tried.add(way)
            self._tried_at = context.clock.now()
            self._log.catches.append(
                Catch(
                    kind="popup",
                    intended=self._target,
                    found=_describe(overlay),
                    outcome=closer.how,
                    caught_at=caught_at,
                    point=closer.control.point if closer.control else None,
                    box=overlay.box,
                )
            )
            return self._tried_at - since
        return None

    def _is_due(self, closer: popups.Closer, overlay: Overlay, covered_for: float) -> bool:
        has_stayed = self._context.clock.now() - self._tried_at > _BEFORE_SECOND_TRY
        if closer.input.barrier is Barrier.LENIENT:
            return has_stayed and bool(self._context.held_back)
        if (control := closer.control) and control in overlay.controls:
            # Its neighbour is often the button that commits.
            return self._consensus.on_place((overlay.handle, control.element.name), control)
        is_first = all(handle != overlay.handle for handle, *_ in self._tried)
        agreed = self._consensus.on(overlay.handle, "no way out")
        if not is_first:  # A list may ignore Escape, or take it only to empty its search field.
            return agreed and has_stayed and overlay.kind == "menu"
        return agreed and covered_for > _BEFORE_BLIND_TRY

    def explain(self, overlay: Overlay) -> StepError:
        why = popups.must_stay(overlay) or "no control that commits to nothing closed it"
        if self._tried and (held := self._context.held_back):
            why = f"closing it needs {held[-1]}, which no step asked for"
        return StepError(
            "covered",
            f"{self._target} is covered by {_describe(overlay)}, which was left there since {why}",
            "Deal with it in a step of its own, or name its button under `popups`.",
        )


def _describe(overlay: Overlay) -> str:
    article = "an" if overlay.kind == "alert" else "a"
    if overlay.text:
        return f'{article} {overlay.kind} that says "{excerpt(overlay.text, 200)}"'
    return f"a blank {overlay.kind}" + (f" ({overlay.label})" if overlay.label else "")
