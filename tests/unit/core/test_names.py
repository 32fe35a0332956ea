import pytest

from surefoot.core.names import NameMatch, has_words, likeness, nearest


@pytest.mark.parametrize(
    "shown",
    [
        *(
            "SAVE",
            "Save:",
            "Save *",
            "Save…",
            "Save...",
            "💾 Save",
            "Save →",
            "Save (3)",
            "Ｓａｖｅ",
        ),
        *("Save Ctrl+S", "Save (Ctrl+Shift+S)", "Save ⌘S", "Sa\u00adve", "Save [12]"),
        *("Save (optional)", "+ Save", "Save >"),
    ],
)
def test_decoration_does_not_change_a_name(shown):
    assert likeness("Save", shown) is NameMatch.NORMALISED


@pytest.mark.parametrize(
    "shown", ["Save all", "Saved", "Unsave", "Don't save", "Save (copy)", "Save 2", "Save Off", ""]
)
def test_a_near_name_is_another_name(shown):
    assert likeness("Save", shown) is NameMatch.NONE


def test_spacing_alone_leaves_a_name_exact():
    assert likeness("Dark mode", " Dark\n mode ") is NameMatch.EXACT


def test_only_a_toggle_may_carry_its_state():
    assert likeness("Dark mode", "Dark mode: Off", toggle=True)
    assert not likeness("Dark mode Off", "Dark mode On", toggle=True)


def test_a_count_that_is_asked_for_must_be_the_one_shown():
    assert not likeness("Cart (2)", "Cart (3)")


def test_two_icons_are_not_the_same_name():
    assert not likeness("🗑", "💾")


@pytest.mark.parametrize(
    ("text", "words", "found"),
    [
        ("Saved at 10:02", "Saved", True),
        ("It’s done", "It's done", True),
        ("Not saved. Saved now", "Saved", True),
        ("Unsaved", "saved", False),
        ("Not saved", "Saved", False),
        ("Not Saved", "Saved", False),
        ("It could not be saved", "saved", False),
        ("It hasn’t been saved", "saved", False),
        ("It cannot be saved", "saved", False),
        ("13 items", "3 items", False),
        ("Total 1,300", "300", False),
        ("Total 5.50", "Total 5", False),
    ],
)
def test_shown_text_is_matched_by_whole_words(text, words, found):
    assert has_words(text, words) is found


def test_the_nearest_names_leave_out_the_unrelated():
    assert nearest("Save", ["Logout", "Save and publish", ""]) == ["Save and publish"]
