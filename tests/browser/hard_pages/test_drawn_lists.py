"""A script hides a native control, which keeps the label, and draws another in its place."""

import pytest

OPTIONS = "<option value=''>Pick<option>Ghana<option>Guinea<option>Togo"
LABEL = "<label for=f>Land</label>"
HIDDEN = f"<select id=f hidden>{OPTIONS}</select>"
BOX = "position: relative; width: 200px; height: 30px; cursor: pointer"
MENU = """<div id=m hidden style='position: absolute; top: 100%' onclick='choose(event)'>
    <div>Ghana</div><div>Guinea</div><div>Togo</div></div>"""
SCRIPT = """<p style='height: 100px'></p><button onclick="post('/api/save',
    {got: [...f.selectedOptions].map((option) => option.label)})">Save</button>
    <script>function choose(event) {
        event.stopPropagation();
        const text = event.target.textContent;
        [...f.options].find((option) => option.label === text).selected = true;
        if (!f.multiple) [c.textContent, m.hidden] = [text, true];
    }</script>"""
FLIP = "onclick='m.hidden = !m.hidden'"
SHOWN = "<span id=c>Pick</span>"

LISTS = {
    "after-it": f"{LABEL}{HIDDEN}<div style='{BOX}' {FLIP}>{SHOWN}{MENU}</div>",
    "around-it": f"{LABEL}<div style='{BOX}' {FLIP}>{HIDDEN}{SHOWN}{MENU}</div>",
    "label-moved-to-it": f"""<label for=d>Land</label>{HIDDEN}<h4>Home</h4><div style='{BOX}'>
        <div id=d role=combobox aria-labelledby=c {FLIP}>{SHOWN}</div>{MENU}</div>""",
    "pointing-at-its-choice": f"""<div style='{BOX}'>{HIDDEN}<div role=combobox aria-label=Land
        aria-expanded=false aria-controls=c onclick="m.hidden = false; ariaExpanded = true;
        setAttribute('aria-controls', 'm'); m.onmouseup = () => setTimeout(() => {{
        ariaExpanded = false; setAttribute('aria-controls', 'c') }})">{SHOWN}</div>{MENU}</div>""",
    "choice-shown-as-an-option": f"""{LABEL}<div role=combobox aria-expanded=false style='{BOX}'
        {FLIP}><div><select id=f style='position: absolute; inset: 0; opacity: 0;
        pointer-events: none'>{OPTIONS}</select><div role=listbox>
        <div id=c role=option style='height: 30px'>Pick</div></div></div>
        {MENU.replace("<div>", "<div role=option>")}</div>""",
}


def choose(option):
    return {"select": {"from": "Land", "option": option}}


@pytest.mark.parametrize("case", LISTS)
def test_the_label_names_the_drawn_list_before_and_after_a_choice(site, drive, case):
    site.page(LISTS[case] + SCRIPT)

    result = drive([choose("Togo"), choose("Guinea"), {"click": "Save"}])

    assert site.sent_to("/api/save") == [{"got": ["Guinea"]}], result.reason


def test_a_list_that_stays_open_is_not_closed_and_keeps_its_choices(site, drive):
    site.page(f"""{LABEL}<select id=f hidden multiple>{OPTIONS}</select>
        <div style='{BOX}' {FLIP}><i class=chip-remove onclick="post('/api/removed')"
        style='position: absolute; inset: 0 85px'></i>{MENU}</div>{SCRIPT}""")

    result = drive([choose("Togo"), choose("Guinea"), choose("Togo"), {"click": "Save"}])

    assert [write.data for write in site.writes] == [{"got": ["Guinea", "Togo"]}], result.reason
    assert result.steps[2].status == "already_done"


@pytest.mark.parametrize(
    "page",
    [
        f"""<label for=f hidden>Land</label>{HIDDEN}<div><label>Born in
        <select onchange="post('/api/born')">{OPTIONS}</select></label></div>""",
        f"""<label for=f hidden>Land</label>{HIDDEN}<div onclick="post('/api/ad')">Offers</div>""",
    ],
    ids=["another-field", "something-to-click"],
)
def test_what_follows_a_list_that_is_out_of_use_does_not_stand_in_for_it(site, drive, page):
    site.page(page)

    result = drive([choose("Guinea")], within="300ms")

    assert (result.reason_code, site.writes) == ("not_found", [])


def test_the_label_of_a_hidden_field_names_the_editor_that_is_drawn_for_it(site, drive):
    site.page("""<div><label for=f>Tags</label><div role=textbox contenteditable aria-label=Editor
        oninput='f.value = textContent'></div><input id=f hidden></div>
        <button onclick="post('/api/save', {got: f.value})">Save</button>""")

    result = drive([{"type": {"into": "Tags", "text": "red"}}, {"click": "Save"}])

    assert site.sent_to("/api/save") == [{"got": "red"}], result.reason
