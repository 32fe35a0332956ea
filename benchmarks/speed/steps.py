"""Surefoot, idiomatic Playwright and blind replay, in turn on the same pages.

python -m benchmarks.speed.steps
"""

import argparse
import asyncio
import tempfile
from collections import defaultdict
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

from playwright.async_api import expect

from benchmarks.speed import timing
from benchmarks.speed.site import NAME, Task, serve
from surefoot.scenarios.loader import load
from surefoot.tools.browser.cdp.launcher import Chromium

ROUNDS = {Task(1): 15, Task(10): 7, Task(1, 1_000): 7, Task(1, 10_000): 7, Task(1, 100_000): 2}
SPANS = {
    "steps": "Steps and state check, from the page's load event",
    "load": "With the first page load, as `durationMs` counts",
    "whole": "Whole run, with a new context and the trace's files",
    "processor": "Processor time of the whole run",
}


async def idiomatic(task, page):
    role = partial(page.get_by_role, exact=True)
    for n in task.numbers:
        await role("button", name=f"Open {n}").click()
        await expect(role("heading", name=f"Section {n}")).to_be_visible()
        option, name = role("checkbox", name=f"Option {n}"), role("textbox", name=f"Name {n}")
        await option.check()
        await expect(option).to_be_checked()
        await name.fill(NAME)
        await expect(name).to_have_value(NAME)
        await role("button", name=f"Save {n}").click()
        await expect(page.get_by_role("status")).to_have_text(f"Saved section {n}")


async def replay(recorded, page):
    for step in recorded.steps:
        point = step.history[-1].point
        await page.mouse.click(point.x, point.y)
        if step.action.startswith("type"):
            await page.keyboard.insert_text(NAME)


async def empty_calls(recorded, page):
    """Surefoot's first look and its calls for each step (guard, input, check), with no work."""
    session = await page.context.new_cdp_session(page)

    async def call(expression="0"):
        await session.send("Runtime.evaluate", {"expression": expression})

    await call()
    for step in recorded.steps:
        point = step.history[-1].point
        if step.action.startswith("type"):
            await call(f"document.elementFromPoint({point.x}, {point.y}).focus()")
            await page.keyboard.insert_text(NAME)
        else:
            await call()
            await page.mouse.click(point.x, point.y)
        await call()


async def measure(task, rounds, site, chromium, folder):
    """Seconds by span and bot, one for each round."""
    _, recorded = await timing.by_surefoot(load(task.scenario(site.origin)), chromium, folder)
    scripts = {
        "playwright": partial(idiomatic, task),
        "replay": partial(replay, recorded),
        "empty": partial(empty_calls, recorded),
    }
    seconds, random = defaultdict(list), Random(0)
    for _ in range(rounds):
        for bot in random.sample(["surefoot", "untraced", *scripts], 5):
            scenario = load(task.scenario(site.origin))
            if bot in scripts:
                timed = await timing.by_script(scenario, chromium, scripts[bot])
            else:
                trace = folder if bot == "surefoot" else None
                timed, _ = await timing.by_surefoot(scenario, chromium, trace)
            seconds["steps", bot].append(timed.verified_at - site.loaded_at(scenario.url))
            seconds["load", bot].append(timed.with_load)
            seconds["whole", bot].append(timed.whole)
            seconds["processor", bot].append(timed.processor)
    return seconds


def print_tables(measured):
    columns = ("Surefoot, ms", "Playwright, ms", "Ratio", "No trace", "Empty calls", "Replay")
    for span, title in SPANS.items():
        rows = []
        for task, seconds in measured.items():
            peer = seconds[span, "playwright"]
            bots = [seconds[span, bot] for bot in ("surefoot", "untraced", "empty", "replay")]
            times = map(timing.milliseconds, (bots[0], peer))
            rows.append((task, *times, *(timing.ratio(bot, peer) for bot in bots)))
        timing.print_table((title, *columns), rows)
    crowded = [
        (t.elements, median(s["steps", "surefoot"])) for t, s in measured.items() if t.elements
    ]
    for (few, quick), (many, slow) in pairwise(crowded):
        print(f"From {few:,} to {many:,} elements, a step costs {slow / quick:.1f} times as much.")
    timing.print_machine()


async def main(most_rounds, most_elements):
    expect.set_options(timeout=timing.PATIENCE * 1000)
    measured = {}
    with serve() as site, tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        async with Chromium() as chromium:
            for task, rounds in ROUNDS.items():
                if task.elements <= most_elements:
                    rounds = min(rounds, most_rounds)
                    measured[task] = await measure(task, rounds, site, chromium, folder)
    print_tables(measured)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=max(ROUNDS.values()), help="at most")
    parser.add_argument("--elements", type=int, default=10_000, help="at most")
    options = parser.parse_args()
    asyncio.run(main(options.rounds, options.elements))
