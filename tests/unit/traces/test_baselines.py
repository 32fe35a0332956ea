import pytest

from surefoot.core.errors import SetupError
from surefoot.core.geometry import Box
from surefoot.traces.baselines import BaselineNote, read_baseline, write_baseline

NOTE = BaselineNote(name="home", browser="Chromium 1", viewport="8x6", masks=(Box(1, 2, 3, 4),))
RELEASED = """{
  "format": 1,
  "name": "home",
  "browser": "Chromium 0",
  "viewport": "8x6",
  "masks": []
}
"""


@pytest.mark.parametrize(
    "own", ['{"title": "Home"}', '{"name": "a", "browser": "b", "viewport": "c"}', "// mine", ""]
)
def test_the_users_file_with_the_notes_name_is_kept(tmp_path, own):
    (tmp_path / "home.json").write_text(own)

    for png in (b"first", b"second"):
        write_baseline(tmp_path / "home.png", png, NOTE)

    assert (tmp_path / "home.json").read_text() == own
    assert read_baseline(tmp_path / "home.png").note == NOTE


def test_a_picture_that_was_put_beside_the_users_file_opens(tmp_path):
    (tmp_path / "home.json").write_text('{"title": "Home"}')
    (tmp_path / "home.png").write_bytes(b"png")
    assert read_baseline(tmp_path / "home.png").note is None


def test_a_released_note_opens_and_is_updated_in_place(tmp_path):
    (tmp_path / "home.json").write_text(RELEASED)
    (tmp_path / "home.png").write_bytes(b"png")
    assert read_baseline(tmp_path / "home.png").note.browser == "Chromium 0"

    write_baseline(tmp_path / "home.png", b"new", NOTE)

    assert sorted(path.name for path in tmp_path.iterdir()) == ["home.json", "home.png"]
    assert read_baseline(tmp_path / "home.png").note == NOTE


def test_a_note_that_was_cut_short_is_damaged(tmp_path):
    (tmp_path / "home.json").write_text(RELEASED[:-9])
    (tmp_path / "home.png").write_bytes(b"png")
    with pytest.raises(SetupError, match="damaged"):
        read_baseline(tmp_path / "home.png")


def test_nothing_is_written_when_both_names_are_the_users(tmp_path):
    for name in ("home.json", "home.png.json"):
        (tmp_path / name).write_text("[]")
    with pytest.raises(SetupError, match="another name"):
        write_baseline(tmp_path / "home.png", b"png", NOTE)
    assert {path.read_text() for path in tmp_path.iterdir()} == {"[]"}
