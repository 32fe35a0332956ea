"""From pixels too, a name means what the user wrote."""

import asyncio

import cv2
import numpy as np
import pytest

from surefoot.core.secrets import Secrets
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.browser.cdp.launcher import Chromium
from surefoot.tools.pixels.absence import SeenHistory
from surefoot.tools.pixels.finder import find
from surefoot.tools.pixels.items import ScreenModel
from surefoot.tools.pixels.ocr import shared_ocr
from surefoot.tools.pixels.reader import read_screen

PAGE = """<meta charset="utf-8"><body style="font: 16px 'DejaVu Sans', sans-serif">
<style>button { font: inherit; padding: 8px 14px } td { padding: 6px 30px 6px 0 }</style>
<table><tr><td>Plan<td><button>Remove</button><tr><td>Budget (2)<td><button>Remove</button></table>
<p><button>Inbox (3)</button> <button>Sort ↓</button>
<p>✗ Sent <p>Owed: -75.00 <p>Sum 2 750 kr
<p><input type=radio> Basic <p><input type=radio> Gold (24 months)"""


@pytest.fixture(scope="module")
def page():
    async def draw():
        async with Chromium() as chromium:
            tab = await (await chromium.browser()).new_page(viewport={"width": 400, "height": 400})
            await tab.set_content(PAGE)
            return np.frombuffer(await tab.screenshot(), np.uint8)

    return ScreenModel(
        read_screen(shared_ocr(), cv2.imdecode(asyncio.run(draw()), cv2.IMREAD_COLOR))
    )


@pytest.mark.parametrize(
    ("right", "wrong", "use"),
    [
        ("Sort ↓", "Sort ↑", Purpose.CLICK),
        ("Inbox", "Inbox (2)", Purpose.CLICK),
        ("Budget (2)", "Budget", Purpose.CLICK),
        ("Gold (24 months)", "Gold", Purpose.TOGGLE),
        ("Sent", "✓ Sent", Purpose.SEE),
        ("-75.00", "75.00", Purpose.SEE),
        ("2 750 kr", "750 kr", Purpose.SEE),
    ],
)
def test_only_the_name_as_written_matches(page, right, wrong, use):
    assert [len(find(page, ElementQuery(Target.named(name), use))) for name in (right, wrong)] == [
        1,
        0,
    ]


def test_the_count_of_a_row_is_a_part_of_its_name(page):
    def found(**place):
        return len(find(page, ElementQuery(Target(("Remove",), **place), Purpose.CLICK)))

    assert found(inside=Target.named("Budget (2)")) == 1
    assert found(inside=Target.named("Budget")) == found(near="Budget") == 0


def test_an_unread_symbol_does_not_prove_absence(page):
    wanted = ElementQuery(Target.named("✗ Sent"), Purpose.SEE)

    assert "symbol cannot be read" in SeenHistory(Secrets()).incomplete_because(
        wanted, page.ocr, None
    )


@pytest.mark.parametrize(
    ("target", "count"),
    [
        (Target(contains="inbo"), 1),
        (Target(matches=r"^Sum [\d ]+kr$"), 1),
        (Target(contains="Sum 2"), 0),
        (Target(contains="Rem", role="button"), 2),
        (Target(contains="Rem", inside=Target(matches="^Pl")), 1),
    ],
)
def test_a_name_may_be_given_by_a_part_or_a_pattern(page, target, count):
    assert len(find(page, ElementQuery(target, Purpose.CLICK))) == count
