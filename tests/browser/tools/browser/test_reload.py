import pytest

from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.observation import Observation, Query
from surefoot.scenarios.loader import load
from surefoot.tools.open import open_surface


class JumpingClock(SystemClock):
    ahead = 0.0

    def now(self):
        return super().now() + self.ahead


@pytest.mark.asyncio(loop_scope="module")
async def test_the_time_that_a_new_tab_takes_is_not_held_against_the_server(site, chromium):
    url, clock = site.page("<title>Home</title>") + "?delay=0.3", JumpingClock()
    scenario = load({"url": url, "steps": [], "verify": [site.stored(a=1)]})
    async with open_surface(scenario, chromium, clock) as surface:
        surface.page.context.on("page", lambda _: setattr(clock, "ahead", 60))

        seen = await surface.reload(url, Query(), Deadline.after(clock, 30))

    assert isinstance(seen, Observation), seen
    assert seen.title == "Home"
