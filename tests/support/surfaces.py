"""The promises that the built-in surfaces keep, beyond those that `check_surface` knows."""

import io
import threading
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.geometry import Size
from surefoot.core.scenario import Scenario
from surefoot.core.secrets import Secrets
from surefoot.testing import check_surface
from surefoot.tools.open import open_launcher, open_surface

SECRET = "walrus-Tango-58"


def scenario_with_secret(**keys):
    secrets, size = Secrets({"KEY": SECRET}), Size(400, 240)
    return Scenario(
        name="contract", steps=(), verify=(), folder=Path(), secrets=secrets, viewport=size, **keys
    )


async def check_secret_is_masked(surface):
    """The screen shows the secret in red, and other words in blue."""
    picture = await surface.screenshot(Deadline.after(SystemClock(), 30))
    red, green, blue = np.asarray(Image.open(io.BytesIO(picture.data)).convert("RGB"), int).T
    assert ((blue > 180) & (red < 90) & (green < 90)).any()
    assert not ((red > 180) & (green < 90) & (blue < 90)).any()


async def check_browser_surface(site, *, pixels):
    """The page freezes by waiting for its server, at the next press."""
    thawed = threading.Event()
    thawed.set()
    site.page(lambda _: thawed.wait(60) and "", "/wait")
    url = site.page(f"""<body style="font: bold 20px sans-serif">
        <script>const wait = () => {{
          const request = new XMLHttpRequest();
          request.open("GET", "/wait", false);
          request.send();
        }};</script>
        <button style="font: inherit; padding: 8px 24px" onmousedown="wait()"
          onclick="post('/api/pay')">Pay</button>
        <p style="color: red">{SECRET}<p style="color: blue">Need help?""")

    @contextmanager
    def frozen():
        thawed.clear()
        try:
            yield
        finally:
            thawed.set()

    clock = SystemClock()
    async with (
        open_launcher() as launcher,
        open_surface(scenario_with_secret(), launcher, clock, pixels=pixels) as surface,
    ):
        await surface.open(url, Deadline.after(clock, 30))
        await check_surface(
            surface, button="Pay", clicks=lambda: len(site.sent_to("/api/pay")), frozen=frozen
        )
        await check_secret_is_masked(surface)
