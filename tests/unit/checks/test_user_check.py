"""A user's check that is wrong in any way gives no pass and no leak."""

import asyncio
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, replace

import pytest

from surefoot import InputError
from surefoot.runner import state_reader
from surefoot.runner.options import Options
from surefoot.runner.run import Run
from surefoot.scenarios.loader import load
from surefoot.types import CheckOutcome, Unreadable
from tests.support.simulated import World, click

SECRET = "hunter2-and-more"


@dataclass
class MailCheck:
    outbox: list
    kind: str = "mail"

    def describe(self):
        return "the outbox"

    async def read(self, state, deadline):
        return self.outbox

    def judge(self, evidence, before):
        is_new = before is not None and len(evidence) == len(before) + 1
        return CheckOutcome(is_new, f"{len(evidence)} mails")


def check_with(**attributes):
    check = MailCheck([])
    vars(check).update(attributes)
    return check


def scenario_of(check):
    scenario = {"secrets": ["KEY"], "within": "20ms", "steps": [], "verify": [check]}
    return load(scenario, {"KEY": SECRET}, attached=True)


async def send_mail(check, *more_steps):
    world = World()

    def send():
        check.outbox.append("Hello")
        world.add("Sent", "text")

    world.add("Send", on_use=send)
    world.add("Archive")
    scenario = replace(scenario_of(check), steps=(click("Send", "Sent"), *more_steps))
    return await Run(scenario, Options(surface=world.surface), None, clock=world.clock).execute(
        None
    )


def holds(evidence, before):
    return CheckOutcome(True, "")


async def test_a_check_compares_the_live_state_with_a_copy_from_before_the_run():
    result = await send_mail(MailCheck([]))
    [check] = result.checks
    assert result.passed
    assert (check.subject, check.seen_before, check.seen) == ("the outbox", "0 mails", "1 mails")


async def test_an_earlier_steps_change_does_not_confirm_the_last_step():
    result = await send_mail(MailCheck([]), click("Archive", "Archived"))
    assert (result.verdict, result.failed_step, result.checks[0].holds) == ("failed", 2, True)


@pytest.mark.parametrize(
    "outcome",
    [
        True,
        None,
        "yes",
        (True, ""),
        CheckOutcome(1, ""),
        CheckOutcome("no", ""),
        CheckOutcome(True, 1),
    ],
)
async def test_only_a_well_formed_outcome_counts(outcome):
    result = await send_mail(check_with(judge=lambda *_: outcome))
    assert (result.reason_code, "CheckOutcome" in result.reason) == ("evidence_unreadable", True)


async def exits(*_):
    sys.exit(0)


async def fails_a_test(*_):
    pytest.fail("no mail")


async def cancels_itself(*_):
    raise asyncio.CancelledError


@pytest.mark.parametrize(
    ("read", "cause"),
    [
        (lambda *_: None, "`read` returned None"),
        (lambda *_: Unreadable("no server"), "no server"),
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda *_: threading.Lock(), "data that can be copied"),
        (exits, "SystemExit"),
        (fails_a_test, "no mail"),
        (cancels_itself, "no answer"),
        (lambda state, _: state.look(None), "no attribute 'look'"),
        (lambda state, _: state.run_command("true"), "a list of words"),
        (lambda state, _: state.read_file("."), "not a regular file"),
        (lambda state, _: state.query("sqlite:///a.db", "DELETE FROM a"), "may only read"),
        (lambda state, _: state.reload({"visibel": "Ann"}), 'Did you mean "visible"?'),
    ],
)
async def test_what_could_not_be_read_is_not_judged(read, cause):
    result = await send_mail(check_with(read=read, judge=holds))
    assert (result.reason_code, cause in result.reason) == ("evidence_unreadable", True)


async def test_a_state_that_was_unreadable_before_the_run_has_not_changed():
    check = check_with(judge=lambda evidence, before: CheckOutcome(evidence != before, ""))
    check.read = lambda *_: check.outbox or Unreadable("still starting")
    assert "before the run is unknown: still starting" in (await send_mail(check)).reason


@pytest.mark.parametrize("hangs_in", ["async read", "plain read", "judge"])
async def test_a_check_that_hangs_is_left_behind(hangs_in, monkeypatch):
    monkeypatch.setattr(state_reader, "_LEAST_SECONDS", 0.02)
    monkeypatch.setattr(state_reader, "_GRACE", 0.02)
    release = threading.Event()

    async def ignores_cancelling(*_):
        while not release.is_set():
            with suppress(asyncio.CancelledError):
                await asyncio.sleep(0.01)
        return []

    hang = {
        "async read": {"read": ignores_cancelling, "judge": holds},
        "plain read": {"read": lambda *_: release.wait(), "judge": holds},
        "judge": {"judge": lambda *both: release.wait() and holds(*both)},
    }
    try:
        result = await send_mail(check_with(**hang[hangs_in]))
    finally:
        release.set()
    assert (result.verdict, "no answer within" in result.reason) == ("error", True)


@pytest.mark.parametrize(
    "leak",
    [
        {"kind": SECRET},
        {"describe": lambda: f"the outbox of {SECRET}"},
        {"read": lambda *_: {}[SECRET]},
        {"read": lambda *_: Unreadable(SECRET)},
        {"judge": lambda *_: CheckOutcome(False, "x" * 490 + SECRET)},
    ],
)
async def test_a_secret_in_a_checks_words_is_hidden(leak):
    stored = (await send_mail(check_with(**leak))).model_dump_json()
    assert ("[secret KEY]" in stored, "hunter2" in stored) == (True, False)


@pytest.mark.parametrize(
    ("check", "cause"),
    [
        (MailCheck, r"Write MailCheck\(\)"),
        ({"check": "mail"}, "a Python object with the method `describe`"),
        (check_with(read=None), "the method `read`"),
        (check_with(kind="Two words"), "one lower-case word"),
        (check_with(kind="page"), "is built in"),
        (check_with(describe=lambda: None), "must return text"),
        (check_with(describe=lambda: {}[SECRET]), r"raised KeyError\('\[secret KEY\]'\)"),
    ],
)
def test_what_is_no_check_is_refused_before_the_run(check, cause):
    with pytest.raises(InputError, match=cause):
        scenario_of(check)
