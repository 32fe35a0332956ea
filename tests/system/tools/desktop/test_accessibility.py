"""A real GTK program, read through its accessibility tree."""

import io
import json
import shlex
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import Image

import surefoot
from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.geometry import Point
from surefoot.core.inputs import EnterText, Input, KeyPress
from surefoot.core.keys import Chord
from surefoot.core.observation import ClickPoint, Query
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.scenarios.loader import load
from surefoot.testing import check_surface
from surefoot.tools.accessibility import reader
from surefoot.tools.desktop.atspi_bus import AtspiBus
from surefoot.tools.desktop.opening import open_desktop_surface
from tests.support.desktop_programs import gtk_app

CLOCK = SystemClock()


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log"


def scenario(log, steps, *options, done="Save", **keys):
    app, verify = gtk_app(log, *options), [{"file": str(log), "contains": done}]
    return {"app": app, "viewport": "520x420", "steps": steps, "verify": verify, **keys}


def run(log, steps, *options, observer="dom", **keys):
    return surefoot.run(scenario(log, steps, *options, **keys), observer=observer, out=log.parent)


@asynccontextmanager
async def opened(log, *, rows=100, pixels=False, **keys):
    loaded = load({**scenario(log, [], **keys), "app": gtk_app(log, rows=rows)})
    async with open_desktop_surface(loaded, CLOCK, None, tree=True, pixels=pixels) as surface:
        yield surface


def observers(result):
    """Of each input, from the stored trace."""
    lines = (Path(result.trace) / "spans.jsonl").read_text().splitlines()
    spans = (
        span
        for line in lines
        for resource in json.loads(line)["resourceSpans"]
        for scope in resource["scopeSpans"]
        for span in scope["spans"]
    )
    told = (it for span in spans if span["name"] == "act" for it in span["attributes"])
    return [it["value"]["stringValue"] for it in told if it["key"] == "surefoot.observer"]


@pytest.mark.parametrize("pixels", [False, True])
async def test_the_surface_keeps_the_contract(log, pixels):
    @contextmanager
    def frozen():
        program = next(it for it in psutil.Process().children() if str(log) in it.cmdline())
        program.suspend()
        yield
        program.resume()

    async with opened(log, pixels=pixels) as surface:
        await check_surface(
            surface, button="Save", clicks=lambda: log.read_text().count("Save"), frozen=frozen
        )


def test_fields_lists_and_cells_are_worked_with_no_ocr_package(log):
    steps = [
        {"type": {"into": "Name", "text": "Zoë Ωmega"}},
        {"press": "Enter"},
        {"type": {"into": "Password", "text": "pass word"}},
        {"press": "Enter"},
        {"select": {"from": "Country", "option": "Country 18"}, "within": "30s"},
        {"turn_on": {"role": "checkbox", "inside": "Order 14"}, "within": "30s"},
        {"click": "Ask", "expect": {"visible": "Send the order?"}},
        {"click": "Close", "expect": {"gone": "Send the order?"}},
        {"click": "Save", "expect": {"visible": "Saved"}},
    ]
    program = f"""import sys
sys.modules.update(dict.fromkeys(["cv2", "onnxruntime", "rapidocr"]))
import surefoot
result = surefoot.run({scenario(log, steps)!r})
assert result.passed, result.reason"""

    subprocess.run([sys.executable, "-c", program], cwd=log.parent, check=True)

    assert log.read_text().splitlines() == [
        *("Name=Zoë Ωmega", "Password=pass word", "Country 18", "paid Order 14"),
        *("Ask", "closed", "Save"),
    ]


def test_an_expander_a_spin_button_and_a_line_of_an_editor_take_their_clicks(log):
    steps = [
        {"click": "More", "expect": {"visible": "Copies"}},
        {"type": {"into": "Copies", "text": "25"}},
        {"press": "Enter"},
        *({"click": line} for line in ("second line", "first line")),
        *({"press": key} for key in ("End", "s")),
    ]

    result = run(log, steps, "--notes", observer="accessibility", done="lines|")

    assert result.passed, result.reason
    assert log.read_text().splitlines() == ["Copies=25", "first lines|second line"]


def test_pixels_see_what_is_only_drawn_and_the_trace_says_so(log):
    steps = [
        {"click": "Launch", "expect": {"all": [{"gone": "Launch"}, {"visible": "Airborne"}]}},
        {"click": "Save", "expect": {"visible": "Saved"}},
    ]

    result = run(log, steps, "--canvas", done="Launch\nSave")

    assert result.passed, result.reason
    assert observers(result) == ["pixels", "accessibility"]


@pytest.mark.parametrize("observer", ["dom", "accessibility"])
def test_what_is_only_drawn_is_not_taken_for_gone(log, observer):
    steps = [{"wait": {"gone": "Launch"}, "within": "0.5s"}]

    result = run(log, steps, "--canvas", observer=observer)

    assert result.steps[0].reason_code == "timed_out"


def test_a_clock_confirms_no_click_and_the_click_is_not_repeated(log):
    result = run(log, [{"click": "Idle", "within": "2s"}, {"click": "Save"}])

    assert result.steps[0].status == "unconfirmed"
    assert log.read_text() == "Idle\n"


def test_a_dialog_that_a_step_opened_is_left_open(log):
    result = run(log, [{"click": "Ask"}, {"click": "Save", "within": "1s"}])

    assert result.steps[1].reason_code == "covered"
    assert log.read_text() == "Ask\n"


def test_pixels_close_no_dialog_because_a_target_is_missing(log):
    steps = [{"click": "Ask", "expect": {"visible": "Send the order?"}}, {"pause": "1s"}]
    steps += [{"type": {"into": "Street", "text": "x"}, "within": "2s"}]

    result = run(log, steps, observer="pixels", within="30s")

    assert result.steps[2].reason_code == "not_found"
    assert log.read_text() == "Ask\n"


def test_a_program_with_no_tree_is_read_from_pixels(log):
    steps = [{"click": "Save", "expect": {"visible": "Saved"}}]

    result = run(log, steps, app=["env", "NO_AT_BRIDGE=1", *gtk_app(log, rows=0)], within="30s")

    assert result.passed, result.reason
    assert observers(result) == ["pixels"]


def test_look_takes_a_program(log):
    command = [sys.executable, "-m", "surefoot", "look", shlex.join(gtk_app(log, rows=2))]

    said = subprocess.check_output(command, text=True)

    assert "- click: Save " in said
    assert "- select: {from: 'Country:', option: '...'}" in said.replace('"', "'")


async def test_an_agent_gets_rows_and_knows_a_password_field(log):
    deadline = Deadline.after(CLOCK, 60)
    async with opened(log, rows=1) as surface:
        listed = await surface.list_tree(deadline)

    assert [(it.depth, it.element.role, it.element.name) for it in listed[-7:]] == [
        (1, "table", ""),
        *((2, "row", ""), (3, "columnheader", "Order"), (3, "columnheader", "Paid")),
        *((2, "row", ""), (3, "cell", "Order 0"), (3, "checkbox", "Order 0")),
    ]
    assert [it.element.name for it in listed if it.element.widget == "password"] == ["Password:"]


def test_a_program_that_freezes_ends_the_step(log):
    result = run(log, [{"click": "Freeze", "expect": {"visible": "Saved"}, "within": "1s"}])

    assert result.steps[0].status == "unconfirmed"
    assert "the program stopped answering" in result.steps[0].reason


async def test_a_long_table_takes_no_more_calls_than_a_short_one(log, monkeypatch):
    calls, call = [], AtspiBus.call
    monkeypatch.setattr(AtspiBus, "call", lambda *told: calls.append(told[2]) or call(*told))
    wanted, per_reading = ElementQuery(Target.named("Order 3"), Purpose.CLICK), []
    for rows in (100, 100_000):
        async with opened(log, rows=rows) as surface:
            await CLOCK.sleep(1.1)  # The last reading is then too old to be used again.
            calls.clear()
            seen = await surface.look(Query(wanted), Deadline.after(CLOCK, 60))
        assert seen.actionability.matches.only.role == "cell"
        per_reading.append(len(calls) / calls.count("Table.GetColumnHeader"))

    assert per_reading[1] <= 1.1 * per_reading[0]


async def test_typing_has_only_its_field_read_again(log, monkeypatch):
    field, deadline = ElementQuery(Target.named("Name"), Purpose.TYPE), Deadline.after(CLOCK, 60)
    asked, call = [], AtspiBus.call
    monkeypatch.setattr(AtspiBus, "call", lambda *told: asked.append(told[2]) or call(*told))
    monkeypatch.setattr(reader, "_KEPT", 3600)
    async with opened(log) as surface:
        found = (await surface.look(Query(field), deadline)).actionability
        on = ClickPoint(found.matches.only, found.point)
        await surface.send(Input(EnterText(on, "one")), deadline)
        await surface.screenshot(deadline)
        asked.clear()
        await surface.send(Input(KeyPress(Chord((), "s"))), deadline)
        seen = await surface.look(Query(field), deadline)

    assert seen.actionability.matches.only.value == "ones"
    assert "Accessible.GetChildren" not in asked


async def test_a_picture_that_is_put_together_from_changes_is_that_of_the_screen(log):
    deadline = Deadline.after(CLOCK, 60)
    async with opened(log) as surface:
        screen = surface._screen
        for number in range(40):  # Hovered buttons fade while pictures are fetched.
            await screen.move_at_once(Point(30 + 60 * (number % 3), 15 + 100 * (number % 2)))
            await screen.capture()
        await surface.screenshot(deadline)
        next(it for it in psutil.Process().children() if str(log) in it.cmdline()).suspend()
        pieced = (await screen.capture()).image
        screen._image = None

        assert np.array_equal(pieced, (await screen.capture()).image)


async def test_a_secret_is_covered_in_pictures(log):
    field, deadline = ElementQuery(Target.named("Name"), Purpose.TYPE), Deadline.after(CLOCK, 60)
    async with opened(log, vars={"TOKEN": "s3cret-token"}, secrets=["TOKEN"]) as surface:
        found = (await surface.look(Query(field), deadline)).actionability
        on = ClickPoint(found.matches.only, found.point)
        await surface.send(Input(EnterText(on, "s3cret-token")), deadline)
        picture = Image.open(io.BytesIO((await surface.screenshot(deadline)).data))

    box = on.element.box
    assert len(picture.crop((box.x, box.y, box.x + box.width, box.y + box.height)).getcolors()) == 1
    assert picture.getcolors(8) is None
