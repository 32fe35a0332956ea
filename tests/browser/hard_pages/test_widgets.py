"""Controls as component libraries draw them, and as pages that label nothing do."""

import pytest

SAVE = """<script>let got</script><p><button onclick="post('/api/save', {got})">Save</button>"""
FULL = "position: fixed; inset: 0; background: #0006"


def delete(item):
    return f"""<button onclick="post('/api/delete', {{item: '{item}'}})">Delete</button>"""


def each(template, items=("Tea", "Milk", "Oil")):
    return "".join(template.replace("BUTTON", delete(i)).replace("ITEM", i) for i in items)


@pytest.mark.parametrize(
    "page",
    [
        each("<div><h3 style='margin: 0'>ITEM</h3><p>One</p><p>Two</p>BUTTON</div>"),
        each("<h3 style='margin: 0'>ITEM</h3><p>One</p><p>Two</p>BUTTON"),
        "<div style='display: flex'>"
        + each("<div><span style='margin-right: 200px'>ITEM</span>BUTTON</div>"),
    ],
    ids=["cards", "flat", "side-by-side"],
)
def test_near_takes_the_texts_own_item_over_a_closer_neighbour(site, drive, page):
    site.page(page)

    result = drive([{"click": {"name": "Delete", "near": "Milk"}}])

    assert site.sent_to("/api/delete") == [{"item": "Milk"}], result.reason


def test_near_does_not_borrow_from_the_next_row(site, drive):
    site.page(f"<table><tr><td>Tea<td>{delete('Tea')}<tr><td>Milk<td>Locked</table>")

    result = drive([{"click": {"name": "Delete", "near": "Milk"}}], within="300ms")

    assert (result.reason_code, site.writes) == ("not_found", [])


def test_a_link_beside_a_nameless_switch_is_clicked_itself(site, drive):
    site.page("""<input type=checkbox onchange="post('/api/flip')">
        <a onclick="post('/api/edit')">Edit</a>""")

    drive([{"click": "Edit"}])

    assert [write.path for write in site.writes] == ["/api/edit"]


ASK = "<p><button onclick='m.hidden = false'>Delete</button></p>"
LAYERS = {
    "no-role": f"<div id=m hidden style='{FULL}'><h3>Sure?</h3>{delete('Tea')}</div>",
    "beside-its-backdrop": f"""<div id=m hidden><div style='{FULL}'></div>
        <div style='position: fixed; right: 0'>{delete("Tea")}</div></div>""",
    "bubble": f"<div id=m hidden role=tooltip style='position: absolute'>{delete('Tea')}</div>",
}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_match_in_what_a_step_opened_beats_one_behind_it(site, drive, layer):
    site.page(ASK + LAYERS[layer])

    result = drive([{"click": "Delete"}, {"click": "Delete"}])

    assert site.sent_to("/api/delete") == [{"item": "Tea"}], result.reason


@pytest.mark.parametrize(
    "shown",
    [
        delete("Tea"),
        f"<div style='{FULL}; z-index: -1'></div><p style='margin-top: 2000px'>{delete('Tea')}",
    ],
    ids=["section", "background"],
)
def test_what_a_step_shows_in_the_page_itself_is_no_layer(site, drive, shown):
    site.page(f"{ASK}<div id=m hidden>{shown}</div>")

    result = drive([{"click": "Delete"}, {"click": "Delete", "within": "300ms"}])

    assert (result.reason_code, site.writes) == ("ambiguous", [])


def test_the_heading_of_a_dialog_without_a_role_stands_for_that_alone(site, drive):
    site.page(ASK + LAYERS["no-role"])

    inside = {"count": {"of": {"name": "Delete", "inside": "Sure?"}, "is": 1}}

    assert drive([{"click": "Delete", "expect": inside}]).steps[0].status == "done"


RIGHT = "oninput='got = value'"
BOX = """<input maxlength=1 oninput="nextElementSibling?.focus();
    got = [...parentNode.children].map((box) => box.value).join('')">"""
CAPTIONED = {
    "shared-id": f"<label for=a>City</label><input id=a><label for=a>Code</label><input id=a {RIGHT}>",
    "line-of-captions": f"""<div style='display: grid; grid-template-columns: 200px 200px'>
        <span>City</span><span>Code</span><input><input {RIGHT}></div>""",
    "prefix": f"<label>Code</label><div><span>No</span><input {RIGHT}></div>",
    "unseen-name": f"<label>Code</label><input aria-label=code-input {RIGHT}>",
    "small-print": f"""<div><div>Code</div><div style='font-size: 12px'>From your card</div></div>
        <input {RIGHT}>""",
    "optional": f"<label>Code (optional) <input {RIGHT}></label>",
    "box-for-each-digit": f"<label>Code</label><div>{BOX * 4}</div>",
    "unseen-slider": f"""<div style='height: 20px'><div><input type=range max=9999 aria-label=Code
        style='position: absolute; clip: rect(0 0 0 0)' {RIGHT}></div></div>""",
}


@pytest.mark.parametrize("case", CAPTIONED)
def test_text_goes_into_the_field_that_a_person_would_take(site, drive, case):
    site.page(CAPTIONED[case] + SAVE)

    result = drive([{"type": {"into": "Code", "text": "1234"}}, {"click": "Save"}])

    assert site.sent_to("/api/save") == [{"got": "1234"}], result.reason


def test_a_column_names_the_fields_and_values_of_a_row(site, drive):
    rows = each("<tr><td>ITEM<td><input><td><input oninput=\"got = 'ITEM'\"><td>ITEM shelf")
    site.page(f"<table><tr><th>Name<th>Count<th>Price<th>Place{rows}</table>{SAVE}")
    steps = [
        {"type": {"into": {"name": "Price", "inside": "Milk"}, "text": "2"}},
        {"wait": {"value": {"of": {"name": "Place", "inside": "Oil"}, "is": "Oil shelf"}}},
        {"click": "Save"},
    ]

    assert drive(steps, {"got": "Milk"}).verdict == "passed"


def test_a_date_in_another_form_leaves_the_field_alone(site, drive):
    site.page("""<input type=date aria-label=Day value=2020-01-01 onchange="post('/api/day')">""")

    result = drive([{"type": {"into": "Day", "text": "13/03/2026"}}])

    assert "2026-01-31" in result.reason
    assert site.writes == []


def test_a_switch_that_keeps_its_state_in_aria_is_clicked_once(site, drive):
    site.page("""<label for=f>Alerts</label><input id=f type=checkbox role=switch aria-checked=false
        onclick="ariaChecked = ariaChecked != 'true'; return false">""")

    (step,) = drive([{"turn_on": "Alerts"}], within="500ms").steps

    assert (step.status, step.attempts) == ("done", 1)


def test_an_unseen_switch_is_worked_by_what_is_drawn_and_is_not_the_rows_checkbox(site, drive):
    site.page(f"""<input id=c type=checkbox><div onclick="f.checked = true; got = c.checked">
        <input id=f type=checkbox role=switch style='position: absolute; width: 0; opacity: 0'>
        <div style='width: 40px; height: 20px; cursor: pointer'></div></div>{SAVE}""")
    steps = [{"turn_on": {"role": "checkbox"}}, {"turn_on": {"role": "switch"}}, {"click": "Save"}]

    assert drive(steps, {"got": True}).verdict == "passed"


def popup(options="<div>Ghana</div><div>Guinea</div>", attributes=""):
    return f"""<div id=l hidden {attributes} onclick="got = c.textContent = event.target.textContent;
        hidden = true">{options}</div>"""


LISTS = {
    "radios": """<fieldset><legend>Land</legend><label><input type=radio name=r>Ghana</label>
        <label><input type=radio name=r onchange="got = 'Guinea'">Guinea</label></fieldset>""",
    "radios-after-a-caption": """<input aria-label=Name><div><p>Land</p></div><div>
        <label><input type=radio name=r>Ghana</label>
        <label><input type=radio name=r onchange="got = 'Guinea'">Guinea</label></div>""",
    "radios-with-a-name-each": """<div><span>Land</span><label><input type=radio name=a>Ghana</label>
        <label><input type=radio name=b onchange="got = 'Guinea'">Guinea</label></div>""",
    "buttons-that-stay-pressed": """<p>Land</p><div onclick="event.target.ariaPressed = true;
        got = (got ?? '') + event.target.textContent"><button aria-pressed=false>Ghana</button>
        <button aria-pressed=false>Guinea</button></div>""",
    "chosen-on-the-press-and-moved": """<div><span id=c></span><input role=combobox aria-label=Land
        aria-expanded=true aria-controls=l></div><p style='height: 40px'></p>
        <div id=l role=listbox><div role=option onmousedown="got = got ? null : 'Guinea';
        c.textContent = got; l.style.marginTop = '80px'">Guinea</div></div>""",
    "above-other-radios": """<div><span>Land</span> <select onchange='got = value'><option>Ghana
        <option>Guinea</select></div><div><input type=radio name=r><input type=radio name=r></div>""",
    "unseen-field-in-a-box": """<label for=f>Land</label><div onclick='l.hidden = false'
        style='height: 30px'><div><span id=c></span><input id=f readonly aria-haspopup=listbox
        style='position: absolute; width: 1px; opacity: 0'></div></div>"""
    + popup(),
    "labelled-by-its-choice": """<div><label>Land</label><input readonly aria-hidden=true
        style='position: absolute; opacity: 0'><div><button aria-haspopup=listbox aria-labelledby=c
        onclick='l.hidden = false'><span id=c>Togo</span></button></div></div>"""
    + popup(),
    "a-menu-after-a-label": """<label>Land</label><div role=menu aria-haspopup tabindex=0
        onclick='l.hidden = false'><div id=c>Togo</div></div>"""
    + popup(),
    "named-by-what-it-shows": """<div role=menu aria-haspopup tabindex=0 onclick='l.hidden = false'>
        <div id=c>Land</div></div>"""
    + popup(),
    "labelled-by-choice-then-caption": """<span id=t>Land</span><h4>Home</h4><button
        aria-haspopup=listbox aria-labelledby='c t' onclick='l.hidden = false'><span id=c>Togo</span>
        </button>"""
    + popup(),
    "field-that-lets-clicks-through": """<div onclick='l.hidden = false'><span id=c></span>
        <input role=combobox aria-label=Land inputmode=none style='pointer-events: none'></div>"""
    + popup(),
    "popup-that-shares-its-name": """<p><span id=c></span><input role=combobox aria-label=Land
        aria-controls=m aria-expanded=true></p><div id=m><div role=listbox aria-label=Land>
        <div role=option onclick="got = c.textContent = 'Guinea'">Guinea</div></div></div>""",
    "prompt": "<select onchange='got = value'><option value=''>Land<option>Guinea</select>",
    "no-roles": f"<label>Land</label><div><div id=c onclick='l.hidden = false'>-</div>{popup()}</div>",
    "titled-options": "<div id=c role=combobox aria-label=Land onclick='l.hidden = false'>-</div>"
    + popup("<div title=Guinea><div>Guinea</div></div>"),
    "open-with-the-same-name": """<div id=c role=combobox aria-label=Land aria-controls=l
        aria-expanded=true>-</div>"""
    + popup("<div role=option>Guinea</div>", "role=listbox aria-label=Land")
    + "<script>l.hidden = false</script>",
    "choice-over-its-search-field": """<div style='position: relative'><div><input role=combobox
        aria-label=Land oninput='l.hidden = false'></div>
        <div id=c style='position: absolute; inset: 0'>Togo</div></div>"""
    + popup(),
    "takes-no-text": """<div onclick='l.hidden = false'><div><span id=c>Togo</span><input
        role=combobox aria-label=Land aria-readonly=true style='opacity: 0; scale: .01'
        oninput="value = ''"></div></div>"""
    + popup(),
}


@pytest.mark.parametrize("case", LISTS)
def test_an_option_is_chosen_however_the_list_is_built(site, drive, case):
    site.page(LISTS[case] + SAVE)

    result = drive([{"select": {"from": "Land", "option": "Guinea"}}, {"click": "Save"}])

    assert site.sent_to("/api/save") == [{"got": "Guinea"}], result.reason


@pytest.mark.parametrize("frame", ["style='border: 1px solid'", "role=combobox"])
def test_a_chip_is_a_choice_though_the_field_has_moved_to_a_later_line(site, drive, frame):
    site.page(f"""<label for=f>Land</label><div {frame}>
        <div style='background: silver; height: 60px'>Togo</div><b id=c style='background: silver'></b>
        <input id=f role=combobox aria-expanded=true aria-controls=l style='border: 0; display: block'
        oninput='l.hidden = false'></div>{popup()}""")

    result = drive([{"select": {"from": "Land", "option": "Guinea"}}])

    assert result.steps[0].status == "done", result.reason


@pytest.mark.concurrent
@pytest.mark.parametrize(
    "page",
    [
        """<div role=combobox aria-label=Land aria-expanded=true aria-controls=l>Togo
        <div id=l><div>Ghana</div><div>Guinea</div></div></div>""",
        """<div role=combobox aria-label=Land aria-expanded=true>Togo
        <div style='position: absolute'><div>Ghana</div><div>Guinea</div></div></div>""",
        """<div style='border: 1px solid; height: 200px'><h2>Guinea</h2>
        <input role=combobox aria-label=Land style='border: 0'></div>""",
    ],
    ids=["its-own-popup", "a-popup-that-hangs-from-it", "the-heading-of-its-card"],
)
def test_text_that_a_list_only_stands_with_is_not_its_choice(site, drive, page):
    site.page(page)

    result = drive([{"select": {"from": "Land", "option": "Guinea"}}], within="300ms")

    assert result.steps[0].status in ("failed", "unconfirmed")


@pytest.mark.parametrize(("role", "status"), [("group", "done"), ("alert", "unconfirmed")])
def test_a_chip_elsewhere_is_the_choice_and_is_not_clicked(site, drive, role, status):
    site.page(f"""<div role=combobox aria-controls=l onclick='l.hidden = false'>Land</div>
        {popup()}<p role={role}><a id=c href=# onclick="post('/api/remove')"></a></p>""")

    result = drive([{"select": {"from": "Land", "option": "Guinea"}}], within="500ms")

    assert (result.steps[0].status, site.writes) == (status, []), result.reason


def test_a_link_in_a_label_is_no_part_of_its_caption(site, drive):
    site.page(f"""<label for=f>Due (optional) <a href=#>Clear</a></label>
        <input id=f oninput='got = value'>{SAVE}""")

    result = drive([{"type": {"into": "Due", "text": "May"}}, {"click": "Save"}])

    assert site.sent_to("/api/save") == [{"got": "May"}], result.reason


def test_typing_stops_at_an_editor_whose_field_is_hidden(site, drive):
    site.page("""<pre onclick='f.focus()'>old code</pre>
        <textarea id=f style='opacity: 0' oninput="post('/api/edit')"></textarea>""")

    result = drive([{"click": "old code"}, {"type": {"text": "new"}}], within="300ms")

    assert "is hidden, so what it holds could not be checked" in result.reason
    assert site.writes == []


def test_a_switch_is_not_clicked_in_the_hope_that_it_opens_a_list(site, drive):
    site.page("""<p>Land <button aria-pressed=false onclick="post('/api/flip')">Ghana</button>""")

    result = drive([{"select": {"from": "Land", "option": "Guinea"}}], within="300ms")

    assert (result.reason_code, site.writes) == ("not_found", [])


def test_a_switch_that_holds_its_caption_is_clicked_on_its_knob(site, drive):
    site.page("""<div id=s role=switch aria-checked=false style='display: flex; width: 400px'>
        <div style='flex: 1'>Alerts</div><div style='width: 24px; cursor: pointer'
        onclick="s.ariaChecked = true; post('/api/on')"></div></div>""")

    result = drive([{"turn_on": "Alerts"}])

    assert (result.steps[0].status, len(site.writes)) == ("done", 1), result.reason


def test_a_hidden_button_that_is_a_switch_is_worked_by_its_label(site, drive):
    site.page("""<button id=s role=switch aria-checked=false onclick="ariaChecked = true;
        post('/api/on')" style='position: absolute; clip: rect(0 0 0 0)'></button>
        <label for=s>Alerts</label>""")

    result = drive([{"turn_on": "Alerts"}])

    assert (result.steps[0].status, len(site.writes)) == ("done", 1), result.reason


def drop_zone(title):
    return f"""<div><div><b>{title}</b></div><button>Drop a file here<input type=file hidden
        aria-label=Browse onchange="post('/api/file', {{into: '{title}'}})"></button></div>"""


@pytest.mark.parametrize(
    ("page", "sent"),
    [
        (drop_zone("Passport") + drop_zone("Photo"), [{"into": "Photo"}]),
        ("<p>Name</p><p>Photo</p>" + drop_zone("Passport"), []),
        ("<div><b>Photo</b></div>" + drop_zone("Passport"), []),
    ],
    ids=["its-own", "a-neighbours", "the-only-one"],
)
def test_the_title_of_a_drop_zone_names_its_own_file_field(site, drive, tmp_path, page, sent):
    site.page(page)
    (file := tmp_path / "me.png").write_text("me")

    drive([{"upload": {"into": "Photo", "file": file}}], within="500ms")

    assert site.sent_to("/api/file") == sent


def test_text_typed_into_a_list_is_not_taken_for_its_choice(site, drive):
    site.page(f"<input id=c aria-label=Land oninput='l.hidden = false'>{popup()}{SAVE}")
    steps = [
        {"type": {"into": "Land", "text": "Guinea"}},
        {"select": {"from": "Land", "option": "Guinea"}},
        {"click": "Save"},
    ]

    assert drive(steps, {"got": "Guinea"}).verdict == "passed"


def test_a_name_that_shows_but_names_no_switch_is_told_apart_from_a_missing_one(site, drive):
    site.page("<p>Alerts</p>")

    result = drive([{"turn_on": "Alerts"}], within="300ms")

    assert '"Alerts" shows, but no switch' in result.reason


@pytest.mark.parametrize(("cell", "writes"), [("", [{"on": True}]), ("Open the order", [])])
def test_a_box_that_lets_clicks_through_is_worked_only_by_a_cell_of_its_own(
    site, drive, cell, writes
):
    site.page(f"""<div style="cursor: pointer" onclick="post('/api/save', {{on: b.checked = true}})">
        <input id=b type=checkbox aria-label=Paid style="pointer-events: none">{cell}</div>""")

    drive([{"turn_on": "Paid"}], within="1s")

    assert site.sent_to("/api/save") == writes
