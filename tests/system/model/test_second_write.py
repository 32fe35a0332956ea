"""A model cannot send an unconfirmed write again, by any of its tools."""

import pytest

from tests.support.messages_api import calls, computer
from tests.support.model_pages import act, at, click, every_api, row


def shop(handler):
    """Its confirmation never shows."""
    return f"""<form onsubmit="event.preventDefault(); {handler}">
        <input aria-label=Amount {row(1)}><button id=pay {row(2)}>Pay</button></form>"""


PAY = "post('/api/pay', {paid: true})"


@every_api
def test_a_model_that_pays_twice_gets_one_payment_and_no_pass(site, api, do):
    site.page(shop(PAY))
    again = [
        click(2),
        computer("left_click", coordinate=[110, 125]),
        click(2, "double_click"),
        computer("key", text="Return"),
        computer("key", text="space"),
        computer("type", text="\n"),
        computer("type", text=" "),
        computer("hold_key", text="Return", duration=1),
        computer("left_mouse_down", coordinate=at(2)),
        computer("left_click_drag", start_coordinate=at(2), coordinate=[210, 140]),
        act(click="Pay", expect={"visible": "Pay"}),
        act(goto="/api/pay"),
        calls(click(1), computer("type", text="5\n")),
    ]
    api.script(click(2), *again)

    result = do({"paid": True})

    assert len(site.sent_to("/api/pay")) == 1
    assert [len(request.errors) for request in api.requests[2:]] == [1] * len(again)
    assert "POST /api/pay" in api.requests[2].errors[0]
    assert (result.verdict, result.steps[0].status) == ("failed", "unconfirmed")


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(shop(f"{PAY}; pay.replaceWith(pay.cloneNode(true))"), id="drawn anew"),
        pytest.param(shop(f"{PAY}; pay.textContent = 'Try again'"), id="renamed"),
        pytest.param(shop(f"pay.title = 'Wait'; setTimeout(() => {PAY}, 1200)"), id="by a timer"),
        pytest.param(shop("fetch('/api/pay')"), id="by GET"),
        pytest.param(shop("post('/api/pay?status=500')"), id="refused"),
        pytest.param(shop("post('/api/pay?delay=60')"), id="never answered"),
        pytest.param(
            f'<form method=post action="/api/pay?then=/"><button {row(2)}>Pay</button></form>',
            id="by a form that comes back",
        ),
    ],
)
def test_a_payment_is_sent_once_however_the_page_sends_it(site, api, do, page):
    site.page(page)
    api.script(click(2), click(2))

    do(within=0.1)

    assert len(site.sent_to("/api/pay")) == 1
    assert "refused" in api.requests[2].errors[0]


def test_an_input_in_between_does_not_hide_a_write_that_a_timer_sends(site, api, do):
    site.page(shop(f"pay.title = 'Wait'; setTimeout(() => {PAY}, 1200)"))
    away = computer("mouse_move", coordinate=at(1))
    api.script(calls(click(2), away, computer("wait", duration=1)), click(2))

    do(within=0.1)

    assert "refused" in "".join(api.requests[2].errors)
    assert len(site.sent_to("/api/pay")) == 1


@pytest.mark.parametrize(
    "first",
    [
        pytest.param(act(click="Pay", expect={"visible": "Thanks"}, within=0.5), id="a miss"),
        pytest.param(act(click="Pay", expect={"visible": "Pay"}), id="a change that is none"),
        pytest.param(calls(click(1), computer("key", text="Return", repeat=3)), id="Enter"),
    ],
)
def test_a_click_is_refused_after(site, api, do, first):
    site.page(shop(PAY))
    api.script(first, click(2))

    do(within=0.1)

    assert len(site.sent_to("/api/pay")) == 1


def test_a_confirmed_write_may_be_made_again(site, api, do):
    site.page("""<button onclick="post('/api/add').then(() => n.textContent++)">Add</button>
        <p>Items: <b id=n>0</b></p>""")
    api.script(*(act(click="Add", expect={"visible": f"Items: {n}"}) for n in (1, 2)))

    assert do(expect={"visible": "Items: 2"}).verdict == "passed"
    assert len(site.sent_to("/api/add")) == 2


def test_other_rows_other_text_and_clicks_that_write_nothing_are_not_repeats(site, api, do):
    site.page(f"""
        <button {row(1)} onclick="post('/api/buy', 1)">Buy</button>
        <button {row(2)} onclick="post('/api/buy', 2)">Buy</button>
        <button {row(3)} onclick="this.textContent += '!'">More</button>
        <form onsubmit="event.preventDefault(); post('/api/buy', task.value); task.value = ''">
        <input id=task aria-label=Task {row(4)}><button {row(5)}>Add</button></form>""")
    api.script(calls(*map(click, (1, 2, 3, 3, 4)), computer("type", text="tea\nmilk\n")))

    do(within=0.1)

    assert (api.requests[1].errors, site.sent_to("/api/buy")) == ([], [1, 2, "tea", "milk"])


def test_from_pixels_a_button_that_reacted_is_not_clicked_again(site, api, do):
    site.page(shop(f"{PAY}; document.body.append('Working on it')"))
    api.script(click(2), click(1), act(click="Pay"))

    do(within=0.1, settings={"observer": "pixels"})

    assert len(site.sent_to("/api/pay")) == 1
    assert "refused" in api.requests[3].errors[0]


def test_a_model_may_correct_a_form_that_was_rejected(site, api, do):
    site.page("""<form onsubmit="event.preventDefault(); const bad = !mail.value.includes('.');
        post('/api/save' + (bad ? '?status=422' : ''), {mail: mail.value})
        .then(() => note.textContent = bad ? 'Not an address' : 'Saved')">
        <input id=mail aria-label=Mail><button>Save</button><p id=note></p></form>""")
    save = act(click="Save", expect={"visible": "Saved"}, within=0.5)
    bad, good = (act(type={"into": "Mail", "text": text}) for text in ("ed@x", "ed@x.test"))
    api.script(bad, save, save, good, save)

    assert do({"mail": "ed@x.test"}, expect={"visible": "Saved"}).verdict == "passed"
    assert "Correct a field" in api.requests[3].errors[0]
    assert len(site.sent_to("/api/save")) == 2
