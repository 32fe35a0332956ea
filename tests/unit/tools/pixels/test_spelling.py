import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.tools.pixels.fuzzy_text import echoes, fit, reads_as, resembles, shows_words, state_in
from surefoot.tools.pixels.reader import UNREAD


@pytest.mark.parametrize(
    ("wanted", "read"),
    [
        ("Billing", "BiIling"),
        ("Import", "lmport"),
        ("OK", "0K"),
        ("Turn on", "Tum on"),
        ("Dark mode", "Darkmode"),
        ("Zoë", "Zoē"),
        ("Save As", "Save As..."),
        ("email", "EmaiI:"),
    ],
)
def test_letters_that_are_drawn_alike_are_forgiven(wanted, read):
    assert fit(wanted, read)


@pytest.mark.parametrize(
    ("wanted", "read"),
    [
        ("Save", "Saved"),
        ("Saved", "Save"),
        ("On", "Off"),
        ("Off", "On"),
        ("Save", "Save and publish"),
        ("Import", "Export"),
        ("Enable", "Unable"),
        ("Order 17", "Order 18"),
        ("Row 12", "Row 1 2"),
        ("Save", f"Save {UNREAD}"),
    ],
)
def test_another_name_is_never_a_slip(wanted, read):
    assert not fit(wanted, read)


@settings(derandomize=True, max_examples=300)
@given(st.integers(0, 9999), st.integers(0, 9999))
def test_no_number_passes_for_another(one, other):
    same = one == other
    assert reads_as(f"Order {one}", f"Order {other}") == same
    assert bool(fit(f"Order {one}", f"order {other}")) == same
    assert shows_words(f"Order {other} is paid", f"Order {one}") == same


@pytest.mark.parametrize(
    ("read", "shows"),
    [
        ("Saved at 10:02", True),
        ("Not Saved", False),
        ("Unsaved", False),
        ("Save", False),
        ("will be saved", False),
    ],
)
def test_words_show_whole_in_their_case_and_not_negated(read, shows):
    assert shows_words(read, "Saved") == shows


@pytest.mark.parametrize(
    ("typed", "read", "same"),
    [
        ("Zoë 黄河", "Zoe 黃河", True),
        ("Zoë", "Zo", False),
        ("Hi Привет 42", "Hi peτ 42", True),
        ("Hi Привет 42", "Hi peτ 43", False),
        ("Done ✓", "Done", True),
        ("123456", "12345", False),
    ],
)
def test_typed_text_is_confirmed_as_far_as_it_can_be_read(typed, read, same):
    assert echoes(typed, read, lambda chars: "П" not in chars) == same


def test_a_state_is_a_last_word_of_its_own():
    read = ("Dark mode: Off", "Dark mode 0n", "Notification", "Offline", "Sign-off sheet")

    assert [state_in(text) for text in read] == [False, True, None, None, None]


def test_a_secret_is_recognised_misread_cut_short_or_in_a_sentence():
    secret = "tr0ub4dor&3-horse"

    assert resembles(secret, "Wrong key: trOub4dar&3-horse.")
    assert resembles(secret, "dor&3-horse")
    assert not resembles(secret, "Your horse is in trouble")
