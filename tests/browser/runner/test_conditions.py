"""Conditions on state, text, attributes, answers and exceptions, and the `download` check."""

from contextlib import closing

import pytest

import surefoot
from tests.support.site import Site, driver_for

PAGE = """<style>label { cursor: pointer }</style>
<label for="mail">Email</label><input id="mail" oninput="$('#save').disabled = !this.value">
<fieldset disabled><label>Code <input></label></fieldset>
<div role="button" aria-disabled="true"><span>Archive</span></div>
<button id="save" disabled onclick="post('/api/save', {n: 1}).then(() => {
  $('output').textContent = '1  order saved'; $('a').href = '/orders/1'; $('#mail').focus() })">Save
</button>
<button onclick="post('/api/pay?status=503').then(() => $('output').textContent = 'Try later')">
Pay</button>
<button onclick="$('output').textContent = 'Oops'; null.total">Crash</button>
<output>Nothing yet</output> <a href="/orders">Orders</a>
<iframe srcdoc="<input title=Note>"></iframe>
<a href="/export" download="Orders-7.csv">Export</a>
<button onclick="window.open('/broken')">Report</button>"""
STATUS = {"css": "output"}
SAVE = [
    {"type": {"into": "Email", "text": "a@b.c"}, "expect": {"enabled": "Save"}},
    {"click": "Save", "expect": {"text": {"of": STATUS, "matches": r"^\d+ order saved$"}}},
]


@pytest.fixture
def site():
    with closing(Site()) as site:
        site.page(PAGE)
        site.page("id,state\n7,Paid\n", "/export", {"Content-Type": "text/csv"})
        site.page("<script>throw new RangeError('no rows')</script>Report", "/broken")
        yield site


@pytest.fixture
def run(site, tmp_path):
    return driver_for(site, tmp_path)


def test_each_condition_is_true_or_false_as_the_page_has_it(run):
    cases = [
        ({"enabled": "Email"}, True),
        ({"disabled": "Save"}, False),
        ({"disabled": "Code"}, True),
        ({"enabled": "Archive"}, False),
        ({"disabled": "Missing"}, False),
        ({"not": {"enabled": "Missing"}}, False),
        ({"focused": "Email"}, True),
        ({"focused": "Save"}, False),
        ({"focused": "Note"}, False),
        ({"text": {"of": STATUS, "is": "1 order saved"}}, True),
        ({"text": {"of": STATUS, "is": "1 order"}}, False),
        ({"text": {"of": "Email", "contains": "@b"}}, True),
        ({"attribute": {"of": "Orders", "name": "href", "is": "/orders/1"}}, True),
        ({"attribute": {"of": "Orders", "name": "href", "is": "/orders"}}, False),
        ({"attribute": {"of": "Export", "name": "download"}}, True),
        ({"not": {"attribute": {"of": "Orders", "name": "download"}}}, True),
    ]
    steps = [
        {"click": "Note", "expect": {"focused": "Note"}},
        {"wait": {"disabled": "Save"}},
        *SAVE,
    ]

    result = run(steps, verify=[{"page": condition, "within": 0.2} for condition, _ in cases])

    assert [step.status for step in result.steps] == ["done"] * 4
    assert [(it[0], check.holds) for it, check in zip(cases, result.checks, strict=True)] == cases


def test_a_state_that_held_before_does_not_confirm_a_click(run):
    result = run([{"click": "Crash", "expect": {"disabled": "Save"}, "within": 0.3}])

    assert "not as an effect of this action" in result.reason


def test_an_announced_refusal_does_not_fail_its_step(run, site):
    refused = {"response": {"to": "POST /api/pay", "status": "5xx"}}
    steps = [
        {"click": "Pay", "expect": {**refused, "visible": "Try later"}},
        {"click": "Crash", "expect": {"exception": "TypeError"}},
        {"goto": "/missing", "expect": {"response": {"to": "/missing", "status": 404}}},
    ]

    assert run(steps).passed
    assert len(site.sent_to("/api/pay")) == 1


@pytest.mark.parametrize(
    ("status", "text", "code"), [(409, "Try later", "write_refused"), (503, "Sorry", "unconfirmed")]
)
def test_only_the_announced_refusal_is_excused(run, status, text, code):
    expect = {"response": {"to": "/api/pay", "status": status}, "visible": text}

    result = run([{"click": "Pay", "expect": expect, "within": 1}], verify=[{"file": "none"}])

    assert result.steps[0].reason_code == code


def test_rules_see_each_exception_answer_and_state(run):
    conditions = [
        ({"exception": "RangeError: no rows"}, False),
        ({"exception": ""}, False),
        ({"exception": "TypeError"}, True),
        ({"response": {"to": "*", "status": "5xx"}}, False),
        ({"response": {"to": "GET /api/*", "status": "5xx"}}, True),
        ({"response": {"to": "/broken", "status": 200}}, False),
        ({"enabled": "Save"}, False),
        ({"enabled": "Code"}, True),
        ({"text": {"of": STATUS, "contains": "later"}}, False),
    ]
    pay = {"click": "Pay", "expect": {"visible": "Try later"}}
    steps = [SAVE[0], pay, {"pause": 0.2}, {"click": "Report", "expect": {"url": "/broken"}}]

    result = run(steps, rules=[{"never": condition} for condition, _ in conditions])

    assert [rule.holds for rule in result.rules] == [kept for _, kept in conditions]


def test_a_check_reads_the_downloaded_file(run):
    checks = [
        {"download": "orders-*.csv", "contains": "7,Paid", "must_change": True},
        {"download": "*.csv", "contains": "8,Paid", "within": 0.2},
        {"download": "*.pdf", "within": 0.2},
    ]

    result = run([{"click": "Export"}], verify=checks)

    assert [(it.holds, it.held_before) for it in result.checks] == [
        (True, False),
        (False, False),
        (False, False),
    ]


@pytest.mark.parametrize(
    "condition",
    [
        {"disabled": "Save"},
        {"focused": "Save"},
        {"attribute": {"of": "Save", "name": "id"}},
        {"exception": ""},
        {"response": {"to": "*", "status": 500}},
    ],
)
def test_pixels_refuse_what_they_cannot_see(run, condition):
    with pytest.raises(surefoot.InputError, match=f'"{next(iter(condition))}" cannot be seen'):
        run([], rules=[{"never": condition}], settings={"observer": "pixels"})
