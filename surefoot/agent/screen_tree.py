"""Reading the screen as a tree, once the app has drawn it."""

from collections.abc import Sequence

from surefoot.agent.references import References
from surefoot.agent.snapshot import Look, look_once_loaded
from surefoot.agent.step_log import StepContext
from surefoot.core.observation import ListedElement, Observation, Query
from surefoot.core.snapshot import Snapshot, SnapshotItem
from surefoot.core.targets import Purpose, Target
from surefoot.policies.selectors import use_of

_LOAD_SECONDS = 5.0
_POLL_SECONDS = 0.05
_SLOWEST_POLL = 0.3


async def take_snapshot(
    context: StepContext, references: References, look: Look, *, settle: bool
) -> Snapshot:
    """To `settle`, it is read until no element has come or gone for a while."""
    clock, before = context.clock, references.listed
    handles, started, changed_at = _handles(before), clock.now(), None
    while True:
        began, deadline = clock.now(), context.deadline(_LOAD_SECONDS)
        seen = await look_once_loaded(context.surface, look, Query(reuse=True), deadline)
        listed = await references.read()
        if _handles(listed) != handles or not (listed or changed_at):
            handles, changed_at = _handles(listed), clock.now()
        rest, most = _patience(before, listed)
        has_rested = changed_at is None or began - changed_at >= rest
        if (
            not settle
            or clock.now() - started >= most
            or (has_rested and not _is_busy(seen, listed))
        ):
            break
        await clock.sleep(min(max(rest, _POLL_SECONDS), _SLOWEST_POLL))
    items = (
        SnapshotItem(
            it.element,
            Target.named(ref),
            ref,
            it.depth or 0,
            it.states,
            it.options,
            it.in_view,
            it.has_code,
        )
        for it, ref in zip(listed, references.number(listed), strict=True)
    )
    return Snapshot(seen.url, seen.title, tuple(items))


def _handles(listed: Sequence[ListedElement]) -> list[str]:
    return [it.element.handle for it in listed]


def _patience(
    before: Sequence[ListedElement], listed: Sequence[ListedElement]
) -> tuple[float, float]:
    """How long this screen must rest to count as drawn, and the longest that is waited for that."""
    if not set(_handles(before)).isdisjoint(_handles(listed)):
        return _POLL_SECONDS, 2.0
    if any(use_of(it.element) is not Purpose.SEE for it in listed):
        return 0.3, 20.0 if not before else 10.0
    # A new page with nothing to act on is often a splash screen, above all the first.
    return (2.0 if before and listed else 5.0 if listed or before else 15.0), 20.0


def _is_busy(seen: Observation, listed: Sequence[ListedElement]) -> bool:
    is_waiting = any(write.open and write.traced for write in seen.effects.writes)
    return is_waiting or any("busy" in it.states for it in listed)
