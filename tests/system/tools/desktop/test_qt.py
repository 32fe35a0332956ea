"""A real Qt program, whose tree leaves things out and changes with few events."""

import pytest

import surefoot
from tests.support.desktop_programs import qt_app

RENAME = [{"type": {"text": "new.txt"}}, {"press": "Enter"}]


@pytest.fixture
def does_only(tmp_path):
    def run(steps, *lines):
        log = tmp_path / "log"
        scenario = {"app": qt_app(log), "viewport": "420x300", "steps": steps}
        scenario["verify"] = [{"file": str(log), "contains": lines[-1]}]
        result = surefoot.run(scenario, observer="accessibility", out=tmp_path)
        assert result.passed, result.reason
        assert log.read_text().splitlines() == list(lines)

    return run


def test_icons_a_context_menu_and_an_editor_over_an_entry_need_no_pixels(does_only):
    steps = [
        {"right_click": "alpha.txt", "expect": {"visible": "Remove"}},
        {"click": "Remove", "expect": {"visible": "Remove it?"}},
        {"click": "Yes", "expect": {"gone": "alpha.txt"}},
        # Qt gives the numbers of the dialog's objects to new ones, which have other roles.
        {"right_click": "gamma.txt", "expect": {"visible": "Rename"}},
        {"click": "Rename", "expect": {"gone": "Remove"}},
        *RENAME,
        {"wait": {"visible": "new.txt"}},
    ]

    does_only(steps, "removed alpha.txt", "renamed new.txt")


def test_a_key_gives_a_click_with_no_check_time_to_take_effect(does_only):
    steps = [{"click": "beta.txt"}, {"press": "F2"}, *RENAME]

    does_only(steps, "renamed new.txt")


def test_a_button_that_takes_the_place_of_another_is_seen_at_once(does_only):
    swapped = {"all": [{"visible": "Pause"}, {"gone": "Play"}]}

    does_only([{"click": "Play", "expect": swapped, "within": "0.5s"}], "Play")


def test_a_target_that_moves_with_no_sign_is_not_pressed_where_it_was(does_only):
    does_only([{"click": "Keep", "expect": {"visible": "Kept"}}], "Keep")
