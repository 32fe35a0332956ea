"""What a look after a small change costs, against reading the whole frame.

    python benchmarks/pixels/look_cost.py

Each round changes one line of a 1280x800 settings page to words that were never shown, and times
three readings of it in turn. A look includes the screenshot; rapidocr is handed the picture.
"""

import asyncio
import statistics
import time

from pages import sample
from rapidocr import RapidOCR

from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.observation import Query
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.browser.cdp.launcher import Chromium
from surefoot.tools.pixels.browser_screen import BrowserScreen
from surefoot.tools.pixels.ocr import THREADS, shared_ocr
from surefoot.tools.pixels.surface import PixelSurface

ROUNDS = 15
SMALL, COLD, PEER = (
    "look after a small change",
    "first look, nothing known",
    "rapidocr, whole frame",
)


async def timed(work):
    wall, cpu = time.perf_counter(), time.process_time()
    await work
    return time.perf_counter() - wall, time.process_time() - cpu


async def main():
    clock, ocr = SystemClock(), shared_ocr()
    peer = RapidOCR(
        params={
            "EngineConfig.onnxruntime.intra_op_num_threads": THREADS,
            "Global.use_cls": False,
            "Global.log_level": "error",
        }
    )

    async def look(surface, words):
        wanted = ElementQuery(Target.named(words), Purpose.SEE)
        seen = await surface.look(Query(queries=(wanted,)), Deadline.after(clock, 60))
        assert seen.found[wanted].count == 1, f"{words} was not read"

    times = {SMALL: [], COLD: [], PEER: []}
    async with Chromium() as chromium:
        page = await (await chromium.browser()).new_page(viewport={"width": 1280, "height": 800})
        screen = BrowserScreen(chromium.wrap(page))
        for seed in range(ROUNDS):
            await page.set_content(sample(seed).html + '<p id="status" style="clear: both">Ready')
            surface = PixelSurface(screen, ocr, clock)
            ocr.forget()
            times[COLD].append(await timed(look(surface, "Ready")))
            words = f"Saved {seed + 2} rows"
            await page.locator("#status").evaluate("(p, words) => p.textContent = words", words)
            times[SMALL].append(await timed(look(surface, words)))
            image = (await screen.capture()).image
            times[PEER].append(await timed(asyncio.to_thread(peer, image)))
    print("| Reading | Wall ms | CPU ms | The small change's share, wall | CPU |")
    for name, rounds in times.items():
        medians = [f"{statistics.median(r[at] for r in rounds) * 1000:.0f}" for at in (0, 1)]
        pairs = list(zip(times[SMALL], rounds, strict=True))
        shares = [f"{statistics.median(s[at] / r[at] for s, r in pairs):.2f}x" for at in (0, 1)]
        print("|", " | ".join((name, *medians, *shares)), "|")


if __name__ == "__main__":
    asyncio.run(main())
