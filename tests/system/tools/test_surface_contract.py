from contextlib import contextmanager

import cv2
import numpy as np
import psutil
import pytest
from PIL import Image
from Xlib import X
from Xlib.display import Display

from surefoot.core.clock import SystemClock
from surefoot.core.geometry import Size
from surefoot.testing import check_surface
from surefoot.tools.desktop.processes import Processes
from surefoot.tools.open import open_launcher, open_surface
from tests.support.surfaces import (
    SECRET,
    check_browser_surface,
    check_secret_is_masked,
    scenario_with_secret,
)


async def test_the_pixel_surface_keeps_the_contract(site):
    await check_browser_surface(site, pixels=True)


class DrawnWindow:
    """It shows a button, the secret in red and other words in blue, and counts its clicks."""

    def __init__(self, display_name):
        image = np.full((240, 400, 3), 255, np.uint8)
        cv2.rectangle(image, (20, 20), (120, 60), (80, 80, 80))
        lines = [("Pay", 52, 46, (0, 0, 0)), (SECRET, 20, 110, (255, 0, 0))]
        for text, x, y, colour in [*lines, ("Need help?", 20, 160, (0, 0, 255))]:
            cv2.putText(image, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.7, colour, 1, cv2.LINE_AA)
        self.display, self._clicks = Display(display_name), 0
        root = self.display.screen().root
        pixmap = root.create_pixmap(400, 240, 24)
        pixmap.put_pil_image(pixmap.create_gc(), 0, 0, Image.fromarray(image))
        options = {"background_pixmap": pixmap, "event_mask": X.ButtonPressMask}
        root.create_window(0, 0, 400, 240, 0, 24, **options).map()
        self.display.sync()

    def clicks(self):
        self.display.sync()
        while self.display.pending_events():
            self._clicks += self.display.next_event().type == X.ButtonPress
        return self._clicks


@pytest.fixture
def processes():
    yield (started := Processes())
    started.stop()


async def test_the_desktop_surface_keeps_the_contract(processes, monkeypatch):
    name = await processes.start_server(Size(400, 240))
    monkeypatch.setenv("XAUTHORITY", str(processes.authority))
    window, server = DrawnWindow(name), psutil.Process(processes._server.pid)

    @contextmanager
    def frozen():
        server.suspend()
        try:
            yield
        finally:
            server.resume()

    scenario = scenario_with_secret(display=name)
    async with open_surface(scenario, open_launcher(), SystemClock()) as surface:
        await check_surface(surface, button="Pay", clicks=window.clicks, frozen=frozen)
        await check_secret_is_masked(surface)
    window.display.close()
