"""Waiting for a page to end what it has begun, where no expected change says when that is."""

from surefoot.agent.step_log import StepContext
from surefoot.core.clock import Deadline
from surefoot.core.observation import Observation, Query

NEVER_STILL_SECONDS = 2.0
"""A page that only keeps ticking counts as at rest after this long."""
_POLL_SECONDS = 0.02
_STILL_SECONDS = 0.03


async def look_and_tell_if_busy(
    context: StepContext, query: Query, still_for: float | None, deadline: Deadline
) -> tuple[Observation, bool]:
    """The page is asked first, since an answer that comes during a look is not in what it saw."""
    is_busy = context.web is not None and await context.web.is_busy(deadline, still_for)
    seen = await context.look(query, deadline)
    return seen, is_busy or seen.loading or seen.settling or seen.starting


async def look_at_rest(context: StepContext, within: float) -> Observation:
    """A page that never comes to rest is taken as it is."""
    deadline = context.deadline(max(within, NEVER_STILL_SECONDS))
    ticking = context.deadline(NEVER_STILL_SECONDS / 2)
    while True:
        await context.clock.sleep(_POLL_SECONDS)
        still_for = None if ticking.expired else _STILL_SECONDS
        seen, is_busy = await look_and_tell_if_busy(context, Query(), still_for, deadline)
        if deadline.expired or not is_busy:
            return seen
