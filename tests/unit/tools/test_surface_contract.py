import asyncio
from contextlib import nullcontext

import pytest

from surefoot.core.errors import SurfaceError
from surefoot.testing import FakeApp, Fault, SimulatedSurface, check_surface
from surefoot.tools import surface_contract
from surefoot.types import Capabilities, Deadline, Query


def check(kind=SimulatedSurface, capabilities=None):
    app, clicks = FakeApp(), []
    app.add("Pay", on_use=lambda: clicks.append(1))
    surface = kind(app, capabilities, faults=[None, Fault.TIMED_OUT])
    return check_surface(
        surface, button="Pay", clicks=clicks.__len__, frozen=nullcontext, clock=app.clock
    )


@pytest.mark.parametrize("capabilities", [Capabilities(all_effects=True), Capabilities(noisy=True)])
async def test_the_simulation_keeps_the_contract(capabilities):
    await check(capabilities=capabilities)


async def test_the_simulations_screenshot_shows_nothing_and_cannot_be_compared():
    app = FakeApp()
    surface, deadline = SimulatedSurface(app), Deadline.after(app.clock, 1)
    empty = await surface.screenshot(deadline)
    app.add("A secret", "text")

    assert (await surface.screenshot(deadline)).data == empty.data
    with pytest.raises(SurfaceError):
        await surface.screenshot(deadline, still=True)


class Repeats(SimulatedSurface):
    async def send(self, event, deadline):
        self._input._faults = iter(())
        await super().send(event, deadline)
        return await super().send(event, deadline)


class RepeatsWhenLate(SimulatedSurface):
    async def send(self, event, deadline):
        result = await super().send(event, deadline)
        for _ in range(2 * deadline.expired):
            await super().send(event, deadline)
        return result


class Hangs(SimulatedSurface):
    async def send(self, event, deadline):
        result = await super().send(event, deadline)
        return await asyncio.Event().wait() if deadline.expired else result


class SkipsQuestions(SimulatedSurface):
    async def look(self, query, deadline):
        return await super().look(Query(query.act_on), deadline)


@pytest.mark.parametrize(
    ("kind", "promise"),
    [
        (Repeats, "clicks once"),
        (RepeatsWhenLate, "at most once on a hung screen"),
        (Hangs, "returns or raises SurfaceError"),
        (SkipsQuestions, "answers for each"),
    ],
)
async def test_a_surface_that_breaks_a_promise_is_told_which(kind, promise, monkeypatch):
    monkeypatch.setattr(surface_contract, "_LATEST_END_SECONDS", 0.05)
    with pytest.raises(AssertionError, match=promise):
        await check(kind)
