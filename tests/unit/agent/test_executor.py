"""Single faults on the simulation, each with its one right outcome."""

from dataclasses import replace

import pytest

from surefoot.core.actions import Step, Toggle, Type
from surefoot.core.conditions import Gone
from surefoot.core.targets import Target
from surefoot.tools.simulation.input import Fault
from surefoot.tools.simulation.noise import Noise
from tests.support.simulated import DOM, PIXELS, World, click

CLEAN, MISPLACED, FLIPPED, BLIND = Noise(), Noise(misplace=1), Noise(flip=1), Noise(omit=1)
TURN_ON = Step(Toggle(Target.named("Dark"), True))
TYPE_NAME = Step(Type(Target.named("Name"), "Calm R"))


def shop(*args, thanks=True, **options):
    world = World(*args, **options)
    thank = (lambda: world.add("Thanks", "text")) if thanks else (lambda: None)
    world.pay = world.add("Pay", on_use=lambda: world.post("/pay", then=thank))
    return world


def outcome(result, number=1):
    step = result.steps[number - 1]
    return step.status, step.attempts


@pytest.mark.parametrize("fault", [Fault.LOST, Fault.STOPPED, Fault.REPLACED])
async def test_a_click_that_went_nowhere_is_sent_once_more(fault):
    world = shop(faults=[fault])

    result = await world.run([click("Pay", "Thanks")])

    assert outcome(result) == ("done", 2)
    assert len(world.screen.requests) == 1


@pytest.mark.parametrize("capabilities", [DOM, PIXELS])
async def test_a_payment_with_no_confirmation_is_sent_once(capabilities):
    world = shop(capabilities, thanks=False)

    result = await world.run([click("Pay", "Thanks")])

    assert outcome(result) == ("unconfirmed", 1)
    assert (result.verdict, len(world.screen.requests)) == ("failed", 1)


async def test_the_state_decides_an_unconfirmed_last_step():
    world = shop(thanks=False)

    result = await world.run([click("Pay", "Thanks")], lambda: bool(world.screen.requests))

    assert (result.verdict, outcome(result)) == ("passed", ("unconfirmed", 1))


async def test_a_wrong_click_that_wrote_stops_even_a_repeatable_step():
    world = shop(faults=[Fault.STRAY])
    world.add("Delete", on_use=lambda: world.post("/delete"))

    result = await world.run([click("Pay", "Thanks", repeatable=True)])

    assert (result.reason_code, outcome(result)) == ("wrong_click", ("failed", 1))


async def test_closing_a_popup_before_the_retry_is_not_the_first_clicks_effect():
    world = shop(faults=[Fault.LOST])
    world.clock.call_later(2, lambda: world.overlay(world.pay))

    result = await world.run([click("Pay")])

    assert outcome(result) == ("done", 2)
    assert [sent.meant_for for sent in world.surface.inputs] == ["Pay", "Not now", "Pay"]
    assert len(world.screen.requests) == 1


async def test_setting_a_field_again_before_the_retry_is_not_the_first_clicks_effect():
    world = shop(faults=[None, Fault.STOPPED])
    name = world.add("Name", "textbox", lambda: world.screen.start_timer(1, lambda: None))
    world.clock.call_later(0.025, lambda: setattr(name, "value", ""))

    result = await world.run([TYPE_NAME, click("Pay", "Thanks")])

    assert outcome(result, 2) == ("done", 2)
    assert [catch.kind for catch in result.steps[1].catches] == ["wrong_click", "wiped_field"]
    assert name.value == "Calm R"


async def test_a_misplaced_click_is_caught_from_pixels_and_sent_again():
    world = shop(PIXELS, noises=[MISPLACED])

    result = await world.run([click("Pay", "Thanks")])

    assert outcome(result) == ("done", 2)
    assert [sent.landed_on for sent in world.surface.inputs] == [None, "Pay"]


async def test_two_bad_looks_that_disagree_do_not_repeat_a_silent_payment():
    world = shop(PIXELS, thanks=False, noises=[CLEAN, MISPLACED, MISPLACED, MISPLACED])

    await world.run([click("Pay", "Thanks")])

    assert len(world.screen.requests) == 1


async def test_an_unrepeatable_click_waits_for_two_looks_that_agree_on_the_place():
    world = shop(PIXELS, noises=[MISPLACED])

    result = await world.run([click("Pay", "Thanks", repeatable=False)])

    assert outcome(result) == ("done", 1)


async def test_one_bad_look_does_not_skip_a_switch():
    world = World(PIXELS, noises=[FLIPPED])
    dark = world.add("Dark", "switch")

    assert outcome(await world.run([TURN_ON])) == ("done", 1)
    assert dark.checked


async def test_one_bad_look_does_not_confirm_a_change_on_a_screen_that_is_still():
    world = shop(PIXELS, thanks=False, noises=[CLEAN, FLIPPED])

    assert outcome(await world.run([click("Pay", "Thanks")])) == ("unconfirmed", 1)


async def test_one_dropped_label_does_not_show_that_something_is_gone():
    world = shop(PIXELS, noises=[CLEAN, CLEAN, BLIND])
    step = replace(click("Pay"), expect=Gone(Target.named("Pay")))

    assert outcome(await world.run([step])) == ("unconfirmed", 1)


async def test_the_check_of_one_step_is_the_aim_of_the_next():
    looks = iter([CLEAN] * 10)
    world = World(PIXELS, noises=looks)
    world.add("Dark", "switch")
    world.add("Name", "textbox")

    result = await world.run([TURN_ON, TYPE_NAME])

    assert result.passed
    assert 10 - len(list(looks)) == 3


async def test_a_target_that_shows_only_at_the_deadline_still_gets_its_second_look():
    world = shop(PIXELS, noises=[BLIND] * 4)

    result = await world.run([click("Pay", "Thanks", repeatable=False, within=1)])

    assert outcome(result) == ("done", 1)
