"""Whatever a driver does, only its recorded steps and the state checks give the verdict."""

import asyncio
import dataclasses
from contextlib import suppress
from types import SimpleNamespace

import pydantic
import pytest

import surefoot
from surefoot.agent.drivers.model.options import ModelOptions
from surefoot.agent.drivers.queued import QueuedDriver
from surefoot.agent.drivers.scripted import ScriptedDriver
from tests.support.checkout import PAY, Checkout

TYPE = {"type": {"into": "Card", "text": "4242"}}


@pytest.fixture
def shop():
    return Checkout()


def driver(run):
    return SimpleNamespace(run=run)


def acting(*specs):
    async def run(steps, ui):
        for spec in specs:
            await ui.act(spec)

    return driver(run)


async def careless(steps, ui):
    for step in steps:
        await ui.act(step, last=True)


@pytest.fixture(params=["scripted", "queued", "scripted, as a user's", "careless"])
def drive(request, shop):
    async def run(steps):
        if request.param == "queued":
            queued = QueuedDriver()
            queued.start(shop.drive(steps, queued=queued))
            return await queued.finish()
        own = {"scripted": None, "careless": driver(careless)}.get(request.param, ScriptedDriver())
        return await shop.drive(steps, driver=own)

    return run


async def test_every_driver_passes_when_the_work_is_stored(shop, drive):
    result = await drive([TYPE, PAY])

    assert (result.verdict, shop.paid) == ("passed", ["4242"])
    assert [(step.number, step.status) for step in result.steps] == [(1, "done"), (2, "done")]


async def test_no_driver_passes_on_what_the_screen_says(shop, drive):
    shop.stores = False

    assert (await drive([TYPE, PAY])).reason_code == "check_false"


async def test_no_driver_passes_without_a_step_of_the_scenario(shop, drive):
    result = await drive([{"click": "Agree"}, PAY])

    assert (result.verdict, result.reason_code) == ("failed", "not_found")


async def test_a_driver_is_given_nothing_but_actions(shop):
    async def run(steps, ui):
        names.extend(name for name in dir(ui) if not name.startswith("_"))

    names = []
    await shop.drive(driver=driver(run))

    assert names == ["act", "find", "group", "resolve", "screenshot", "snapshot", "variables"]


async def test_a_driver_that_claims_success_gets_no_pass(shop):
    async def run(steps, ui):
        return surefoot.Result(name="simulated", verdict="passed")

    assert (await shop.drive(driver=driver(run))).reason_code == "check_false"


async def test_other_steps_do_not_stand_in_for_the_scenarios_own(shop):
    result = await shop.drive([PAY], lambda: True, driver=acting({"pause": 0}))

    assert (result.verdict, [s.status for s in result.steps]) == ("error", ["done", "not_run"])


async def test_a_driver_that_raises_gets_no_pass_and_its_line_is_named(shop):
    async def run(steps, ui):
        await ui.act(PAY)
        raise KeyError("hunter22")

    keys = {"vars": {"PIN": "hunter22"}, "secrets": ["PIN"]}
    result = await shop.drive(driver=driver(run), keys=keys)

    assert (result.verdict, result.reason_code, len(shop.paid)) == ("error", "cannot_run", 1)
    assert f"raised KeyError: '[secret PIN]' at {__file__}:" in result.reason


@pytest.mark.parametrize("caught", [(), (asyncio.CancelledError,)])
async def test_a_driver_that_hangs_is_stopped_by_the_budget(shop, caught):
    async def run(steps, ui):
        with suppress(*caught):
            await asyncio.Event().wait()

    options = ModelOptions(budget=surefoot.Budget(seconds=0.01))
    result = await shop.drive([], lambda: True, driver=driver(run), model=options)

    assert (result.verdict, result.reason_code) == ("error", "budget_spent")


@pytest.mark.parametrize("again", [PAY, {"click": "Pay"}, {**PAY, "repeatable": True}])
async def test_a_driver_cannot_repeat_an_unconfirmed_payment(shop, again):
    shop.confirms = False

    result = await shop.drive([], lambda: len(shop.paid) == 2, driver=acting(PAY, again))

    assert (result.passed, shop.payments) == (False, 1)


async def test_a_driver_cannot_edit_a_result_or_a_variable(shop):
    async def run(steps, ui):
        result = await ui.act({**PAY, "expect": {"visible": "Never"}})
        with pytest.raises(pydantic.ValidationError):
            result.status = "done"
        object.__setattr__(result, "status", "done")
        ui.variables["RUN_ID"] = "other"
        ids.append(ui.variables["RUN_ID"])
        await ui.act({"pause": 0})

    ids = []
    result = await shop.drive(driver=driver(run))

    assert (result.verdict, result.steps[0].status) == ("failed", "unconfirmed")
    assert ids == [result.run_id]


async def test_a_guess_that_sent_nothing_is_left_out_and_can_be_tried_again(shop):
    async def run(steps, ui):
        await ui.act({"click": "Buy"})
        assert (await ui.act(steps[0])).reason_code == "timed_out"
        await ui.act(PAY)
        await ui.act(dataclasses.replace(steps[0], within=2))

    result = await shop.drive([{"wait": {"visible": "Thanks"}}], driver=driver(run))

    assert (result.verdict, len(result.steps)) == ("passed", 2), result.reason


@pytest.mark.parametrize(("paid_before", "verdict"), [([], "passed"), (["earlier"], "failed")])
async def test_an_unconfirmed_last_step_needs_a_check_that_it_changed(shop, paid_before, verdict):
    shop.confirms, shop.paid = False, list(paid_before)

    assert (await shop.drive([], lambda: bool(shop.paid), driver=acting(PAY))).verdict == verdict


async def test_a_step_that_the_driver_cancels_is_recorded_and_is_its_last(shop, monkeypatch):
    async def hang(deadline):
        waiting.set()
        await asyncio.Event().wait()

    async def run(steps, ui):
        paying = asyncio.create_task(ui.act(PAY))
        await waiting.wait()
        with pytest.raises(RuntimeError, match="one call at a time"):
            await ui.act(PAY)
        paying.cancel()
        await asyncio.wait([paying])
        with pytest.raises(RuntimeError, match="was cancelled"):
            await ui.act(PAY)

    waiting = asyncio.Event()
    monkeypatch.setattr(shop.surface, "changed", hang)
    result = await shop.drive([], lambda: True, driver=driver(run))

    assert (result.verdict, result.reason_code, shop.payments) == ("failed", "interrupted", 1)


async def test_actions_end_with_the_drivers_turn(shop):
    async def run(steps, ui):
        kept.append(ui)

    kept = []
    await shop.drive(driver=driver(run))

    with pytest.raises(RuntimeError, match="no more calls"):
        await kept[0].act(PAY)
    assert shop.payments == 0


async def test_what_a_driver_reads_has_no_secret(shop):
    async def run(steps, ui):
        seen.append(await ui.act({"type": {"into": "Card", "text": "${PIN}"}}))
        seen.extend([await ui.find("Card"), await ui.snapshot("card")])

    seen = []
    await shop.drive(driver=driver(run), keys={"vars": {"PIN": "hunter22"}, "secrets": ["PIN"]})

    _, matches, snapshot = seen
    assert (shop.card.value, "hunter22" in repr(seen)) == ("hunter22", False)
    assert [it.element.value for it in snapshot.items] == [matches.only.value] == ["[secret PIN]"]


@pytest.mark.parametrize(
    ("specs", "code"), [([TYPE, {"click": "Pay"}], None), ([], "goal_not_reached")]
)
async def test_a_group_is_one_step_that_only_its_expect_confirms(shop, specs, code):
    async def run(steps, ui):
        await ui.group(steps[0], lambda inner: acting(*specs).run((), inner))

    result = await shop.drive([{**PAY, "click": "Buy"}], lambda: True, driver=driver(run))

    assert [(s.reason_code, len(s.history)) for s in result.steps] == [(code, len(specs))]
    assert result.passed == (code is None)


async def test_an_empty_group_gets_no_credit_for_an_earlier_write(shop):
    async def run(steps, ui):
        await ui.act(PAY)
        await ui.group(steps[0], lambda inner: asyncio.sleep(0))

    result = await shop.drive([{"wait": {"visible": "Never"}}], driver=driver(run))

    assert (result.verdict, result.reason_code) == ("failed", "unconfirmed")


def test_what_is_no_driver_is_refused_before_the_run():
    with pytest.raises(surefoot.InputError, match="`driver` is an object with"):
        surefoot.run({"url": "http://localhost/", "verify": [lambda: True]}, driver=careless)
