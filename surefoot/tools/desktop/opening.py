"""The desktop of one run, from the start of its program to the end of all that it started."""

import asyncio
import subprocess
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import numpy as np

from surefoot.core.clock import Clock, Deadline, SystemClock
from surefoot.core.errors import SetupError
from surefoot.core.geometry import Size
from surefoot.core.observation import ScreenImage
from surefoot.core.scenario import Scenario
from surefoot.core.web_surface import warm_up
from surefoot.tools.desktop.processes import Processes, find_program
from surefoot.tools.desktop.x11 import X11Screen
from surefoot.tools.pixels.ocr import shared_ocr
from surefoot.tools.pixels.screen import bounded
from surefoot.tools.pixels.surface import PixelSurface

WINDOW_SECONDS = 30.0
_HANDED_OVER = 5.0
"""A launcher may exit at once and leave the window to a child."""
_DRAW_SECONDS = 3.0
_POLL = 0.1


@asynccontextmanager
async def open_desktop_surface(
    scenario: Scenario, clock: Clock, on_frame: Callable[[ScreenImage], None] | None
) -> AsyncIterator[PixelSurface]:
    ocr = await asyncio.to_thread(shared_ocr)
    async with open_desktop(scenario) as screen:
        surface = PixelSurface(screen, ocr, clock, scenario.secrets, scenario.popups, on_frame)
        await warm_up(surface, clock)
        yield surface


@asynccontextmanager
async def open_desktop(scenario: Scenario) -> AsyncIterator[X11Screen]:
    """A private display, unless the scenario names one. `DISPLAY` is never used."""
    if scenario.app:
        find_program(scenario.app[0], scenario.folder)
    processes, screen = Processes(), X11Screen(scenario.scale)
    try:
        size, scale = scenario.viewport, scenario.scale
        pixels = Size(round(size.width * scale), round(size.height * scale))
        name = scenario.display or await processes.start_server(pixels)
        await screen.connect(name, processes.authority)
        if scenario.app:
            deadline = Deadline.after(SystemClock(), WINDOW_SECONDS)
            before = await bounded(screen.window_count(), deadline)
            program = processes.start_program(scenario.app, scenario.folder, name, scale)
            if failure := await bounded(_first_window(screen, program, before), deadline):
                said = processes.last_log_line("program", scenario.secrets)
                raise SetupError(f'"{scenario.app[0]}" {failure}' + (f": {said}" if said else "."))
            await bounded(_drawn(screen), deadline, _DRAW_SECONDS)
        yield screen
    finally:
        try:
            await screen.close()
        finally:
            await asyncio.shield(asyncio.to_thread(processes.stop))


async def _first_window(
    screen: X11Screen, program: subprocess.Popen[bytes], before: int
) -> str | None:
    """Gives what went wrong, if no window came."""
    started = time.monotonic()
    while await screen.window_count() <= before:
        waited, code = time.monotonic() - started, program.poll()
        if code or (code == 0 and waited > _HANDED_OVER):
            return f"exited with status {code} before it showed a window"
        if waited > WINDOW_SECONDS:
            return f"showed no window within {WINDOW_SECONDS:g}s"
        await asyncio.sleep(_POLL)
    return None


async def _drawn(screen: X11Screen) -> None:
    """A window exists before its program has painted it, or is ready for keys."""
    give_up = time.monotonic() + _DRAW_SECONDS
    last = (await screen.capture()).image
    while time.monotonic() < give_up:
        await asyncio.sleep(2 * _POLL)
        image = (await screen.capture()).image
        if np.array_equal(image, last) and len(np.unique(image[::3, ::3, 1])) > 8:
            return
        last = image
