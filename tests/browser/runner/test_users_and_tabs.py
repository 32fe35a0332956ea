"""Several users, tabs, the history, and `if`."""

import json
from contextlib import closing

import pytest

import surefoot
from tests.support.site import Site, driver_for

HOME = """<title>Home</title><p id=who></p><label>Name <input></label>
<button onclick="document.cookie = 'who=' + $('input').value; show()">Sign in</button>
<button onclick="post('/api/vote', {[me()]: true}).then(() => who.append(' voted'))">Vote</button>
<a href=/invoice target=_blank>Invoice</a> <a href=/about>About</a>
<form method=post action=/api/order><button>Order</button></form>
<script>const me = () => document.cookie.split('=')[1] ?? 'nobody';
const show = () => { who.textContent = `Hello ${me()}` }; show()</script>"""
VOTE = {"click": "Vote", "expect": {"visible": "voted"}}


def sign_in(name):
    return [
        {"type": {"into": "Name", "text": name}},
        {"click": "Sign in", "expect": {"visible": f"Hello {name}"}},
    ]


@pytest.fixture
def site():
    with closing(Site()) as site:
        site.page(HOME)
        site.page("<title>About us</title><h1>History</h1>", "/about")
        invoice = """<title>Invoice 7</title><label>Name <input></label>
            <button onclick="post('/api/pay', {paid: $('input').value})">Pay</button>"""
        site.page(invoice, "/invoice")
        yield site


@pytest.fixture
def run(site, tmp_path):
    return driver_for(site, tmp_path)


def test_each_user_has_a_browser_of_their_own(run, site, tmp_path):
    cookie = {"name": "who", "value": "cy", "domain": "127.0.0.1", "path": "/"}
    (tmp_path / "cy.json").write_text(json.dumps({"cookies": [cookie], "origins": []}))
    steps = [
        *sign_in("ann"),
        {"user": "bo", "expect": {"visible": "Hello nobody"}},
        *sign_in("bo"),
        VOTE,
        {"user": "cy"},
        VOTE,
        {"user": "main"},
        VOTE,
    ]

    result = run(steps, {"ann": True}, users={"cy": {"sign_in_from": tmp_path / "cy.json"}})

    assert result.passed, result.reason
    assert site.sent_to("/api/vote") == [{"bo": True}, {"cy": True}, {"ann": True}]


def test_checks_are_read_as_the_last_user_before_and_after(run):
    steps = [*sign_in("ann"), {"user": "bo"}]
    unchanged = {"reload": {"visible": "Hello nobody"}, "must_change": True}

    result = run(steps, verify=[unchanged])

    assert (result.reason_code, result.checks[0].held_before) == ("check_unchanged", True)


def test_rules_and_causes_cover_a_later_user(run, site):
    site.page(HOME + "<button onclick=\"who.append(' Oops'); null.x\">Crash</button>")
    rules = [{"never": {"visible": "Oops"}}, {"always": {"visible": "Hello"}}]
    steps = [{"user": "bo"}, {"click": "Crash"}, {"pause": 0.1}, {"user": "main"}]

    result = run(steps, rules=rules)

    assert [rule.holds for rule in result.rules] == [False, True]
    assert "TypeError" in result.causes[0].text


def test_a_missing_sign_in_of_any_user_stops_the_run(run, site, tmp_path):
    with pytest.raises(surefoot.InputError, match="there is no sign-in"):
        run([VOTE], users={"bo": {"sign_in_from": tmp_path / "none.json"}})
    assert site.writes == []


def test_a_run_goes_on_in_the_named_tab_and_fills_nothing_there(run, site):
    steps = [
        {"click": "Invoice", "expect": {"title": "Invoice 7"}},
        {"tab": "Home"},
        {"type": {"into": "Name", "text": "Ann"}},
        {"tab": "/invoice"},
        {"click": "Pay", "expect": {"request": "POST /api/pay"}},
        {"tab": "Home", "expect": {"value": {"of": "Name", "is": "Ann"}}},
    ]

    assert run(steps, {"paid": ""}).passed


@pytest.mark.parametrize(("text", "code"), [("Receipt", "not_found"), ("127.0.0.1", "ambiguous")])
def test_a_tab_must_be_the_only_one_that_fits(run, text, code):
    result = run([{"click": "Invoice"}, {"tab": text, "within": 1.5}])

    assert result.reason_code == code
    assert "Invoice 7" in result.reason


def test_back_forward_and_reload(run):
    steps = [
        {"click": "About", "expect": {"visible": "History"}},
        {"go": "back", "expect": {"visible": "Hello nobody"}},
        {"go": "forward", "expect": {"title": "About us"}},
        {"go": "back"},
        VOTE,
        {"go": "reload", "expect": {"gone": "voted"}},
        {"go": "back"},
    ]

    result = run(steps)

    assert [step.status for step in result.steps] == ["done"] * 6 + ["failed"]
    assert (result.reason_code, result.steps[-1].attempts) == ("no_history", 1)


@pytest.mark.parametrize(
    "moves", [["reload", "reload"], ["back", "forward", "reload"], ["about", "back", "reload"]]
)
def test_the_history_never_sends_a_form_again(run, site, moves):
    steps = [{"goto": "/about"} if move == "about" else {"go": move} for move in moves]

    run([{"click": "Order", "expect": {"url": "/api/order"}}, *steps])

    assert [write.method for write in site.writes].count("POST") == 1


def test_if_is_judged_once_the_page_has_settled(run, site):
    site.page("""<p id=m>Sign in</p><script>fetch('/api/state?delay=0.5').then(() =>
        setTimeout(() => (m.innerHTML = '<button onclick=post("/api/ok")>Accept</button>'), 200))
        </script>""")
    steps = [
        {"click": "Sign in", "if": {"visible": "Sign in"}},
        {"goto": "/"},
        {"click": "Accept", "if": {"visible": "Accept"}},
    ]

    result = run(steps)

    assert [step.status for step in result.steps] == ["skipped", "done", "done"]
    assert (result.passed, len(site.sent_to("/api/ok"))) == (True, 1)


def test_shared_steps_are_asked_once(run, tmp_path):
    (tmp_path / "in.json").write_text(json.dumps([*sign_in("ann"), VOTE]))
    use = {"use": tmp_path / "in.json", "if": {"visible": "Hello nobody"}}

    result = run([use, use], {"ann": True})

    assert [step.status for step in result.steps] == ["done"] * 3 + ["skipped"] * 3


def test_an_if_that_cannot_be_told_fails_its_step(run, site):
    result = run([VOTE | {"if": {"visible": {"css": "p["}}, "within": 0.5}])

    assert (result.reason_code, site.writes) == ("not_observable", [])


def test_a_step_that_expects_anything_needs_only_its_target(run, site):
    site.page("""<button>Dead</button><input aria-label=Code maxlength=2>
        <button onclick="post('/api/x?status=422').then(() => alert('No'))">Send</button>""")
    actions = [{"click": "Dead"}, {"type": {"into": "Code", "text": "1234"}}, {"click": "Send"}]
    steps = [{**it, "expect": "anything", "within": 1} for it in (*actions, {"click": "Missing"})]

    result = run(steps)

    assert [step.status for step in result.steps] == ["done", "done", "done", "failed"]
    assert len(site.writes) == 1
