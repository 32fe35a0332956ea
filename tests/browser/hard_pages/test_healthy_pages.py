"""Pages that work, in ways that look like a miss."""

import pytest

SAVE = """<button onclick="post('/api/save', {got: window.f?.value ?? location.pathname})">Save</button>"""
CLICK_SAVE = {"click": "Save"}


@pytest.mark.parametrize(
    ("field", "text", "got"),
    [
        ("type=color", "#00AAFF", "#00aaff"),
        ("type=time", "08:15:00", "08:15:00"),
        ("type=datetime-local", "2031-03-14 09:00:00", "2031-03-14T09:00"),
        ("type=range step=.5", "7.50", "7.5"),
        (
            "lang=de oninput=\"value = (+value.replace(/\\D/g, '')).toLocaleString('de')\"",
            "4200",
            "4.200",
        ),
        ("oninput=\"value = '£' + value.replace('£', '')\"", "9.99", "£9.99"),
    ],
)
def test_a_value_may_be_spelled_the_fields_own_way(site, drive, field, text, got):
    site.page(f"<input id=f aria-label=Value {field}>{SAVE}")

    result = drive([{"type": {"into": "Value", "text": text}}, CLICK_SAVE], {"got": got})

    assert (result.verdict, result.steps[0].attempts) == ("passed", 1), result.reason


LEAVING = {
    "box": (
        "<label><input type=checkbox onchange=\"post('/api/set'); parentNode.remove()\">Done</label>",
        {"turn_on": "Done"},
    ),
    "menu-item": (
        "<p role=menuitemcheckbox aria-checked=false onclick=\"post('/api/set'); this.remove()\">Done</p>",
        {"turn_on": "Done"},
    ),
    "list": (
        "<form method=post action=/api/set?then=/next><select aria-label=Size onchange=form.submit()><option>S<option>L</select></form>",
        {"select": {"from": "Size", "option": "L"}},
    ),
    "date": (
        "<form method=post action=/api/set?then=/next><input type=date aria-label=Day onchange=form.submit()></form>",
        {"type": {"into": "Day", "text": "2031-03-14"}},
    ),
    "pin": (
        "<form method=post action=/api/set?then=/next><input aria-label=Pin oninput='value.length == 4 && form.submit()'></form>",
        {"type": {"into": "Pin", "text": "4711"}},
    ),
}


@pytest.mark.parametrize("case", LEAVING)
def test_a_control_may_leave_once_it_is_set(site, drive, case):
    markup, step = LEAVING[case]
    site.page(SAVE, "/next")
    site.page(markup + SAVE)

    result = drive([step, CLICK_SAVE])

    assert result.verdict == "passed", result.reason
    assert [write.path for write in site.writes] == ["/api/set", "/api/save"]


@pytest.mark.concurrent
@pytest.mark.parametrize(
    ("markup", "step"),
    [
        (LEAVING["box"][0].replace("/set", "/set?status=500&delay=0.2"), {"turn_on": "Done"}),
        ("<input aria-label=Pin onkeyup='value.length == 3 && this.remove()'>", LEAVING["pin"][1]),
    ],
    ids=["refused", "left-too-early"],
)
def test_leaving_is_no_success_after_a_refusal_or_half_the_text(site, drive, markup, step):
    site.page(markup + SAVE)

    result = drive([{**step, "within": "1s"}, CLICK_SAVE])

    assert (result.failed_step, site.sent_to("/api/save")) == (1, [])


def test_a_mixed_box_is_turned_on_but_never_on_in_order_to_be_off(site, drive):
    site.page("""<input id=f type=checkbox aria-label=All onchange="post('/api/all', {on: checked})">
        <script>f.indeterminate = true</script>""")

    assert drive([{"turn_off": "All", "within": "300ms"}]).reason_code == "state_unreadable"
    assert drive([{"turn_on": "All"}], {"on": True}).verdict == "passed"
    assert site.sent_to("/api/all") == [{"on": True}]


@pytest.mark.concurrent
@pytest.mark.parametrize(
    ("opens", "expect", "got"),
    [
        (["bill", "advert"], {"visible": "Bill 4"}, "/bill"),
        (["advert", "bill"], {"url": "/bill"}, "/bill"),
        (["blank", "bill"], None, "/bill"),
        (["advert"], {"visible": "Ready"}, "/"),
        (["advert", "bill"], None, None),
    ],
    ids=["first", "second", "only-one-has-the-target", "the-opener", "ambiguous"],
)
def test_the_run_goes_on_in_the_tab_that_was_meant(site, drive, opens, expect, got):
    script = ";".join(f"window.open('/{name}')" for name in opens)
    site.page(f"""<button onclick="{script}; this.after('Ready')">Go</button>{SAVE}""")
    site.page(f"<h1>Bill 4</h1>{SAVE}", "/bill")
    site.page(f"<h1>Win!</h1>{SAVE}", "/advert")
    site.page("Nothing", "/blank")

    result = drive(
        [{"click": "Go", **({"expect": expect} if expect else {})}, {**CLICK_SAVE, "within": "2s"}]
    )

    assert site.sent_to("/api/save") == [{"got": got}] * bool(got), result.reason
    assert result.reason_code == (None if got else "ambiguous")
