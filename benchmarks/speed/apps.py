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
from pathlib import Path
from unittest.mock import patch

from playwright.async_api import expect

from benchmarks.speed import timing
from benchmarks.speed.app_scripts import SCRIPTS
from surefoot.scenarios.loader import load
from surefoot.tools.app_server import serving
from surefoot.tools.browser.launch import Chromium

SCENARIOS = Path(__file__).parents[2] / "scenarios"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


async def run_once(file, bot, chromium):
    with tempfile.TemporaryDirectory() as folder:
        password = secrets.token_urlsafe()
        given = {"PORT": str(free_port()), "DATA": f"{folder}/data", "PASSWORD": password}
        scenario = load(SCENARIOS / file, given)
        with patch.dict(os.environ, PASSWORD=password):
            async with serving([scenario]):
                if bot == "surefoot":
                    return (await timing.by_surefoot(scenario, chromium, Path(folder, "trace")))[0]
                return await timing.by_script(scenario, chromium, partial(SCRIPTS[file], password))


async def main(files, rounds):
    expect.set_options(timeout=timing.PATIENCE * 1000)
    rows = []
    async with Chromium() as chromium:
        await (await (await chromium.browser()).new_page()).close()  # The first page is slow.
        for file in files:
            timed = {"surefoot": [], "playwright": []}
            for number in range(rounds):
                for bot in sorted(timed, reverse=number % 2 == 0):
                    timed[bot].append(await run_once(file, bot, chromium))
            loads = [[run.with_load for run in runs] for runs in timed.values()]
            wholes = [[run.whole for run in runs] for runs in timed.values()]
            times = map(timing.milliseconds, loads)
            rows.append((f"`{file}`", *times, timing.ratio(*loads), timing.ratio(*wholes)))
    timing.print_table(("Scenario", "Surefoot, ms", "Playwright, ms", "Ratio", "Whole run"), rows)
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
