from dataclasses import replace

import pytest

from surefoot.core.geometry import Box, Point
from surefoot.core.inputs import Barrier
from surefoot.core.observation import ClickPoint, Element, Overlay
from surefoot.policies.popups import closers

BOX = Box(0, 0, 10, 10)
COOKIES = "We use cookies"


def overlay(*names, kind="dialog", text="Join us", **more):
    controls = tuple(ClickPoint(Element(name, "button", name, BOX), Point(5, 5)) for name in names)
    return Overlay("cover", kind, text, BOX, controls, **more)


def ways(over, named=(), has_barrier=True):
    """Each way to close the cover, as the control's name or "Escape", and its barrier."""
    found = closers(over, named, has_barrier=has_barrier)
    return [(c.control.element.name if c.control else "Escape", c.input.barrier) for c in found]


def chosen(over, named=(), has_barrier=True):
    return next((name for name, _ in ways(over, named, has_barrier) if name != "Escape"), None)


@pytest.mark.parametrize(
    "name", ["Close", "×", "X", "Dismiss", "Not now", "No, thanks!", "Maybe later", "Close dialog"]
)
def test_a_control_that_commits_to_nothing_is_used(name):
    assert chosen(overlay("Subscribe", name)) == name


@pytest.mark.parametrize(
    "name",
    [
        *("OK", "Yes", "Accept all", "Subscribe", "Continue", "Close account", "Close ticket"),
        *("Pay later", "Skip payment", "Decline", "Reject", "Save and close", "Hide post"),
    ],
)
def test_a_control_that_commits_is_left_alone(name):
    assert chosen(overlay(name)) is None


@pytest.mark.parametrize("name", ["Reject all", "Decline", "Only necessary cookies"])
def test_cookies_are_refused_in_preference_to_closing(name):
    assert chosen(overlay("Accept all", "Close", name, text=COOKIES)) == name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("A parcel is waiting. Tracking number: 1Z 99", None),
        ("Bo asks you to approve a time tracking entry", None),
        ("We and our partners use tracking technologies", "Decline"),
        ("Allow tracking to personalise ads?", "Decline"),
    ],
)
def test_only_a_sheet_that_asks_for_consent_to_tracking_is_declined(text, name):
    assert chosen(overlay("Accept", "Decline", text=text)) == name


def test_only_a_control_that_the_scenario_names_runs_with_no_barrier():
    assert ways(overlay("Close", "Got it"), named=["got it"]) == [("Got it", None)]
    assert ways(overlay("Close", "Got it")) == [("Close", Barrier.STRICT)]
    assert ways(overlay("Got it")) == [("Escape", Barrier.STRICT)]


def test_only_a_refusal_is_ever_told_that_its_request_succeeded():
    both = [Barrier.STRICT, Barrier.LENIENT]
    assert [barrier for _, barrier in ways(overlay("No thanks"))] == both
    assert [barrier for _, barrier in ways(overlay("Reject all", text=COOKIES))] == both
    assert ways(overlay("×", text="Your cart")) == [("×", Barrier.STRICT)]


@pytest.mark.parametrize(
    "how", [{"kind": "alert"}, {"opened_by_step": True}, {"used_by_step": True}]
)
def test_an_alert_or_a_dialog_of_the_steps_stays(how):
    assert ways(overlay("Close", **how)) == []


def test_a_control_in_a_row_closes_nothing():
    cart = overlay("×")
    assert chosen(replace(cart, controls=(replace(cart.controls[0], in_item=True),))) is None


def test_a_consent_sheet_that_calls_itself_an_alert_is_still_refused():
    assert chosen(overlay("Reject all", kind="alert", text=COOKIES)) == "Reject all"


def test_a_menu_gets_escape_and_never_a_click():
    assert ways(overlay("Close", kind="menu", opened_by_step=True)) == [("Escape", Barrier.STRICT)]


def test_escape_is_not_pressed_over_a_dialog_or_at_a_bare_layer():
    spot = overlay("blank").controls[0]
    assert ways(overlay(kind="menu", over_dialog=True, blank_spot=spot)) == [
        ("blank", Barrier.STRICT)
    ]
    assert ways(overlay("Subscribe", over_dialog=True)) == []
    assert ways(overlay(kind="layer")) == []


@pytest.mark.parametrize(
    ("text", "names", "name"),
    [
        ("Ticket 4", ["Close", "Keep open"], None),
        ("An order for 9 cookie jars", ["Accept", "Reject"], None),
        ("Ticket 4", ["Close"], "Close"),
        ("This site uses cookies", ["Accept", "Reject"], "Reject"),
        ("Get our newsletter", ["Sign up", "Close"], "Close"),
    ],
)
def test_with_no_barrier_a_bare_verb_is_no_way_out_of_a_question(text, names, name):
    assert chosen(overlay(*names, text=text), has_barrier=False) == name
