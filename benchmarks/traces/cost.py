"""The time that a trace adds to a run, its size, and how soon a long one opens.

python -m benchmarks.traces.cost [--rounds 15] [--elements 0] [--long 1000]
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path
from random import Random

from benchmarks.speed import timing
from benchmarks.speed.site import Task, serve
from surefoot.scenarios.loader import load
from surefoot.tools.browser.cdp.launcher import Chromium


async def added_time(task, rounds, site, chromium, folder):
    timings, random = {folder: [], None: []}, Random(0)
    for _ in range(rounds):
        for trace in random.sample(list(timings), 2):
            timed, _ = await timing.by_surefoot(load(task.scenario(site.origin)), chromium, trace)
            timings[trace].append(timed)
    for title, span in (("Until the verdict", "with_load"), ("Until it is stored", "whole")):
        traced, plain = ([getattr(each, span) for each in some] for some in timings.values())
        yield (
            f"{title}: {task}",
            f"{timing.ratio(traced, plain)} of {timing.milliseconds(plain)} ms",
        )
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    yield "Its folder", f"{size / 1000:,.0f} kB"


async def opening_time(task, site, chromium, folder):
    await timing.by_surefoot(load(task.scenario(site.origin)), chromium, folder)
    seconds = []
    for _ in range(5):
        async with await (await chromium.browser()).new_page() as page:
            began = time.perf_counter()
            await page.goto((folder / "index.html").as_uri())
            await page.locator("iframe[data-drawn]").first.wait_for()
            seconds.append(time.perf_counter() - began)
    return f"Opening {task}, until a snapshot shows", f"{timing.milliseconds(seconds)} ms"


async def main(options):
    with serve() as site, tempfile.TemporaryDirectory() as scratch:
        async with Chromium() as chromium:
            given = site, chromium, Path(scratch)
            task = Task(10, options.elements)
            rows = [row async for row in added_time(task, options.rounds, *given)]
            if options.long:
                rows.append(await opening_time(Task(options.long // 4), *given))
    timing.print_table(("Trace", "Measured"), rows)
    timing.print_machine()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--elements", type=int, default=0)
    parser.add_argument("--long", type=int, default=1000, help="steps of the long run, or 0")
    asyncio.run(main(parser.parse_args()))
