"""References on a surface that knows no structure."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from surefoot.core.errors import InputError
from surefoot.testing import calls
from surefoot.types import ToolCall
from tests.support.checkout import Checkout
from tests.support.simulated_goal import Profile


async def test_a_driver_acts_on_the_items_of_a_snapshot():
    async def run(steps, ui):
        card, pay = (await ui.snapshot()).items
        with pytest.raises(InputError, match="cannot be typed into"):
            await ui.act({"type": {"into": pay.ref, "text": "4242"}})
        await ui.act({"type": {"into": card.ref, "text": "4242"}})
        await ui.act({"click": pay.ref, "expect": {"visible": "Thanks"}})

    shop = Checkout()
    result = await shop.drive(driver=SimpleNamespace(run=run))

    assert (result.verdict, shop.paid) == ("passed", ["4242"])
    assert result.steps[1].action == 'click "Pay"'


async def test_a_twin_goes_stale_when_the_text_beside_it_changes():
    shop, used = Checkout(), []
    labels = [shop.add(name, "text") for name in ("Ada", "Bo")]
    for label in labels:
        shop.add("Delete", on_use=lambda: used.append(1)).box = replace(label.box, x=100)

    async def run(steps, ui):
        first, second = (await ui.snapshot("delete")).items
        labels[0].name = "Cy"
        await ui.resolve({"click": second.ref})
        with pytest.raises(InputError, match="is stale"):
            await ui.act({"click": first.ref})
        used.append("ended")

    await shop.drive(driver=SimpleNamespace(run=run))

    assert used == ["ended"]
