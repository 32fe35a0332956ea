import asyncio
import io
from pathlib import Path

from PIL import Image

from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.scenario import Scenario
from surefoot.tools.browser.cdp.launcher import Chromium
from surefoot.tools.open import open_surface

FLICKER_THEN_GREEN = """data:text/html,<body><script>
let left = 90;
(function paint() {
  document.body.style.background = left ? `rgb(${100 + left}, 0, 0)` : "lime";
  if (left--) requestAnimationFrame(paint);
})();
</script>"""


def is_green(picture):
    red, green, _ = Image.open(io.BytesIO(picture.data)).convert("RGB").getpixel((50, 50))
    return green > 200 > red


async def test_the_paced_stream_ends_on_the_last_state_of_a_page_and_then_sends_nothing():
    scenario, clock, frames = (
        Scenario(name="n", steps=(), verify=(), folder=Path()),
        SystemClock(),
        [],
    )
    async with (
        Chromium() as chromium,
        open_surface(scenario, chromium, clock) as surface,
    ):
        await surface.browser_page.start_screencast(frames.append, clock)
        await surface.open(FLICKER_THEN_GREEN, deadline := Deadline.after(clock, 60))
        while not (frames and is_green(frames[-1])) and not deadline.expired:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        count = len(frames)
        await asyncio.sleep(1.5)

    assert is_green(frames[-1])
    assert len(frames) == count
