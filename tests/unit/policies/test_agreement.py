from surefoot.core.geometry import Box, Point
from surefoot.core.observation import ClickPoint, Element
from surefoot.policies.consensus import Consensus, clearly_off


def button_at(x):
    box = Box(x, 0, 120, 44)
    return ClickPoint(Element("1", "button", "Save", box), box.center)


def test_an_exact_observer_is_believed_at_once():
    agree = Consensus(noisy=False)
    assert [agree.on("q", answer) for answer in "ab"] == [True, True]
    assert agree.on_place("q", button_at(0))


def test_a_noisy_answer_stands_when_two_of_three_looks_give_it():
    agree = Consensus(noisy=True)
    assert [agree.on("q", a) for a in "abaacb"] == [False, False, True, True, False, False]


def test_an_answer_may_stand_alone_only_while_none_contradicts_it():
    agree = Consensus(noisy=True)
    assert [agree.on("q", answer, alone=True) for answer in "abb"] == [True, False, True]


def test_places_agree_within_a_few_pixels_even_on_a_wide_control():
    agree = Consensus(noisy=True)
    assert [agree.on_place("q", button_at(x)) for x in (0, 45, 8)] == [False, False, True]


def test_a_point_on_the_edge_is_not_clearly_off():
    box = Box(0, 0, 100, 40)
    assert not clearly_off(Point(103, 20), box)
    assert clearly_off(Point(110, 20), box)
