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
"""How long a cover may stay before a way is tried that no control of its own offers."""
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

    async def try_to_close(self, cover: Overlay, deadline: Deadline) -> float | None:
        """If an input was sent, the seconds that this cover has cost."""
        context, now = self._context, self._context.clock.now()
        since = self._covered_since.setdefault(cover.handle, now)
        if max(len(self._covered_since) - 1, len(self._tried)) >= popups.MOST_COVERS:
            return None
        has_barrier = context.surface.capabilities.all_effects
        for closer in popups.closers(cover, context.popups, has_barrier=has_barrier):
            # By its text too, since the pages of a tour share one cover and one button.
            what = f"{closer.how} {cover.text}" if closer.control in cover.controls else closer.how
            way = (cover.handle, what, closer.input.barrier)
            if way in self._tried:
                continue
            if not self._is_due(closer, cover, now - since):
                return None
            await context.take_picture()
            caught_at, self.sent_input = context.clock.now(), True
            sent = await context.surface.send(closer.input, deadline)
            if sent.delivery is Delivery.STOPPED:
                return None  # The cover is still sliding in. Nothing got the click.
            self._tried.add(way)
            self._tried_at = context.clock.now()
            self._log.catches.append(
                Catch(
                    kind="popup",
                    intended=self._target,
                    found=_describe(cover),
                    outcome=closer.how,
                    caught_at=caught_at,
                    point=closer.control.point if closer.control else None,
                    box=cover.box,
                )
            )
            return self._tried_at - since
        return None

    def _is_due(self, closer: popups.Closer, cover: Overlay, covered_for: float) -> bool:
        if closer.input.barrier is Barrier.LENIENT:
            has_stayed = self._context.clock.now() - self._tried_at > _BEFORE_SECOND_TRY
            return has_stayed and bool(self._context.held_back)
        if (control := closer.control) and control in cover.controls:
            # Its neighbour is often the button that commits.
            return self._consensus.on_place((cover.handle, control.element.name), control)
        is_first = all(handle != cover.handle for handle, *_ in self._tried)
        agreed = self._consensus.on(cover.handle, "no way out")
        return agreed and is_first and covered_for > _BEFORE_BLIND_TRY

    def explain(self, cover: Overlay) -> StepError:
        why = popups.must_stay(cover) or "no control that commits to nothing closed it"
        if self._tried and (held := self._context.held_back):
            why = f"closing it needs {held[-1]}, which no step asked for"
        return StepError(
            "covered",
            f"{self._target} is covered by {_describe(cover)}, which was left there since {why}",
            "Deal with it in a step of its own, or name its button under `popups`.",
        )


def _describe(cover: Overlay) -> str:
    article = "an" if cover.kind == "alert" else "a"
    if cover.text:
        return f'{article} {cover.kind} that says "{excerpt(cover.text, 200)}"'
    return f"a blank {cover.kind}" + (f" ({cover.label})" if cover.label else "")
