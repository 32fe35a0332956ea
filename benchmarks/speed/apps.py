"""Surefoot and idiomatic Playwright, in turn on four unmodified apps.

python -m benchmarks.speed.apps [--rounds 3] [django jupyterlab tiddlywiki wagtail]

Each run gets a newly started app, which is not timed.
"""

import argparse
import asyncio
import os
import secrets
import socket
import tempfile
from functools import partial
from operator import truediv
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple
from unittest.mock import patch

from playwright.async_api import expect

from benchmarks.speed import timing
from benchmarks.speed.app_scripts import SCRIPTS
from surefoot.scenarios.loader import load
from surefoot.tools.app_server import serving
from surefoot.tools.browser.cdp.launcher import Chromium

SCENARIOS = Path(__file__).parents[2] / "scenarios"


class Bot(NamedTuple):
    tool: str
    traced: bool


BOTS = [
    Bot("Surefoot", traced=True),
    Bot("Playwright", traced=False),
    Bot("Surefoot", traced=False),
    Bot("Playwright", traced=True),
]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


async def run_once(file, bot, chromium):
    with tempfile.TemporaryDirectory() as folder:
        password, trace = secrets.token_urlsafe(), Path(folder, "trace") if bot.traced else None
        given = {"PORT": str(free_port()), "DATA": f"{folder}/data", "PASSWORD": password}
        scenario = load(SCENARIOS / file, given)
        with patch.dict(os.environ, PASSWORD=password):
            async with serving([scenario]):
                if bot.tool == "Surefoot":
                    return (await timing.by_surefoot(scenario, chromium, trace))[0]
                script = partial(SCRIPTS[file], password)
                return await timing.by_script(scenario, chromium, script, trace)


async def main(files, rounds):
    expect.set_options(timeout=timing.PATIENCE * 1000)
    rows, random = [], Random(0)
    async with Chromium() as chromium:
        await (await (await chromium.browser()).new_page()).close()  # The first page is slow.
        for file in files:
            runs = {bot: [] for bot in BOTS}
            for _ in range(rounds):
                for bot in random.sample(BOTS, len(BOTS)):
                    runs[bot].append(await run_once(file, bot, chromium))
            ours, plain, ours_untraced, traced = ([t.with_load for t in runs[bot]] for bot in BOTS)
            computed = [[t.processor for t in runs[bot]] for bot in BOTS[:2]]
            all_cores = [t.whole * os.cpu_count() for t in runs[BOTS[1]]]
            pairs = (ours, plain), (ours_untraced, plain), (ours, traced), computed
            load_share = f"{median(map(truediv, computed[1], all_cores)):.0%}"
            times = map(timing.milliseconds, (ours, plain))
            rows.append((f"`{file}`", *times, *(timing.ratio(*pair) for pair in pairs), load_share))
    columns = ("Surefoot, ms", "Playwright, ms", "Ratio", "Neither traces", "Both trace")
    columns += ("Processor time", "Playwright's load")
    timing.print_table(("Scenario", *columns), rows)
    timing.print_machine()


if __name__ == "__main__":
    by_app = {file.partition("/")[0]: file for file in SCRIPTS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=list(by_app))
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.apps) - set(by_app):
        parser.error(f"there is no app {unknown.pop()}")
    asyncio.run(main([by_app[app] for app in options.apps], options.rounds))
