import pytest

from surefoot.core.geometry import Size
from surefoot.traces.layout import Frame
from surefoot.traces.viewer.frame_index import NOTHING_OLDER, FrameIndex, FrameMatch

FIRST = Frame(file="frames/0001.png", at=10.0, viewport=Size(800, 600))


@pytest.mark.parametrize(
    ("acted_at", "shot"),
    [(10.1, FrameMatch(FIRST)), (9.9, FrameMatch(FIRST, NOTHING_OLDER)), (8.0, None)],
)
def test_an_input_just_ahead_of_the_first_frame_is_shown_on_it_with_a_warning(acted_at, shot):
    assert FrameIndex([FIRST], []).before(acted_at) == shot
