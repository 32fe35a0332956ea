"""The observer's real miss and misplacement rates on the pages of `surefoot lab`.

    python benchmarks/pixels/lab_rates.py

The simulation assumes that a label is missed 6% of the time and misplaced 4% of the time.
"""

import asyncio
from collections import Counter

from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.observation import Query
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.lab import trials
from surefoot.lab.server import serve
from surefoot.tools.browser.cdp.launcher import Chromium
from surefoot.tools.pixels.browser_screen import BrowserScreen
from surefoot.tools.pixels.ocr import shared_ocr
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.surface import PixelSurface


def labels_of(trial):
    """Each control of the settings screen that no popup lies over, with its true place."""
    placed = [
        (trials.HEADING, Purpose.SEE, trials.HEADER_LEFT),
        (trials.TOGGLE, Purpose.TOGGLE, trial.toggle),
        (trials.FIELD, Purpose.TYPE, trial.field),
        (trials.SAVE, Purpose.CLICK, trial.save),
    ]
    if trial.popup:
        popup = Rect.of(trial.popup)
        placed = [label for label in placed if not popup.overlaps(Rect.of(label[2]).grown(26))]
    return placed + [(name, Purpose.CLICK, box) for name, box in trial.popup_buttons.items()]


async def main():
    counts, clock = Counter(), SystemClock()
    size = {"width": trials.VIEWPORT.width, "height": trials.VIEWPORT.height}
    with serve() as site:
        async with Chromium() as chromium:
            page = await (await chromium.browser()).new_page(viewport=size)
            surface = PixelSurface(BrowserScreen(chromium.wrap(page)), shared_ocr(), clock)
            for trial in map(trials.make_trial, range(trials.TABLE_RUNS)):
                await page.goto(site.add(trial))
                await page.get_by_role("button", name=trials.SETTINGS).click()
                truths = {
                    ElementQuery(Target.named(name), use): at for name, use, at in labels_of(trial)
                }
                shared_ocr().forget()
                seen = await surface.look(Query(queries=tuple(truths)), Deadline.after(clock, 5))
                for wanted, box in truths.items():
                    element = seen.found[wanted].only
                    counts["labels"] += 1
                    counts["missed"] += element is None
                    counts["misplaced"] += bool(element and not box.contains(element.box.center))
    for kind, assumed in (("missed", "6%"), ("misplaced", "4%")):
        share = counts[kind] / counts["labels"]
        print(f"{kind}: {counts[kind]} of {counts['labels']} ({share:.1%}); assumed {assumed}")


if __name__ == "__main__":
    asyncio.run(main())
