"""A tool is one recorded step. It can make that step fail, and cannot make it succeed."""

import asyncio
from contextlib import suppress
from types import SimpleNamespace

import pytest

import surefoot
from surefoot.agent.drivers.model.options import ModelOptions
from surefoot.agent.user_code import ToolSet
from surefoot.scenarios.loader import load
from surefoot.scenarios.normal_form import scenario_data
from tests.support.checkout import PAY, Card, Checkout, PayTool

THANKS = {"expect": {"visible": "Thanks"}}


@pytest.fixture
def shop():
    return Checkout()


def call(**args):
    return {"tool": {"name": "pay", "with": {"number": "4242", **args}}}


def tools(run=None):
    own = SimpleNamespace(name="pay", description="", args=Card, run=run)
    return ToolSet([own if run else PayTool()])


@pytest.mark.parametrize("options", [THANKS, {}])
async def test_a_tool_is_one_step_with_all_its_inputs(shop, options):
    result = await shop.drive([{**call(), **options}], tools=tools())

    assert (result.verdict, shop.paid) == ("passed", ["4242"])
    assert [(s.action, len(s.history)) for s in result.steps] == [
        ('tool pay with number "4242"', 2)
    ]


@pytest.mark.parametrize("options", [THANKS, {}])
async def test_a_tool_that_returns_early_or_claims_success_gets_no_pass(shop, options):
    async def run(args, ui):
        return surefoot.StepResult(number=1, action="pay", status="done")

    shop.add("Thanks", "text")
    result = await shop.drive([{**call(), **options}], lambda: True, tools=tools(run))

    assert (result.verdict, result.reason_code) == ("failed", "goal_not_reached")


async def test_a_tool_whose_expect_never_follows_tells_what_it_sent(shop):
    shop.confirms = False

    result = await shop.drive([{**call(), **THANKS}], tools=tools())

    assert (result.verdict, result.steps[0].status, shop.payments) == ("failed", "unconfirmed", 1)
    assert "POST /pay" in result.reason


async def test_a_tool_cannot_repeat_an_unconfirmed_payment(shop):
    result = await shop.drive([{**call(times=2), **THANKS}], tools=tools())

    assert (result.verdict, result.reason_code, shop.payments) == ("failed", "second_write", 1)


async def test_a_miss_ends_a_tool_even_if_it_catches_the_error(shop):
    async def run(args, ui):
        for step in ({"type": {"into": "Amount", "text": "5"}}, PAY):
            with suppress(Exception):
                await ui.act(step)

    result = await shop.drive([call()], lambda: True, tools=tools(run))

    assert (result.verdict, result.reason_code, shop.payments) == ("failed", "not_found", 0)


async def test_a_tool_that_raises_gets_no_pass(shop):
    async def run(args, ui):
        (await ui.act(PAY)).status = "failed"

    result = await shop.drive([{**call(), **THANKS}], tools=tools(run))

    assert (result.verdict, result.steps[0].status, shop.payments) == ("error", "unconfirmed", 1)
    assert "the tool pay raised ValidationError" in result.reason


async def test_a_tool_that_hangs_is_stopped_by_the_budget(shop):
    options = ModelOptions(budget=surefoot.Budget(seconds=0.01))
    hanging = tools(lambda args, ui: asyncio.Event().wait())

    result = await shop.drive([call()], lambda: True, tools=hanging, model=options)

    assert (result.verdict, result.reason_code) == ("failed", "budget_spent")


async def test_an_argument_that_was_read_from_the_page_names_no_variable(shop):
    shop.add("Note", "textbox", value="${PIN}")
    steps = [{"read": {"from": "Note", "as": "note"}}, call(number="${note}")]

    await shop.drive(steps, tools=tools(), keys={"vars": {"PIN": "hunter22"}})

    assert shop.paid == ["${PIN}"]


async def test_a_late_argument_is_checked_once_it_is_known(shop):
    shop.add("Note", "textbox", value="twice")
    steps = [{"read": {"from": "Note", "as": "note"}}, call(times="${note}")]

    result = await shop.drive(steps, tools=tools())

    assert (result.verdict, result.failed_step, shop.payments) == ("error", 2, 0)
    assert "with.times: Input should be a valid integer" in result.reason


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("{name: pya}", 'there is no tool "pya". Did you mean "pay"'),
        ("{name: pay}", "with.number: Field required"),
        ("{name: pay, with: {number: 1, times: often}}", "with.times: Input should be a valid int"),
        ("{name: pay, with: {number: 1, tims: 2}}", "with.tims: Extra inputs"),
        ("{name: pay, with: [1]}", "expected a mapping of arguments"),
    ],
)
def test_a_bad_call_is_refused_with_its_line_before_anything_runs(tmp_path, written, words):
    path = tmp_path / "pay.yaml"
    path.write_text(f"url: http://localhost/\nverify: [file: f]\nsteps:\n- tool: {written}\n")

    with pytest.raises(surefoot.InputError, match=f"pay.yaml:4: .*{words}"):
        surefoot.run(path, tools=[PayTool()], out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ([PayTool], "takes instances"),
        ([PayTool(), PayTool()], "Two tools"),
        ([SimpleNamespace(name="act")], "and not act"),
        ([SimpleNamespace(name="pay", description="", args=dict, run=print)], "pydantic model"),
    ],
)
def test_what_is_no_tool_is_refused(given, words):
    with pytest.raises(surefoot.InputError, match=words):
        ToolSet(given)


def test_arguments_keep_their_text_and_their_secrets_name_in_the_normal_form(tmp_path):
    path = tmp_path / "pay.yaml"
    step = "tool: {name: pay, with: {number: 007, pin: '${PIN}', note: null}}"
    path.write_text(f"url: http://localhost/\nsecrets: PIN\nverify: [file: f]\nsteps:\n- {step}\n")

    [written] = scenario_data(load(path, {"PIN": "hunter22"}))["steps"]

    assert written["tool"]["with"] == {"number": "007", "pin": "${PIN}", "note": None}
