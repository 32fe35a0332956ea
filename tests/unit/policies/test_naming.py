from surefoot.core.geometry import Box
from surefoot.core.observation import Element, ListedElement
from surefoot.policies.selectors import spellings


def best(*described):
    offers = [
        ListedElement(Element(str(n), role, name, Box(0, n, 1, 1)), *inside)
        for n, (role, name, *inside) in enumerate(described)
    ]
    return [str(targets[0]) for targets in spellings(offers)]


def test_a_name_that_nothing_else_has_is_enough():
    assert best(("button", "Save", "Profile"), ("link", "Help")) == ['"Save"', '"Help"']


def test_a_control_keeps_its_plain_name_beside_text_of_that_name():
    assert best(("button", "Save"), ("heading", "Save")) == ['"Save"', 'heading "Save"']


def test_a_field_keeps_its_plain_name_beside_a_button_of_that_name():
    assert best(("textbox", "Search:"), ("button", "search")) == ['"Search:"', 'button "search"']


def test_equal_controls_are_told_apart_by_place_and_only_then_by_order():
    assert best(*(("button", "Edit", row) for row in ("Ada", "Bo", "Bo"))) == [
        '"Edit" inside "Ada"',
        '"Edit" inside "Bo" (match 1)',
        '"Edit" inside "Bo" (match 2)',
    ]


def test_an_unnamed_control_is_counted_among_all_of_its_role():
    assert best(("button", "Save"), ("button", ""))[1] == "button (match 2)"
