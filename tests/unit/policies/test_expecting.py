from dataclasses import replace

import pytest

from surefoot.core import conditions
from surefoot.core.actions import Click, Type
from surefoot.core.observation import Write
from surefoot.core.recording import PagePhrase, PageText, RecordedAction
from surefoot.core.secrets import Secrets
from surefoot.core.targets import Target
from surefoot.policies.codegen.checks import propose
from surefoot.policies.codegen.expectations import Changes, steady_words
from surefoot.policies.codegen.steps import steps_of
from surefoot.runner.record import transcribe

HOME = "http://app.test/orders"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Saved at 10:02", "Saved"),
        ("Saved on Dec. 25, 2026, 6:01 a.m.", "Saved"),
        ("Order #A17-9 has been placed.", "has been placed"),
        ("Updated 3 minutes ago", "Updated"),
        ("Settings saved!", "Settings saved"),
        ("Saving…", None),
        ("12:30", None),
        ("7f3a9c2e-11aa", None),
    ],
)
def test_numbers_dates_and_ids_are_left_out_of_an_expectation(text, words):
    assert steady_words(text) == words


def click(before, *after, url=HOME, writes=(), answered_at=0.0):
    """Each of `after` is a time and the lines that showed then."""
    return RecordedAction(
        action=Click(Target.named("Go")),
        at=0.0,
        before=PageText(HOME, tuple(before)),
        after=[PageText(url, tuple(lines), at) for at, lines in after],
        writes=list(writes),
        answered_at=answered_at,
    )


def step_for(recorded):
    [(step, _)] = steps_of([recorded], Changes([recorded], Secrets()), Secrets())
    return step


def shown(text):
    return conditions.Visible(Target.named(text))


SENT = Write("DELETE", "http://app.test/api/v2/orders/41", traced=False, status=204)


def test_a_message_counts_though_it_has_faded():
    assert step_for(click([], (0.1, [PagePhrase("Sent", "message")]), (4, []))).expect == shown(
        "Sent"
    )


def test_a_message_that_was_there_before_gives_way_to_the_request():
    recorded = click(
        [PagePhrase("Saved at 1:00", "message")],
        (0.1, [PagePhrase("Saved at 1:05", "message")]),
        writes=[SENT],
    )

    assert step_for(recorded).expect == conditions.Requested("DELETE", "/api/v2/orders/*")


def test_an_address_is_expected_without_its_id():
    assert step_for(click([], (0.1, []), url=f"{HOME}/981/receipt")).expect == conditions.UrlHas(
        "/receipt"
    )


def test_a_slow_ticker_is_not_the_clicks_effect():
    tips = [
        [PagePhrase(text, "heading", "tip")] for text in ("Try tags", "Try search", "Try filters")
    ]

    assert step_for(click(tips[0], (1, tips[1]), (6, tips[2]))).expect is None
    assert step_for(click(tips[0], (1, tips[1]), (6, tips[0]), (11, tips[1]))).expect is None


def test_a_slow_answer_gets_more_time():
    step = step_for(click([], (4.1, [PagePhrase("Done", "message")]), writes=[SENT], answered_at=4))

    assert (step.expect, step.within) == (shown("Done"), 9)


def test_an_absence_is_never_proposed_alone_since_an_error_page_has_it_too():
    title, row = PagePhrase("Orders", "heading"), PagePhrase("Blue kettle", "text")
    recorded = click([title, row], (0.1, [title, PagePhrase("Deleted", "message")]), writes=[SENT])

    check = propose([recorded], Changes([recorded], Secrets()))

    assert check.condition.parts == (conditions.Gone(Target.named("Blue kettle")), shown("Orders"))


def proposal(*recorded_actions):
    return propose(recorded_actions, Changes(recorded_actions, Secrets()))


def test_a_menu_that_closed_is_no_proof_since_it_is_gone_from_any_reload():
    page, menu = PagePhrase("Orders", "heading"), PagePhrase("Archive all", "control")

    opening = click([page], (0.1, [page, menu]))
    choosing = click([page, menu], (0.1, [page]), writes=[SENT])

    assert proposal(opening, choosing) is None


def test_a_page_that_may_always_have_looked_so_is_not_reloaded_as_proof():
    recorded = click(
        [], (0.1, [PagePhrase("Thank you", "heading")]), url=f"{HOME}/thanks", writes=[SENT]
    )

    assert proposal(recorded).kind == "page"


def test_a_search_is_not_taken_for_something_stored():
    typing = RecordedAction(
        action=Type(Target.named("Search"), "kettle"), at=0, before=PageText(HOME, ())
    )
    going = click([], (0.1, [PagePhrase("kettle", "text")]), url=f"{HOME}?q=kettle")

    assert proposal(typing, going).kind == "page"


def typing_and_saving(form, end, *first):
    """The draft's text. Typed at `form`, the text then shows at `end`, if that is elsewhere."""
    typing = RecordedAction(
        action=Type(Target.named("Title"), "Kettle"), at=0, before=PageText(form, ())
    )
    lines = [] if end == form else [PagePhrase("Kettle", "heading")]
    saving = replace(click([], (0.1, lines), url=end, writes=[SENT]), before=typing.before)
    return transcribe(HOME, [*first, typing, saving]).text


def test_a_page_that_the_task_made_has_no_earlier_state_to_change_from():
    check = typing_and_saving(HOME, f"{HOME}/981").partition("verify:")[2]

    assert check == "\n  # - reload: {visible: Kettle}\n"


def test_a_secret_in_the_address_of_a_check_is_written_by_name():
    entry = Type(Target.named("Key"), "tin & 4 owls")
    signing_in = RecordedAction(
        action=entry, at=0, before=PageText(HOME, ()), handle="key", secret_label="Key"
    )
    form = f"{HOME}/edit?key=tin+%26+4+owls"
    leaving = click([], (0.1, []))
    typing = RecordedAction(
        action=Type(Target.named("Title"), "Pot"), at=0, before=PageText(form, ())
    )
    saving = replace(leaving, before=typing.before, writes=[SENT])

    text = transcribe(HOME, [signing_in, typing, saving]).text

    assert ("edit?key=${KEY}" in text, "owls" in text) == (True, False)
