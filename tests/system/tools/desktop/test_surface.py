"""What the pixel surface makes of a desktop's windows and keys, on a screen that a test draws."""

import cv2
import numpy as np

from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.inputs import Delivery, EnterText, Input
from surefoot.core.observation import ClickPoint, Query
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.desktop.x11 import X11Screen
from surefoot.tools.pixels.ocr import shared_ocr
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.screen import Capture
from surefoot.tools.pixels.surface import PixelSurface

MENU, DIALOG = Rect(10, 10, 160, 90), Rect(5, 15, 290, 150)


class DrawnScreen(X11Screen):
    """It is connected to nothing, so any input raises."""

    def __init__(self):
        super().__init__()
        self.clock = SystemClock()
        self.surface = PixelSurface(self, shared_ocr(), self.clock)

    def draw(self, words, *windows):
        image = np.full((160, 300, 3), 255, np.uint8)
        cv2.putText(image, words, (30, 50), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (0,) * 3, 1, cv2.LINE_AA)
        for window in windows:
            cv2.rectangle(image, window[:2], window[2:], (80, 80, 80))
        self.shot = Capture(image, windows=windows)

    async def capture(self):
        return self.shot

    async def matches(self, wanted):
        seen = await self.surface.look(Query(queries=(wanted,)), Deadline.after(self.clock, 30))
        return seen.found[wanted]


async def test_text_under_a_new_window_is_not_gone_but_text_that_left_with_its_window_is():
    screen, draft = DrawnScreen(), ElementQuery(Target.named("Draft"), Purpose.SEE)
    doubts = []
    for windows in ((), (MENU,)):
        screen.draw("Draft", *windows)
        assert (await screen.matches(draft)).count == 1
        screen.draw("", DIALOG)
        doubts.append((await screen.matches(draft)).incomplete_because)

    assert doubts == ["a window lies where it was", None]


async def test_a_tab_is_not_typed_where_it_would_send_the_rest_to_another_control():
    screen = DrawnScreen()
    screen.draw("Name", Rect(100, 30, 280, 58))
    field = (await screen.matches(ElementQuery(Target.named("Name"), Purpose.TYPE))).only
    typing = Input(EnterText(ClickPoint(field, field.box.center), "one\ttwo three"))

    receipt = await screen.surface.send(typing, Deadline.after(screen.clock, 30))

    assert receipt.delivery is Delivery.STOPPED
    assert "Tab" in receipt.problem
