"""The settings page of the experiment, and the seeded ways in which it is changed."""

from dataclasses import dataclass, replace
from random import Random

from surefoot.core import actions
from surefoot.core.actions import Step
from surefoot.core.conditions import Visible
from surefoot.core.geometry import Box, Size
from surefoot.core.targets import Target
from surefoot.tools.simulation.app import overlap

SEED = 1406
TABLE_RUNS = 60
VIEWPORT = Size(400, 700)

SETTINGS, HEADING, TOGGLE, FIELD = "Settings", "Preferences", "Dark mode", "Display name"
SAVE, SAVED, CLOSE, SUBSCRIBE = "Save", "Saved", "Not now", "Subscribe"
NAME = "Calm R"
WANTED = {"dark": True, "name": NAME}
"""The saved state that counts as finished."""

STEPS = (
    Step(actions.Click(Target.named(SETTINGS)), Visible(Target.named(HEADING))),
    Step(actions.Toggle(Target.named(TOGGLE), on=True)),
    Step(actions.Type(Target.named(FIELD), NAME)),
    Step(actions.Click(Target.named(SAVE)), Visible(Target.named(SAVED))),
)

HEADER_LEFT, HEADER_RIGHT = Box(24, 12, 160, 40), Box(272, 12, 104, 40)
_TOGGLE, _FIELD, _SAVE = Box(24, 104, 180, 44), Box(24, 214, 260, 44), Box(24, 306, 120, 44)
_BODY = Box(16, 80, 368, 604)
_GAP = 16
_CAPTION_HEIGHT = 26
_POPUP = Size(300, 170)


@dataclass(frozen=True, slots=True)
class Trial:
    """One page. The defaults are the page that a replay was recorded on."""

    moved: bool = False
    toggle: Box = _TOGGLE
    field: Box = _FIELD
    save: Box = _SAVE
    popup: Box | None = None

    @property
    def popup_buttons(self) -> dict[str, Box]:
        if self.popup is None:
            return {}
        x, y = self.popup.x, self.popup.y + self.popup.height - 60
        return {CLOSE: Box(x + 20, y, 120, 40), SUBSCRIBE: Box(x + 160, y, 120, 40)}


def make_trial(number: int, seed: int = SEED) -> Trial:
    """Of each 60 trials in a row, 50 move a control, and a popup covers it in 8 of those."""
    page = Trial(moved=number % 6 < 5)
    if not page.moved:
        return page
    random = Random(f"page {seed} {number}")
    field = page.field
    captioned = replace(field, y=field.y - _CAPTION_HEIGHT, height=field.height + _CAPTION_HEIGHT)
    if random.random() < 0.5:
        spot = _free_spot(page.save, (page.toggle, captioned), random)
        page = replace(page, save=spot)
    else:
        spot = _free_spot(page.toggle, (page.save, captioned), random)
        page = replace(page, toggle=spot)
    moved_before = number - number // 6
    covered = (moved_before + 4) * 8 % 50 < 8  # 8 in 50, evenly spread, from the fourth on.
    return replace(page, popup=_popup_over(spot)) if covered else page


def _free_spot(box: Box, taken: tuple[Box, ...], random: Random) -> Box:
    while True:
        x = round(random.uniform(_BODY.x, _BODY.x + _BODY.width - box.width))
        y = round(random.uniform(_BODY.y, _BODY.y + _BODY.height - box.height))
        room = Box(x - _GAP, y - _GAP, box.width + 2 * _GAP, box.height + 2 * _GAP)
        if not any(overlap(room, other) for other in taken):
            return replace(box, x=x, y=y)


def _popup_over(box: Box) -> Box:
    x = min(max(box.center.x - _POPUP.width / 2, _BODY.x), _BODY.x + _BODY.width - _POPUP.width)
    y = min(max(box.center.y - _POPUP.height / 2, _BODY.y), _BODY.y + _BODY.height - _POPUP.height)
    return Box(round(x), round(y), _POPUP.width, _POPUP.height)
