"""What every `Surface` promises, as a check that a test can run against one."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, suppress

from surefoot.core.clock import Clock, Deadline, SystemClock
from surefoot.core.errors import SurfaceError
from surefoot.core.inputs import Delivery, Input, PointerClick
from surefoot.core.observation import ClickPoint, Observation, Query
from surefoot.core.protocols import Surface
from surefoot.core.targets import ElementQuery, Purpose, Target

_PATIENT_SECONDS = 30.0
_SETTLE_SECONDS = 0.5
_LATEST_END_SECONDS = 15.0
"""Past its deadline. It is generous, since it only tells a call that ends from one that hangs."""
_ABSENT = ElementQuery(Target.named("No such element"), Purpose.SEE)


async def check_surface(
    surface: Surface,
    *,
    button: str,
    clicks: Callable[[], int],
    frozen: Callable[[], AbstractContextManager[object]] | None = None,
    clock: Clock | None = None,
) -> None:
    """Raises AssertionError with the first promise that the surface breaks.

    The screen shows one button of this name, and `clicks` gives the app's own count of clicks on
    it. Inside `with frozen():` the app does not answer. A simulation passes its own `clock`.
    """
    clock = clock or SystemClock()
    act_on, at_first = ElementQuery(Target.named(button), Purpose.CLICK), clicks()
    query = Query(act_on, (act_on, _ABSENT))

    def within(seconds: float) -> Deadline:
        return Deadline.after(clock, seconds)

    async def clicks_once_settled(at_least: int) -> int:
        patience = within(_PATIENT_SECONDS)
        while clicks() - at_first < at_least and not patience.expired:
            await clock.sleep(0.02)
        await surface.look(query, within(_PATIENT_SECONDS))
        await clock.sleep(_SETTLE_SECONDS)
        return clicks() - at_first

    loading = within(_PATIENT_SECONDS)
    while not loading.expired and _is_not_ready(seen := await surface.look(query, loading)):
        await clock.sleep(0.05)
    _require(set(query.queries) <= set(seen.found), "`look` answers for each of `query.probes`")
    _require(not seen.found[_ABSENT].count, "`look` finds nothing for a name that does not show")
    if not (seen.actionability and seen.actionability.matches.only and seen.actionability.point):
        raise AssertionError(f'`look` gave no one match and point for the button "{button}".')
    click = Input(
        PointerClick(ClickPoint(seen.actionability.matches.only, seen.actionability.point))
    )
    late = await surface.look(query, within(0))
    _require(late.found[act_on].count == 1, "`look` makes one try, even at its deadline")
    listed = await surface.list_elements(within(_PATIENT_SECONDS))
    _require(any(e.element.name == button for e in listed), "`list_elements` lists the button")
    _require(await clicks_once_settled(0) == 0, "reading the screen sends no input")

    sent = await surface.send(click, within(_PATIENT_SECONDS))
    _require(sent.delivery in (Delivery.REACHED, Delivery.UNKNOWN), "`send` tells of no miss")
    _require(await clicks_once_settled(1) == 1, "`send` clicks once")
    if frozen is None:
        return

    with frozen():
        await _ends("send", surface.send(click, within(0.1)))
        await _ends("look", surface.look(query, within(0.1)))
    _require(await clicks_once_settled(1) <= 2, "`send` clicks at most once on a hung screen")


def _is_not_ready(seen: Observation) -> bool:
    return seen.loading or bool(seen.actionability and not seen.actionability.point)


async def _ends(name: str, call: Awaitable[object]) -> None:
    try:
        with suppress(SurfaceError):
            await asyncio.wait_for(call, _LATEST_END_SECONDS)
    except TimeoutError:
        _require(False, f"`{name}` returns or raises SurfaceError on a hung screen")


def _require(holds: bool, promise: str) -> None:
    if not holds:
        raise AssertionError(f"The surface breaks the promise that {promise}.")
