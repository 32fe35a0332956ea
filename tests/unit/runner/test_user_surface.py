"""Runs on a surface of the user's own, through the public names alone."""

import asyncio
from pathlib import Path

import pytest

import surefoot
from surefoot.runner import user_surface
from surefoot.testing import FakeApp, Fault, SimulatedSurface, check_surface
from surefoot.types import (
    Box,
    Delivery,
    Element,
    EnterText,
    InputResult,
    ListedElement,
    Observation,
    ScreenImage,
    Size,
    observe,
)

PAY = {"click": "Pay", "expect": {"visible": "Paid"}, "within": "50ms"}


class Till:
    """It has the three methods that are needed, and inherits nothing."""

    def __init__(self, *, confirms=True):
        self.payments, self.name, self.confirms = [], "", confirms

    def elements(self):
        yield Element("1", "textbox", "Name", Box(0, 0, 80, 20), value=self.name)
        yield Element("2", "button", "Pay", Box(0, 300 * (1 + len(self.payments)), 80, 20))
        if self.payments and self.confirms:
            yield Element("3", "text", f"Paid by {self.name}", Box(0, 40, 80, 20))

    async def look(self, query, deadline):
        return observe(query, self.elements())

    async def list_elements(self, deadline):
        return [ListedElement(element) for element in self.elements()]

    async def send(self, event, deadline):
        if isinstance(event.gesture, EnterText):
            self.name = event.gesture.text
        else:
            self.payments.append(self.name)
        return InputResult(Delivery.UNKNOWN)


@pytest.fixture
def run(tmp_path):
    def run(surface, steps, holds=lambda: True, settings=None, **keys):
        scenario = {"steps": steps, "verify": [{"function": holds, "within": "20ms"}], **keys}
        return surefoot.run(scenario, surface=surface, out=tmp_path, **settings or {})

    return run


@pytest.mark.parametrize(("payer", "verdict"), [("Ada", "passed"), ("Bo", "failed")])
def test_the_checks_give_the_verdict(run, payer, verdict):
    till = Till()
    steps = [{"type": {"into": "Name", "text": "Ada"}}, PAY]

    result = run(till, steps, lambda: till.payments == [payer])

    assert [step.status for step in result.steps] == ["done", "done"]
    assert result.verdict == verdict


async def test_it_keeps_the_contract(monkeypatch):
    till = Till()
    await check_surface(till, button="Pay", clicks=till.payments.__len__, clock=FakeApp().clock)


def test_a_surface_that_reports_no_effects_is_never_clicked_twice(run):
    till = Till(confirms=False)  # Its button moves, as if the click had missed.

    result = run(till, [PAY], lambda: False)

    assert till.payments == [""]
    assert result.steps[0].status == "unconfirmed"


@pytest.mark.parametrize("target", [{"css": "#x"}, {"name": "Pay", "inside": "Cart"}])
def test_what_it_cannot_look_for_is_neither_clicked_nor_gone(run, target):
    till = Till()

    clicked = run(till, [{"click": target, "within": "20ms"}])
    gone = run(till, [], verify=[{"page": {"gone": target}, "within": "20ms"}])

    assert (till.payments, clicked.reason_code) == ([], "not_observable")
    assert (gone.passed, gone.checks[0].holds) == (False, None)


def test_a_question_that_it_passes_over_proves_no_absence(run):
    class Blind(Till):
        async def look(self, query, deadline):
            return Observation()

    result = run(Blind(), [], verify=[{"page": {"gone": "Pay"}, "within": "20ms"}])

    assert (result.passed, result.checks[0].holds) == (False, None)


async def raises(*_):
    raise KeyError("no window")


async def hangs(*_):
    await asyncio.Event().wait()


async def forgets(*_):
    pass


@pytest.mark.parametrize(
    ("send", "said"),
    [
        (raises, "Till.send raised KeyError: 'no window'"),
        (hangs, "Till.send did not end by its deadline"),
        (forgets, "Till.send gave NoneType, not InputResult"),
    ],
)
def test_a_fault_in_it_is_an_error_that_names_the_method(run, send, said, monkeypatch):
    monkeypatch.setattr(user_surface, "_GRACE_SECONDS", 0.05)
    till = Till()
    till.send = send

    result = run(till, [PAY])

    assert result.verdict == "error"
    assert said in result.reason


def test_no_secret_and_no_picture_of_one_is_stored(run):
    class Pictured(Till):
        async def screenshot(self, deadline, *, still=False):
            return ScreenImage(self.name.encode(), "png", deadline.clock.now(), Size(80, 80))

    till, steps = Pictured(), [{"type": {"into": "Name", "text": "${KEY}"}}, PAY]

    result = run(till, steps, settings={"vars": {"KEY": "walrus-58"}}, secrets=["KEY"])

    assert (result.passed, till.payments) == (True, ["walrus-58"])
    files = [path for path in Path(result.trace).parent.rglob("*") if path.is_file()]
    assert not [path for path in files if b"walrus" in path.read_bytes()]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"verify": [{"reload": {"visible": "Paid"}}]}, '"reload" needs a browser'),
        ({"rules": [{"never": {"request": "POST /pay"}}]}, '"request" needs a surface that sees'),
        ({"app": ["mousepad"]}, '"app" cannot be used'),
        ({"settings": {"observer": "pixels"}}, "`observer` cannot be used"),
    ],
)
def test_what_needs_a_browser_is_refused_before_any_input(run, keys, said):
    till = Till()
    with pytest.raises(surefoot.InputError, match=said):
        run(till, [PAY], **keys)
    assert not till.payments


def test_a_class_in_place_of_a_surface_is_refused(run):
    with pytest.raises(surefoot.InputError, match="must be an object with"):
        run(Till, [PAY])


def test_a_session_on_the_simulation_waits_on_its_time_and_repeats_a_lost_input(tmp_path):
    app = FakeApp()
    dark = app.add("Dark mode", "switch")
    app.add("Save", on_use=lambda: app.start_timer(500, lambda: app.add("Saved", "text")))
    surface = SimulatedSurface(app, faults=[Fault.LOST])

    with surefoot.session({"verify": [lambda: dark.checked]}, surface=surface, out=tmp_path) as ui:
        assert ui.turn_on("Dark mode").attempts == 2
        ui.click({"name": "Save", "role": "button"}, expect={"visible": "Saved"}, within="600s")

    assert ui.result.passed
