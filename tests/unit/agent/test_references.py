"""References on a surface that knows no structure."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from surefoot.core.errors import InputError
from surefoot.testing import FakeModel
from surefoot.types import ToolCall
from tests.support.checkout import Checkout
from tests.support.simulated_goal import Profile


async def test_a_driver_acts_on_the_items_of_a_snapshot():
    async def run(steps, ui):
        card, pay = (await ui.snapshot()).items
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


async def test_a_model_acts_by_reference_and_is_told_what_changed():
    typing = ToolCall("act", {"type": {"into": "ref_1", "text": "Ada"}})
    model = FakeModel(typing, ToolCall("act", {"click": "ref_3"}))
    app = Profile()

    result = await app.do(model)

    assert (result.verdict, app.stored["name"]) == ("passed", "Ada")
    assert 'button "Save" [ref_3]' in model.requests[0][-1].text
    assert model.requests[1][-1].text.endswith('New or changed:\ntextbox "Name" = "Ada" [ref_1]')
