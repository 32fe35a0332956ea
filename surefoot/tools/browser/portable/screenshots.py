"""Screenshots in which secrets are covered from outside the page."""

from collections.abc import Callable

from playwright.async_api import FloatRect, Locator, Page

from surefoot.core.clock import Clock
from surefoot.core.geometry import Size
from surefoot.core.observation import ScreenImage

_FIELDS = "input, textarea, [contenteditable]"


async def capture(
    page: Page, area: Size | None, holds_secret: Callable[[str], bool] | None, clock: Clock
) -> ScreenImage:
    """With secrets, every field is covered, and so is a whole frame whose text has one."""
    masks: list[Locator] = []
    for frame in page.frames if holds_secret else ():
        whole = frame.locator(":root")
        # The first has text that is split over elements, and the second that of shadow roots.
        text = f"{await whole.inner_text()}\n{await _text_outside_fields(whole)}"
        masks.append(whole if holds_secret and holds_secret(text) else frame.locator(_FIELDS))
    clip = FloatRect(x=0, y=0, width=area.width, height=area.height) if area else None
    data = await page.screenshot(full_page=bool(area), clip=clip, mask=masks, caret="initial")
    size = page.viewport_size or {"width": 0, "height": 0}
    return ScreenImage(data, "png", clock.now(), area or Size(size["width"], size["height"]))


async def _text_outside_fields(root: Locator) -> str:
    lines = (await root.aria_snapshot()).splitlines()
    return "\n".join(line for line in lines if not line.lstrip(" -'").startswith("textbox"))
