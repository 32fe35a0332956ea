"""Memory over many scenarios in one process, with one browser and the default trace.

python -m benchmarks.speed.memory [--scenarios 500]
"""

import argparse
import asyncio
import gc
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.speed import timing
from benchmarks.speed.site import Task, serve
from surefoot.scenarios.loader import load
from surefoot.tools.browser.cdp.launcher import Chromium

READINGS = 5


def reading():
    """Memory that is each process's own, so that Chromium's shared pages count for nothing."""
    gc.collect()
    own = psutil.Process()
    driver = chromium = 0
    for child in own.children(recursive=True):
        with suppress(psutil.Error):
            size = child.memory_full_info().uss
            is_driver = child.ppid() == own.pid
            driver, chromium = driver + size * is_driver, chromium + size * (not is_driver)
    megabytes = (f"{size / 1e6:.0f}" for size in (own.memory_full_info().uss, driver, chromium))
    return (*megabytes, f"{len(gc.get_objects()):,}", own.num_fds())


async def main(scenarios):
    rows = []
    with serve() as site, tempfile.TemporaryDirectory() as folder:
        async with Chromium() as chromium:
            for number in range(1, scenarios + 1):
                scenario = load(Task(1).scenario(site.origin))
                await timing.by_surefoot(scenario, chromium, Path(folder))
                site.stored.clear()
                if number % max(1, scenarios // READINGS) == 0:
                    await asyncio.sleep(1.5)  # The last renderer is still on its way out.
                    rows.append((number, *reading()))
                    print(*rows[-1], file=sys.stderr)  # A long run shows how it is going.
    sizes = ("Python, MB", "Playwright's driver, MB", "Chromium, MB")
    timing.print_table(("Scenarios run", *sizes, "Python objects", "Open files"), rows)
    timing.print_machine()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenarios", type=int, default=500)
    asyncio.run(main(parser.parse_args().scenarios))
