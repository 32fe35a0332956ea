"""An agent may correct a rejected form and a wrong guess, and still cannot write twice."""

from types import SimpleNamespace

import pytest

MARK = "amount.setAttribute('aria-invalid', 'true')"
AT_FIELD = "hint.textContent = 'Too little'"
ALERT = "notice.textContent = 'Declined'"
PAY = {"click": "Pay", "expect": {"visible": "Thanks"}, "within": 0.4}


def checkout(answer, complaint, start=""):
    """An amount under 20 gets this query for the server, and then this script."""
    return f"""<input aria-label=Search><button>Find</button><p role=alert id=notice></p>
    <form onsubmit="event.preventDefault(); pay()">
    <p><input id=amount aria-label=Amount> <span id=hint></span></p>
    <input id=holder aria-label=Holder value=Ann><button>Pay</button><p id=line></p></form>
    <script>{start}
    async function pay() {{
      const low = amount.value < 20;
      await post(`/api/pay?${{low ? '{answer}' : ''}}`, {{amount: amount.value}});
      if (low) {{ {complaint} }} else line.textContent = 'Thanks';
    }}</script>"""


def enter(text, field="Amount"):
    return {"type": {"into": field, "text": text}}


def run_agent(drive, specs, stored, steps=(), **keys):
    results = []

    async def run(written, ui):
        results.extend([await ui.act(written[it] if type(it) is int else it) for it in specs])

    result = drive(list(steps), stored, settings={"driver": SimpleNamespace(run=run)}, **keys)
    return result, results


def quickly(site, **values):
    return [{**site.stored(**values), "within": 0.3}]


def amounts(site):
    return [sent["amount"] for sent in site.sent_to("/api/pay")]


@pytest.mark.concurrent
@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ("lose=1", MARK),
        ("lose=1", AT_FIELD),
        ("lose=1", f"{ALERT}; setTimeout(() => notice.textContent = '', 50)"),
        ("status=422", "line.textContent = 'No'"),
    ],
)
def test_a_corrected_submit_replaces_the_rejected_ones(site, drive, answer, complaint):
    site.page(checkout(answer, f"{complaint}; {AT_FIELD if complaint == MARK else ''}"))
    steps = [enter("1"), PAY, enter("2"), PAY, enter("1"), PAY, enter("20"), {**PAY, "within": 5}]

    result, seen = run_agent(drive, steps, {"amount": "20"})

    assert (result.verdict, amounts(site)) == ("passed", ["1", "2", "20"]), result.reason
    assert seen[5].reason_code == "second_write"
    assert [bool(step.excused_because) for step in result.steps].count(True) == 2


@pytest.mark.concurrent
@pytest.mark.parametrize(
    ("page", "between"),
    [
        pytest.param(checkout("lose=1", MARK), [], id="unchanged"),
        pytest.param(checkout("lose=1", MARK), [enter("20"), enter("1")], id="changed back"),
        pytest.param(checkout("lose=1", MARK), [enter("x", "Search")], id="another form"),
        pytest.param(checkout("lose=1", MARK), [{"goto": "/"}], id="emptied by a reload"),
        pytest.param(checkout("lose=1", f"{MARK}; holder.value = ''"), [], id="the page's change"),
        pytest.param(checkout("status=500", MARK), [enter("20")], id="5xx"),
        pytest.param(checkout("lose=1&status=201", MARK), [enter("20")], id="created"),
        pytest.param(
            checkout("delay=60", "", f"onsubmit = () => {MARK}"), [enter("20")], id="open"
        ),
        pytest.param(checkout("status=422", ""), [enter("20")], id="no complaint"),
        pytest.param(
            checkout("lose=1", f"{MARK}; {ALERT}", f"{MARK}; {ALERT}"), [enter("20")], id="old"
        ),
        pytest.param(checkout("", f"{MARK}; {ALERT}"), [enter("20")], id="stored all the same"),
        pytest.param(checkout("lose=1", "line.textContent = 'Sent'"), [enter("20")], id="status"),
        pytest.param(
            checkout("lose=1", f"{MARK}; amount.value = holder.value = ''"),
            [enter("20")],
            id="taken and emptied",
        ),
        pytest.param(
            checkout("lose=1", f"await post('/api/receipt?status=422'); {MARK}"),
            [enter("20")],
            id="only a second request was refused",
        ),
    ],
)
def test_a_payment_stays_refused(site, drive, page, between):
    site.page(page)

    steps = [enter("1"), PAY, *between, PAY]
    result, seen = run_agent(drive, steps, None, verify=quickly(site, amount="20"))

    assert (seen[-1].reason_code, amounts(site), result.passed) == ("second_write", ["1"], False)


def test_enter_does_not_get_round_a_refusal(site, drive):
    site.page(checkout("status=500", MARK))
    press = {"press": "Enter", "within": 0.4}
    steps = [enter("1"), press, {"click": "Holder"}, press, enter("20"), press]

    _, seen = run_agent(drive, steps, None)

    assert ([seen[3].reason_code, seen[5].reason_code], amounts(site)) == (
        ["second_write"] * 2,
        ["1"],
    )


MENU = """<p>Welcome</p><button onclick="panel.hidden = false; %s">Open</button>
    <button>Idle</button><div id=panel hidden>Edit collection
    <button onclick="post('/api/save%s', {saved: true}).then(() => note.textContent = 'Stored')"
    >Save</button></div><p id=note></p>"""
OPEN = {"click": "Open", "expect": {"visible": "Edit calendar"}, "within": 0.3}
SAVE = {"click": "Save", "expect": {"visible": "Saved!"}, "within": 0.4}
LATE_WRITE = "setTimeout(() => post('/api/other'), 1500)"


def wait(text):
    return {"wait": {"visible": text}}


@pytest.mark.concurrent
@pytest.mark.parametrize(
    ("page", "steps", "passes"),
    [
        pytest.param(MENU % ("", ""), [OPEN, {"click": "Save"}], True, id="wrote nothing"),
        pytest.param(MENU % ("", ""), [OPEN, SAVE, wait("Stored")], True, id="confirmed later"),
        pytest.param(MENU % ("", ""), [OPEN, SAVE, wait("Welcome")], False, id="by old text"),
        pytest.param(
            MENU % ("", ""),
            [OPEN, SAVE, {"click": "Open"}, wait("Stored")],
            False,
            id="after another input",
        ),
        pytest.param(
            MENU % ("", "?status=500"), [OPEN, SAVE, wait("Stored")], False, id="after a 5xx"
        ),
        pytest.param(MENU % (LATE_WRITE, ""), [OPEN, {"click": "Save"}], False, id="wrote late"),
    ],
)
def test_a_wrong_guess_is_excused_only_on_evidence(site, drive, page, steps, passes):
    site.page(page)

    result, _ = run_agent(drive, steps, None)  # The check holds, so only the steps can fail it.

    assert result.passed == passes, result.reason


def test_an_expectation_that_the_scenario_wrote_is_never_weakened(site, drive):
    site.page(MENU % ("", ""))

    result, _ = run_agent(drive, [0, wait("Edit collection"), {"click": "Save"}], None, [OPEN])

    assert (result.verdict, result.failed_step) == ("failed", 1)
