"""An input is sent again, or a field set again, only where that can do no harm."""

import pytest

from tests.support.sending import WAYS, sender

SAVE = """<button id=b onclick="post('/api/save', {got: f.value})">Save</button>"""
CLICK_SAVE = {"click": "Save"}
HOLD = "b.disabled = true; setTimeout(() => { b.disabled = false; %s }, 500)"
"""Makes the next step wait until the page has done this."""


def typing(into, text, **more):
    return {"type": {"into": into, "text": text}, **more}


def field(handlers=""):
    return f"<label>Code <input id=f {handlers}></label><label>Note <input id=g></label><p id=m></p>{SAVE}"


ANSWERS = {
    "cleared-by-a-key": ("onkeydown=\"if (event.key == 'F2') value = ''\"", [{"press": "F2"}], ""),
    "cut-on-blur": ('onblur="value = value.slice(0, 2)"', [{"press": "Tab"}], "ab"),
    "cleared-by-another-field": (
        "onfocus=\"g.oninput = () => f.value = ''\"",
        [typing("Note", "x")],
        "",
    ),
    "cleared-by-another-fields-reply": (
        """onfocus="g.oninput = () => { b.disabled = true; fetch('/api/state?delay=0.3').then(() => {
        const c = new MessageChannel(); c.port1.onmessage = () => { f.value = ''; b.disabled = false }; c.port2.postMessage(0) }) }" """,
        [typing("Note", "x")],
        "",
    ),
    "redrawn-by-another-field": (
        "onfocus=\"g.oninput = () => f.outerHTML = '<input id=f>'\"",
        [typing("Note", "x")],
        "",
    ),
    "tidied-after-a-delay": (f'oninput="{HOLD % "value = value.toUpperCase()"}"', [], "ABC"),
    "moved-to-a-chip": (f'oninput="{HOLD % "m.append(value); value = null"}"', [], ""),
}


@pytest.mark.parametrize("case", ANSWERS)
def test_the_pages_answer_is_accepted_and_noted(site, drive, case):
    handlers, steps, got = ANSWERS[case]
    site.page(field(handlers))

    result = drive([typing("Code", "abc"), *steps, CLICK_SAVE])

    assert site.sent_to("/api/save") == [{"got": got}], result.reason
    assert [step.catches for step in result.steps] == [()] * len(result.steps)
    assert any(got in note for step in result.steps for note in step.notes)


BY_ITSELF = """<script>b.disabled = true; const t = setInterval(() => { if (!g.value) return;
    clearInterval(t); setTimeout(() => { b.disabled = false; %s }, 400) }, 20)</script>"""


@pytest.mark.parametrize(
    ("handlers", "then", "saved"),
    [
        ("", "f.value = ''", True),
        ("value=old", "f.outerHTML = '<input id=f value=old>'", True),
        ("", "f.value = 'loaded late'", True),
        ("oninput=\"post('/api/draft')\"", "f.value = ''", False),
        ("onchange=\"post('/api/draft')\"", "f.value = ''", False),
        ('oninput="localStorage.draft = value"', "f.value = ''", False),
        ("", "m.append(f.value); f.value = ''", False),
    ],
    ids=[
        "emptied",
        "redrawn",
        "overwritten",
        "wrote",
        "wrote-on-blur",
        "stored",
        "shows-elsewhere",
    ],
)
def test_what_the_page_lost_is_set_again_unless_setting_it_did_more(
    site, drive, handlers, then, saved
):
    site.page(field(handlers) + BY_ITSELF % then)

    result = drive([typing("Code", "abc"), typing("Note", "x"), CLICK_SAVE])

    assert site.sent_to("/api/save") == [{"got": "abc"}] * saved, result.reason
    assert result.reason_code == (None if saved else "field_wiped")
    assert len(site.sent_to("/api/draft")) <= 1


@pytest.mark.parametrize(
    ("handlers", "step"),
    [
        (f'oninput="{HOLD % "value = value.slice(0, 3)"}"', {}),
        (f'oninput="{HOLD % "value = null; m.append(1)"}"', {}),
        ("maxlength=3 oninput=\"m.textContent = 'Found'\"", {"expect": {"visible": "Found"}}),
        ("oninput=\"value = (value.replace(/\\D/g, '') / 1000).toFixed(3)\"", {}),
    ],
    ids=["cut-later", "counted-and-cleared", "cut-under-an-expect", "other-amount"],
)
def test_other_text_than_was_asked_for_is_never_submitted(site, drive, handlers, step):
    site.page(field(handlers))

    result = drive([typing("Code", "2750", within="400ms", **step), CLICK_SAVE])

    assert (result.verdict, site.writes) == ("failed", [])


def test_a_choice_that_a_later_choice_reset_is_not_made_again(site, drive):
    site.page(f"""<select id=f aria-label=Town><option><option>Oslo</select>{SAVE}
        <select aria-label=Land onchange="{HOLD % "f.selectedIndex = 0"}"><option><option>Peru</select>""")
    steps = [
        {"select": {"from": name, "option": to}}
        for name, to in [("Town", "Oslo"), ("Land", "Peru")]
    ]

    drive([*steps, CLICK_SAVE])

    assert site.sent_to("/api/save") == [{"got": ""}]


@pytest.mark.concurrent
@pytest.mark.parametrize("way", ["image", "script", "shared-worker", "broadcast", "beacon"])
def test_a_switch_that_sent_anything_is_not_clicked_again(site, drive, way):
    switch = (
        f"""<div role=switch aria-checked=false onclick="send['{way}']('/api/flip')">Mail</div>"""
    )
    site.page(sender(site, way) + switch)

    result = drive([{"turn_on": "Mail", "within": "400ms"}])

    assert (result.steps[0].status, result.steps[0].attempts) == ("unconfirmed", 1)


EFFECTS = {
    "content": "m.append('more')",
    "timer": "setTimeout(() => 0, 5000)",
    "storage": "sessionStorage.n = Math.random()",
    "other-field": "g.value += 1",
    "image": WAYS["image"].replace("url", "'/api/hit'"),
}
CONTROLS = {
    "press": (
        '<p onpointerdown="innerHTML = innerHTML; %s"><button>Go</button></p>',
        {"click": "Go"},
    ),
    "type": ("<input aria-label=Go oninput=\"value = ''; %s\">", typing("Go", "a")),
    "select": (
        '<select aria-label=Go onchange="selectedIndex = 0; %s"><option><option>A</select>',
        {"select": {"from": "Go", "option": "A"}},
    ),
    "box": (
        '<input type=checkbox aria-label=Go onchange="checked = false; %s">',
        {"turn_on": "Go"},
    ),
}


@pytest.mark.concurrent
@pytest.mark.parametrize("control", CONTROLS)
def test_an_input_is_retried_only_if_it_had_no_effect(site, drive, control):
    markup, step = CONTROLS[control]
    attempts = {}
    for name, effect in {"none": "", **EFFECTS}.items():
        site.page(f"{markup % effect}<input id=g><p id=m></p>")
        attempts[name] = drive([{**step, "within": "300ms"}]).steps[0].attempts

    assert attempts == {"none": 2, **dict.fromkeys(EFFECTS, 1)}
