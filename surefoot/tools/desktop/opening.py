"""The desktop of one run, from the start of its program to the end of all that it started."""

import asyncio
import subprocess
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

import numpy as np

from surefoot.core.clock import Clock, Deadline, SystemClock
from surefoot.core.errors import SetupError
from surefoot.core.geometry import Size
from surefoot.core.observation import Query, ScreenImage
from surefoot.core.scenario import Scenario
from surefoot.core.web_surface import WebSurface
from surefoot.tools.accessibility.fallback import FallbackSurface
from surefoot.tools.accessibility.nodes import TreeReader
from surefoot.tools.accessibility.surface import AccessibilitySurface
from surefoot.tools.desktop.processes import Processes, find_program
from surefoot.tools.desktop.x11 import X11Screen
from surefoot.tools.pixels.screen import bounded

WINDOW_SECONDS = 30.0
_HANDED_OVER = 5.0
"""A launcher may exit at once and leave the window to a child."""
_DRAW_SECONDS = 3.0
_POLL = 0.1
_NO_BUS = (
    "The display has no accessibility bus. Run `apt-get install at-spi2-core dbus-daemon`, or "
    "read it from pixels: install the desktop extra, and leave out `--observer accessibility`."
)


@asynccontextmanager
async def open_desktop_surface(
    scenario: Scenario,
    clock: Clock,
    on_frame: Callable[[ScreenImage], None] | None,
    *,
    tree: bool,
    pixels: bool,
) -> AsyncIterator[WebSurface]:
    """Read by the observers that are allowed. With both, the tree comes first."""
    secrets, popups = scenario.secrets, scenario.popups
    async with _open_desktop(scenario, tree=tree, needs_tree=not pixels) as (screen, trees):
        surface: WebSurface
        if trees is None:
            from surefoot.tools.pixels.ocr import shared_ocr
            from surefoot.tools.pixels.surface import PixelSurface

            ocr = await asyncio.to_thread(shared_ocr)
            surface = PixelSurface(screen, ocr, clock, secrets, popups, on_frame)
        elif pixels:
            surface = FallbackSurface(screen, trees, clock, secrets, popups, on_frame)
        else:
            surface = AccessibilitySurface(screen, trees, clock, secrets, on_frame)
        # A program may be busy for long after it has shown its window.
        await surface.look(Query(), Deadline.after(clock, WINDOW_SECONDS))
        yield surface


@asynccontextmanager
async def _open_desktop(
    scenario: Scenario, *, tree: bool, needs_tree: bool
) -> AsyncIterator[tuple[X11Screen, TreeReader | None]]:
    """A private display, unless the scenario names one. `DISPLAY` is never used."""
    if scenario.app:
        find_program(scenario.app[0], scenario.folder)
    processes, screen = Processes(), X11Screen(scenario.scale)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(lambda: asyncio.shield(asyncio.to_thread(processes.stop)))
        stack.push_async_callback(screen.close)
        size, scale = scenario.viewport, scenario.scale
        pixels = Size(round(size.width * scale), round(size.height * scale))
        name = scenario.display or await processes.start_server(pixels)
        await screen.connect(name, processes.authority)
        session = None if scenario.display else await processes.start_bus(name)
        trees = await _connect_to_trees(screen, session, stack) if tree else None
        if needs_tree and trees is None:
            raise SetupError(_NO_BUS)
        if scenario.app:
            deadline = Deadline.after(SystemClock(), WINDOW_SECONDS)
            before = await bounded(screen.window_count(), deadline)
            program = processes.start_program(
                scenario.app, scenario.folder, name, scale, tree=trees is not None
            )
            if failure := await bounded(_first_window(screen, program, before), deadline):
                said = processes.last_log_line("program", scenario.secrets)
                raise SetupError(f'"{scenario.app[0]}" {failure}' + (f": {said}" if said else "."))
            await bounded(_drawn(screen), deadline, _DRAW_SECONDS)
        yield screen, trees


async def _connect_to_trees(
    screen: X11Screen, session: str | None, stack: AsyncExitStack
) -> TreeReader | None:
    """Through the private session, or else by the bus that the display itself names."""
    from surefoot.tools.desktop.atspi import AtspiReader
    from surefoot.tools.desktop.atspi_bus import AtspiBus, launch_bus

    deadline = Deadline.after(SystemClock(), WINDOW_SECONDS)
    asking = launch_bus(session) if session else screen.accessibility_address()
    address = await bounded(asking, deadline)
    if not address or (bus := await AtspiBus.connect(address)) is None:
        return None
    stack.callback(bus.close)
    return AtspiReader(bus)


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
