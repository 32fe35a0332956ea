import pytest

from surefoot.core.geometry import Box, Point
from surefoot.core.observation import Control, Cover, Element
from surefoot.policies.popups import closing_control, may_press_escape

BOX = Box(0, 0, 10, 10)
COOKIES = "We use cookies"


def cover(*names, kind="dialog", text="Join us", **more):
    controls = tuple(Control(Element(name, "button", name, BOX), Point(5, 5)) for name in names)
    return Cover("cover", kind, text, BOX, controls, **more)


def chosen(over, named=(), closed_any=False):
    control = closing_control(over, named, closed_any=closed_any)
    return control and control.element.name


@pytest.mark.parametrize(
    "name", ["Close", "×", "X", "Dismiss", "Not now", "No, thanks!", "Maybe later", "Close dialog"]
)
def test_a_control_that_commits_to_nothing_is_used(name):
    assert chosen(cover("Subscribe", name)) == name


@pytest.mark.parametrize(
    "name",
    [
        *("OK", "Yes", "Accept all", "Subscribe", "Continue", "Close account", "Close ticket"),
        *("Pay later", "Skip payment", "Decline", "Reject", "Save and close", "Hide post"),
    ],
)
def test_a_control_that_commits_is_left_alone(name):
    assert chosen(cover(name)) is None


@pytest.mark.parametrize("name", ["Reject all", "Decline", "Only necessary cookies"])
def test_cookies_are_refused_in_preference_to_closing(name):
    assert chosen(cover("Accept all", "Close", name, text=COOKIES)) == name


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
    assert chosen(cover("Accept", "Decline", text=text)) == name


def test_a_control_that_the_scenario_names_comes_first():
    assert chosen(cover("Close", "Got it"), named=["got it"]) == "Got it"


@pytest.mark.parametrize("how", [{"kind": "alert"}, {"opened_by_last_action": True}])
def test_an_alert_or_the_last_steps_own_dialog_stays(how):
    assert chosen(cover("Close", **how)) is None
    assert not may_press_escape(cover("Close", **how), closed_any=False)


def test_a_consent_sheet_that_calls_itself_an_alert_is_still_refused():
    assert chosen(cover("Reject all", kind="alert", text=COOKIES)) == "Reject all"


def test_a_menu_gets_escape_and_never_a_click():
    menu = cover("Close", kind="menu")
    assert chosen(menu) is None
    assert may_press_escape(menu, closed_any=False)


def test_a_bare_layer_gets_no_escape():
    assert not may_press_escape(cover(kind="layer"), closed_any=False)
