"""Running one scenario by Surefoot or by a plain script, timed in the same way."""

import asyncio
import os
import time
from dataclasses import dataclass
from statistics import median
from types import SimpleNamespace

import psutil

from surefoot.core.clock import Deadline, SystemClock
from surefoot.runner.options import Options
from surefoot.runner.run import run_scenario
from surefoot.runner.state_checks import load_libraries
from surefoot.runner.state_reader import ReadRequest, RunStateReader
from surefoot.tools.browser.opening import page_for

PATIENCE = 60
"""Seconds that any wait may take, so that a busy machine fails nobody."""


@dataclass(frozen=True)
class Timing:
    """Seconds since the epoch, but for `whole`."""

    navigated_at: float
    verified_at: float
    whole: float
    """From before the context is opened until it is closed, and any trace is on disk."""
    processor: float
    """What all processes of the machine computed in that time."""

    @property
    def with_load(self):
        return self.verified_at - self.navigated_at


def _processor_seconds():
    times = psutil.cpu_times()
    return times.user + times.system


async def by_surefoot(scenario, chromium, folder):
    """As `surefoot run` does it, with the default trace if there is a folder."""
    began, computed = time.time(), _processor_seconds()
    result = await run_scenario(scenario, chromium, Options(), folder)
    if not result.passed:
        raise SystemExit(f"Surefoot did not pass {scenario.name}: {result.reason}")
    ended = result.started_at + result.duration_ms / 1000
    whole = time.time() - began
    return Timing(result.started_at, ended, whole, _processor_seconds() - computed), result


async def by_script(scenario, chromium, script, trace=None):
    """In a new context of the same browser, with the scenario's own state checks."""
    for check in scenario.verify:
        await load_libraries(check)
    began, computed = time.time(), _processor_seconds()
    async with page_for(scenario, chromium) as page:
        page.set_default_timeout(PATIENCE * 1000)
        if trace:
            await page.context.tracing.start(screenshots=True, snapshots=True)
        navigated_at = time.time()
        await page.goto(scenario.url)
        await script(page)
        await _until_stored(scenario)
        verified_at = time.time()
        if trace:
            await page.context.tracing.stop(path=trace.with_suffix(".zip"))
    return Timing(navigated_at, verified_at, time.time() - began, _processor_seconds() - computed)


async def _no_cookies(url):
    return ""


async def _until_stored(scenario):
    deadline = Deadline.after(SystemClock(), PATIENCE)
    for check in scenario.verify:
        reader = RunStateReader(
            ReadRequest(check, deadline), scenario, SimpleNamespace(cookies=_no_cookies)
        )
        while not (found := (await reader.read_check()).outcome).holds:
            if deadline.expired:
                raise SystemExit(f"The script did not finish {scenario.name}: {found.seen}")
            await asyncio.sleep(0.005)


def ratio(ours, theirs):
    """The median over pairs that ran side by side, which a change of load moves least."""
    return f"{median(a / b for a, b in zip(ours, theirs, strict=True)):.2f}x"


def milliseconds(seconds):
    return f"{median(seconds) * 1000:,.0f}"


def print_table(columns, rows):
    for cells in (columns, ["---"] * len(columns), *rows):
        print(f"| {' | '.join(map(str, cells))} |")
    print()


def print_machine():
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}.")
