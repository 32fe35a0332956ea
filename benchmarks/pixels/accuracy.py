"""How often the pixels observer misses, misplaces or misreads a control. The DOM is the truth.

python benchmarks/pixels/accuracy.py [--first SEED] [--pages N] [--show]
"""

import argparse
import asyncio
from collections import Counter, defaultdict

from pages import sample

from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.geometry import Box
from surefoot.core.observation import Query
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.browser.cdp.launcher import Chromium
from surefoot.tools.pixels.browser_screen import BrowserScreen
from surefoot.tools.pixels.ocr import shared_ocr
from surefoot.tools.pixels.surface import PixelSurface

COLUMNS = ("controls", "missed", "misplaced", "states", "wrong state", "unread state")
COLUMNS += ("values", "wrong value", "unread value")


async def grade(page, surface):
    """Yields the name of each control with each column that it counts in."""
    clock = SystemClock()
    for control in await page.locator("[data-use]").all():
        name, use = [await control.get_attribute(f"data-{key}") for key in ("name", "use")]
        wanted = ElementQuery(Target.named(name), Purpose(use))
        actionability = (await surface.look(Query(wanted), Deadline.after(clock, 0))).actionability
        yield name, "controls"
        if actionability.point is None:
            yield name, "missed"
            continue
        if not Box(**await control.bounding_box()).contains(actionability.point):
            yield name, "misplaced"
        if use == "click":
            continue
        element = actionability.matches.only
        kind, read = ("state", element.checked) if use == "toggle" else ("value", element.value)
        truth = await (control.is_checked() if use == "toggle" else control.input_value())
        yield name, f"{kind}s"
        if read != truth:
            yield (
                f"{name}: {read!r} for {truth!r}",
                f"{'unread' if read is None else 'wrong'} {kind}",
            )


async def main(arguments):
    counts = defaultdict(Counter)
    async with Chromium() as chromium:
        browser = await chromium.browser()
        size = {"width": 1100, "height": 560}
        tabs = {s: await browser.new_page(viewport=size, device_scale_factor=s) for s in (1, 2)}
        screens = {scale: BrowserScreen(chromium.wrap(tab)) for scale, tab in tabs.items()}
        for seed in range(arguments.first, arguments.first + arguments.pages):
            page = sample(seed)
            await tabs[page.scale].set_content(page.html)
            surface = PixelSurface(screens[page.scale], shared_ocr(), SystemClock())
            async for name, column in grade(tabs[page.scale], surface):
                for group in (page.design, page.theme, f"scale {page.scale}", "all"):
                    counts[group][column] += 1
                if arguments.show and not column.endswith("s"):
                    print(seed, page.design, page.theme, page.scale, column, name)
    print("| Pages |", " | ".join(COLUMNS), "|")
    for group in sorted(counts, key=lambda group: group == "all"):
        print(f"| {group} |", " | ".join(str(counts[group][column]) for column in COLUMNS), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--first", type=int, default=1000)
    parser.add_argument("--pages", type=int, default=48)
    parser.add_argument("--show", action="store_true", help="list each fault")
    asyncio.run(main(parser.parse_args()))
