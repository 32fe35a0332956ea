from pathlib import Path

from surefoot.checks.conditions import judge
from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.conditions import Gone, queries_of
from surefoot.core.observation import Query
from surefoot.core.scenario import Scenario
from surefoot.core.targets import Target
from surefoot.tools.browser.cdp.launcher import Chromium
from surefoot.tools.pixels.ocr import shared_ocr
from surefoot.tools.pixels.web_surface import PixelWebSurface

PAGES = {
    "whole": '<script>fetch("/api/state")</script>',
    "refused": '<script>fetch("/api/orders?status=403")</script>',
    "loading": '<script>fetch("/api/state?delay=600")</script>',
    "long": '<div style="height: 150vh"></div><p>Kettle',
}


async def test_absence_counts_only_on_a_page_that_was_read_whole(site):
    clock, gone = SystemClock(), Gone(Target.named("Kettle"))
    holds = {}
    async with Chromium() as chromium:
        context = await (await chromium.browser()).new_context(
            viewport={"width": 240, "height": 240}
        )
        scenario = Scenario(name="n", steps=(), verify=(), folder=Path())
        surface = PixelWebSurface(
            chromium.wrap(await context.new_page()), shared_ocr(), clock, scenario
        )
        for name, body in PAGES.items():
            seen = await surface.reload(
                site.page(f"<h1>Orders</h1>{body}", f"/{name}"),
                Query(queries=queries_of(gone)),
                Deadline.after(clock, 4 if name == "loading" else 30),
            )
            holds[name] = judge(gone, seen).holds

    assert holds == {"whole": True, "refused": None, "loading": None, "long": None}
