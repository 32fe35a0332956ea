"""The rest of the actions and conditions, each against the server's record."""

import pytest


@pytest.mark.parametrize(
    ("action", "event"),
    [("double_click", "dblclick"), ("right_click", "contextmenu"), ("hover", "mouseenter")],
)
def test_each_pointer_action_sends_its_event(site, drive, action, event):
    site.page(
        f"""<br><br><button on{event}="post('/api/a', {{real: event.isTrusted}})">File</button>"""
    )

    result = drive([{action: "File"}], {"real": True})

    assert result.verdict == "passed", result.reason
    assert len(site.writes) == 1


def test_a_menu_that_opens_by_style_alone_can_be_used(site, drive):
    site.page("""<style>ul {display: none} nav:hover ul {display: block}</style><br>
        <nav>Account<ul><li><a href=# onclick="post('/api/out', {out: true})">Leave</a></ul></nav>""")

    steps = [{"hover": "Account", "expect": {"visible": "Leave"}}, {"click": "Leave"}]

    assert drive(steps, {"out": True}).verdict == "passed"


def test_text_goes_to_the_focused_field_and_a_chord_is_delivered(site, drive):
    site.page("""<input id=f aria-label=Note><script>onkeydown = (e) => {
        if (e.ctrlKey && e.key === 's') post('/api/save', {note: f.value}) }</script>""")

    steps = [{"click": "Note"}, {"type": {"text": "Hi"}}, {"press": "ctrl+S"}]
    result = drive(steps, {"note": "Hi"})

    assert result.verdict == "passed", result.reason


def test_text_gets_into_a_field_on_a_page_that_cancels_every_key(site, drive):
    site.page("<input aria-label=Note autofocus><script>onkeydown = () => false</script>")

    [step] = drive([{"type": {"into": "Note", "text": "Hi"}, "within": "500ms"}]).steps

    assert (step.status, step.attempts) == ("done", 2)


SEND_FILE = "this.files[0].text().then((text) => post('/api/file', {text}))"


@pytest.mark.parametrize(
    "page",
    [
        f'<label>Photo <input type=file onchange="{SEND_FILE}"></label>',
        f'<label for=f>Photo</label><input id=f type=file hidden onchange="{SEND_FILE}; this.value = null">',
        f'<button onclick="f.click()">Photo</button><div><input id=f type=file hidden onchange="{SEND_FILE}"></div>',
        """<button onclick="showOpenFilePicker().then(([it]) => it.getFile()).then((it) => it.text())
        .then((text) => post('/api/file', {text}))">Photo</button>""",
    ],
    ids=["plain", "hidden-and-emptied", "by-a-button", "by-a-file-handle"],
)
def test_a_file_is_uploaded(site, drive, tmp_path, page):
    (tmp_path / "a b.txt").write_text("inside")
    site.page(page)

    result = drive(
        [{"upload": {"into": "Photo", "file": tmp_path / "a b.txt"}}], {"text": "inside"}
    )

    assert (result.verdict, result.steps[0].status) == ("passed", "done"), result.reason


def test_an_upload_whose_button_opens_no_chooser_is_not_done(site, drive, tmp_path):
    (tmp_path / "a.txt").write_text("inside")
    site.page("""<button onclick="p.append('!')">Photo</button><p id=p></p>""")

    result = drive([{"upload": {"into": "Photo", "file": tmp_path / "a.txt"}}], within="500ms")

    assert (result.verdict, result.steps[0].attempts) == ("failed", 1)
    assert "no file chooser opened" in result.reason


@pytest.mark.parametrize(
    "page",
    [
        """<p draggable=true>Card</p><p style="margin-top: 2000px" ondragover="event.preventDefault()"
        ondrop="post('/api/move', {done: true})">Done</p>""",
        """<p onmousedown="window.held = true; event.preventDefault()">Card</p>
        <p onmouseup="held && post('/api/move', {done: true})">Done</p>""",
    ],
    ids=["native", "by-mouse-events"],
)
def test_a_card_is_dragged(site, drive, page):
    site.page(page)

    result = drive([{"drag": {"from": "Card", "to": "Done"}}], {"done": True})

    assert (result.verdict, result.steps[0].status) == ("passed", "done"), result.reason
    assert len(site.writes) == 1


def test_text_that_is_read_serves_later_steps_and_checks(site, drive):
    site.page("""<p style="margin-top: 3000px" data-testid=code>A-${7}</p><input id=f aria-label=Code>
        <button onclick="post('/api/save', {code: f.value})">Save</button>""")

    steps = [
        {"scroll": "Save"},
        {"read": {"from": {"test_id": "code"}, "as": "code"}},
        {"type": {"into": "Code", "text": "${code}"}},
        {"screenshot": "filled"},
        {"click": "Save"},
    ]
    result = drive(steps, {"code": "${code}"})

    assert result.verdict == "passed", result.reason
    assert site.state == {"code": "A-${7}"}


@pytest.mark.parametrize("link", ["<a href=/data.csv>", "<a href='data:,a' download=rows.csv>"])
def test_a_download_is_seen(site, drive, link):
    headers = {"Content-Type": "text/csv", "Content-Disposition": "attachment; filename=rows.csv"}
    site.page("a,b", "/data.csv", headers)
    site.page(f"""{link}Export</a><button onclick="post('/api/save', {{n: 1}})">Save</button>""")

    result = drive(
        [{"click": "Export", "expect": {"download": "*.csv"}}, {"click": "Save"}], {"n": 1}
    )

    assert result.verdict == "passed", result.reason


def test_goto_fails_on_an_error_status(site, drive):
    site.page("Home")

    result = drive([{"goto": "/"}, {"goto": "/missing", "within": "2s"}])

    assert [step.status for step in result.steps] == ["done", "failed"]
    assert (result.verdict, "404" in result.reason) == ("failed", True)


def test_what_is_expected_to_go_must_have_been_there(site, drive):
    site.page("""<p id=p>Draft</p><button onclick="p.remove(); post('/api/a')">Discard</button>""")

    assert drive([{"click": "Discard", "expect": {"gone": "Draft"}}]).verdict == "passed"
    typo = drive([{"click": "Discard", "expect": {"gone": "Darft"}, "within": "400ms"}])
    assert typo.steps[0].status == "unconfirmed"


SCREEN = """<title>Shop - Cart</title><ul><li>Tea</li><li>Tea</li><li hidden>Tea</li></ul>
    <p>Saved at 10:02</p><p>Total <b>1.50</b></p><div style="display: flex; gap: 9px"><i>Paid</i><i>today</i></div>
    <p style="text-transform: uppercase">All good</p><label><input type=checkbox checked>Gift</label>
    <label>Size <select><option value=l>Large</select></label><label>Note <input value=Hi></label>"""
HOLDS = [
    {"visible": "Saved"},
    {"visible": "Total 1.50"},
    {"visible": "Paid today"},
    {"visible": "ALL GOOD", "title": "Cart"},
    {"count": {"of": "Tea", "is": 2}},
    {"count": {"of": {"role": "listitem"}, "is": 2}},
    {"checked": "Gift", "value": {"of": "Size", "is": "Large"}},
    {"value": {"of": "Note", "is": "Hi"}},
    {"any": [{"visible": "Nothing"}, {"not": {"unchecked": "Gift"}}]},
]
FAILS = [
    {"visible": "saved"},
    {"visible": "Save"},
    {"visible": "Total 1"},
    {"visible": {"name": "Saved", "role": "button"}},
    {"gone": "Tea"},
    {"url": "/next"},
    {"not": {"checked": "Gfit"}},
    {"value": {"of": "Note", "is": "H"}},
]


def test_conditions_hold_only_when_they_should(site, drive):
    url = site.page(SCREEN) + "?to=/next"

    checks = [{"page": condition, "within": "1ms"} for condition in HOLDS + FAILS]
    result = drive([{"pause": "1ms"}], verify=checks, url=url)

    found = list(zip(HOLDS + FAILS, (check.holds for check in result.checks), strict=True))
    assert found == [(condition, condition in HOLDS) for condition in HOLDS + FAILS]
    assert all(check.weak for check in result.checks)


def test_a_field_that_answers_the_focus_by_covering_itself_was_reached(site, drive):
    site.page("""<input aria-label=Code onfocus="this.blur(); post('/api/a', {n: 1});
        document.body.insertAdjacentHTML('beforeend', '<div style=&quot;position: fixed; inset: 0&quot;></div>')">""")

    result = drive([{"click": "Code"}], {"n": 1})

    assert (result.verdict, result.steps[0].status, len(site.writes)) == ("passed", "done", 1)
