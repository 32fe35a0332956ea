"""Text fields, switches and lists as apps really build them."""

import pytest

SAVE = """<button onclick="post('/api/save', {got: read()})">Save</button>"""


def form(body, read):
    return f"{body}{SAVE}<script>const read = () => {read}</script>"


def typing(into, text):
    return [{"type": {"into": into, "text": text}}, {"click": "Save"}]


TEXT_FIELDS = {
    "label": ("<label>Name: <input id=f value=old></label>", "Calm R", "Calm R"),
    "required": ("<label for=f>Name<b>*</b></label><input id=f>", "Zoë 中文 🙂", "Zoë 中文 🙂"),
    "placeholder": ("<input id=f placeholder='Name…'>", "007", "007"),
    "caption-above": (
        "<div>City</div><input><div>Name</div><input id=f><div>Zip</div><input>",
        "a",
        "a",
    ),
    "caption-bare": ("City <input> Name <input id=f> Zip <input>", "a", "a"),
    "caption-cell": (
        "<table><tr><td>City<td><input><tr><td>Name<td><input id=f></table>",
        "a",
        "a",
    ),
    "caption-and-help": (
        "<div><h3>Name</h3><p>As others will see it.</p><div><input id=f></div></div><input>",
        "a",
        "a",
    ),
    "caption-is-a-link": (
        "<table><tr><td><a href=#>Name</a><td><input id=f></table><input>",
        "a",
        "a",
    ),
    "behind-a-toolbar": (
        "<h4>Name</h4><div><button aria-pressed=false aria-label=Bold>B</button></div><textarea id=f></textarea>",
        "a",
        "a",
    ),
    "untied-label": (
        "<p><label>City</label><input></p><p><label>Name</label><input id=f></p>",
        "a",
        "a",
    ),
    "floating-label": (
        "<div><input id=f><span style='margin-left:-170px'>Name</span></div>",
        "a",
        "a",
    ),
    "cleared": ("<label>Name <input id=f value=old></label>", "", ""),
    "lines": (
        "<label>Name <textarea id=f onkeydown=\"event.key == 'Enter' && post('/api/x')\"></textarea></label>",
        "a\nb",
        "a\nb",
    ),
    "date": ("<label>Name <input id=f type=date></label>", "2026-02-01", "2026-02-01"),
    "masked": (
        """<label>Name <input id=f oninput="this.value = this.value.replace(/\\D/g, '')
        .replace(/^(\\d{3})(\\d{3})(\\d+)/, '($1) $2-$3')"></label>""",
        "5550100123",
        "(555) 010-0123",
    ),
    "unlocked-by-click": (
        "<label>Name <input id=f readonly onclick='this.readOnly = false'></label>",
        "a",
        "a",
    ),
}


@pytest.mark.parametrize("case", TEXT_FIELDS)
def test_the_app_gets_the_text(site, drive, case):
    body, text, stored = TEXT_FIELDS[case]
    site.page(form(body, "f.value"))

    result = drive(typing("Name", text), {"got": stored})

    assert result.verdict == "passed", result.reason
    assert len(site.writes) == 1


@pytest.mark.parametrize(
    ("body", "read"),
    [
        ("<input aria-label=Name onkeyup='window.kept = this.value'>", "kept"),
        (
            "<input aria-label=Name onkeydown=\"window.kept = (window.kept ?? '') + event.key\">",
            "kept",
        ),
        (
            "<div id=f contenteditable aria-label=Name><p>Old <b>text</b></p><p>More</p></div>",
            "f.innerText.trim()",
        ),
        (
            """<h4>Name</h4><iframe id=f srcdoc="<body contenteditable>Old"></iframe>""",
            "f.contentDocument.body.innerText",
        ),
        (
            """<div id=w><input aria-label=Name></div><script>w.oninput = ({target: {value}}) => {
            w.innerHTML = '<input aria-label=Name>'; w.firstChild.value = value; w.firstChild.focus(); };
            w.onkeyup = () => 0</script>""",
            "w.firstChild.value",
        ),
    ],
    ids=["keyup", "keydown", "rich-text", "rich-text-in-frame", "redrawn-on-each-key"],
)
def test_a_field_that_is_no_plain_input_gets_the_text(site, drive, body, read):
    site.page(form(body, read))

    result = drive(typing("Name", "Zoë R"), {"got": "Zoë R"})

    assert result.verdict == "passed", result.reason


@pytest.mark.parametrize(
    ("field", "text", "keys"),
    [
        ("<input aria-label=Name>", "Zoë R", list("Zoë R")),
        ("<input aria-label=Name oninput=0 onkeyup=0>", "Zoë R", ["R"]),
        ("<input aria-label=Name oninput=0>", "né ", ["é", " "]),
        ("<input aria-label=Name type=password>", "s3cret", ["t"]),
        ("<input aria-label=Name oninput=0>", "1225", list("1225")),
        ("<input aria-label=Name type=password onkeyup=0>", "abc", list("abc")),
        ("<p oninput=0 onkeyup=0><input aria-label=Name>", "abc", list("abc")),
    ],
    ids=[
        "keys-alone",
        "reads-input",
        "ends-in-space",
        "password",
        "digits",
        "own-keys",
        "input-from-afar",
    ],
)
def test_every_key_is_sent_unless_the_field_can_do_without(site, drive, field, text, keys):
    heard = "<script>const keys = []; onkeydown = (event) => keys.push(event.key)</script>"
    site.page(form(field + heard, "[$('input').value, keys]"))

    result = drive(typing("Name", text), {"got": [text, keys]})

    assert result.verdict == "passed", result.reason


def test_a_field_that_undoes_what_no_key_brought_gets_every_key_on_the_retry(site, drive):
    field = """<input id=f aria-label=Name onfocus="kept = ''" oninput="value = kept"
        onkeydown="kept = (selectionStart < selectionEnd ? '' : kept) + event.key">"""
    site.page(form(field, "kept"))

    result = drive(typing("Name", "Calm"), {"got": "Calm"}, within="500ms")

    assert (result.verdict, result.steps[0].attempts) == ("passed", 2)


@pytest.mark.concurrent
@pytest.mark.parametrize(
    "field",
    [
        "maxlength=4",
        "oninput='this.value = this.value.toUpperCase()'",
        "oninput=\"this.value = '-' + this.value\"",
        "oninput=\"this.value = this.value.replace('.', '')\"",
    ],
)
def test_a_lost_or_changed_character_stops_the_run_before_the_submit(site, drive, field):
    site.page(form(f"<label>Name <input id=f {field}></label>", "f.value"))

    result = drive(typing("Name", "a1.50"), within="400ms")

    assert (result.verdict, result.failed_step) == ("failed", 1)
    assert site.writes == []


def test_a_caption_does_not_name_its_neighbours_field(site, drive):
    site.page(form("<div><div>Name</div></div><div><div>City</div><input id=f></div>", "f.value"))

    assert drive(typing("Name", "a"), within="400ms").reason_code == "not_found"


@pytest.mark.parametrize(("wipes", "verdict"), [(1, "passed"), (99, "failed")])
def test_wiped_text_is_typed_again_and_an_empty_form_is_never_sent(site, drive, wipes, verdict):
    site.page(
        form("<label>Name <input id=f></label><p id=m></p>", "f.value")
        + f"""<script>let left = {wipes}; const b = $('button'); f.oninput = () => {{
        if (left-- <= 0) return;
        b.disabled = true; setTimeout(() => {{ f.value = ''; b.disabled = false; }}, 600); }}</script>"""
    )

    result = drive(typing("Name", "Calm R"), verify=[{**site.stored(got="Calm R"), "within": "1s"}])

    assert result.verdict == verdict, result.reason
    assert site.sent_to("/api/save") == ([{"got": "Calm R"}] if verdict == "passed" else [])
    assert [catch.kind for catch in result.steps[1].catches] == ["wiped_field"]


def test_a_field_that_a_submit_cleared_is_not_typed_again(site, drive):
    site.page(
        form("<input id=f aria-label=Item>", "f.value")
        + """<button onclick="post('/api/add', {item: f.value}); f.value = ''">Add</button>"""
    )

    steps = [{"type": {"into": "Item", "text": "Tea"}}, {"click": "Add"}, {"click": "Save"}]

    assert drive(steps, {"item": "Tea", "got": ""}).verdict == "passed"


def test_a_radio_that_a_later_step_overruled_is_not_set_again(site, drive):
    radios = "<label><input type=radio name=r>Small</label><label><input id=f type=radio name=r>Big</label>"
    site.page(form(radios, "f.checked"))

    result = drive([{"turn_on": "Small"}, {"turn_on": "Big"}, {"click": "Save"}], {"got": True})

    assert (result.verdict, result.steps[2].catches) == ("passed", ())


FLIP = "this.ariaChecked = this.ariaChecked != 'true'"
SWITCHES = {
    "hidden-input": ("<input id=f type=checkbox hidden><label for=f>Alerts</label>", "f.checked"),
    "covered-input": (
        "<label style='position:relative'><input id=f type=checkbox><span style='position:absolute;"
        " inset:0; width:30px; background:red'></span> Alerts</label>",
        "f.checked",
    ),
    "see-through": (
        "<div><input id=f type=checkbox style='opacity:0'><span>Alerts</span></div>",
        "f.checked",
    ),
    "label-is-a-link": (
        "<label><input id=f type=checkbox><a href=/away>Alerts</a></label>",
        "f.checked",
    ),
    "captions-follow": (
        "<h2>Mail</h2><input type=checkbox> News <input id=f type=checkbox> Alerts <input type=checkbox> Tips<br>",
        "f.checked",
    ),
    "captions-lead": (
        "<div>News <input type=checkbox> Alerts <input id=f type=checkbox> Tips <input type=checkbox></div>",
        "f.checked",
    ),
    "aria-switch": (
        f'<div><span>Alerts</span><button id=f role=switch aria-checked=false onclick="{FLIP}">&nbsp;</button></div>',
        "f.ariaChecked == 'true'",
    ),
    "state-in-text": (
        "<button id=f onclick=\"this.textContent = 'Alerts On'\">Alerts Off</button>",
        "f.textContent == 'Alerts On'",
    ),
    "bare-state": (
        "<p>Alerts <button id=f onclick=\"this.textContent = 'On'\">Off</button></p>",
        "f.textContent == 'On'",
    ),
}


@pytest.mark.parametrize("case", SWITCHES)
def test_a_switch_is_worked_where_a_person_would_click(site, drive, case):
    site.page(form(*SWITCHES[case]))

    result = drive([{"turn_on": "Alerts"}, {"turn_on": "Alerts"}, {"click": "Save"}], {"got": True})

    assert result.verdict == "passed", result.reason
    assert [step.status for step in result.steps] == ["done", "already_done", "done"]


def test_a_switch_whose_state_cannot_be_read_is_not_clicked(site, drive):
    site.page("""<button onclick="post('/api/flip')">Alerts</button>""")

    assert drive([{"turn_on": "Alerts", "within": "300ms"}]).reason_code == "state_unreadable"
    assert site.writes == []


OPTIONS = """const show = (list, after) => setTimeout(() => {
  list.innerHTML = ['Guinea-Bissau', 'Guinea', 'Papua New Guinea'].map((name) => `<li ROLE>${name}</li>`).join('');
  list.hidden = false; }, after);
let chosen;"""
LISTS = {
    "native": (
        "<label>Land <select onchange='chosen = this.value'><option>Guinea-Bissau<option>Guinea</select></label>",
        "let chosen",
    ),
    "native-by-value": (
        "<label>Land <select onchange='chosen = this.value'><option>-<option value=Guinea>GN</select></label>",
        "let chosen",
    ),
    "native-late": (
        "<label>Land <select id=f onchange='chosen = this.value'><option>-</select></label>",
        "let chosen; setTimeout(() => f.add(new Option('Guinea')), 400)",
    ),
    "search": (
        "<p>Guinea</p><label>Land <input id=f role=combobox aria-controls=l></label><p>x</p><ul id=l role=listbox hidden></ul>",
        OPTIONS.replace("ROLE", "role=option")
        + "f.oninput = () => show(l, 400); l.onclick = (e) => { f.value = chosen = e.target.textContent; l.hidden = true; }",
    ),
    "search-without-roles": (
        "<ul><li>Guinea</ul><label>Land <input id=f></label><ul id=l hidden></ul>",
        OPTIONS
        + "f.oninput = () => show(l, 400); l.onmousedown = (e) => { f.value = chosen = e.target.textContent; l.hidden = true; }",
    ),
    "button": (
        "<span id=t>Land</span><button id=f aria-haspopup=listbox aria-labelledby='t f'>Choose</button><ul id=l role=listbox hidden></ul>",
        OPTIONS.replace("ROLE", "role=option")
        + "f.onclick = () => show(l, 200); l.onclick = (e) => { f.textContent = chosen = e.target.textContent; l.hidden = true; }",
    ),
    "datalist": (
        "<label>Land <input list=l onchange='chosen = this.value'></label><datalist id=l><option value=Guinea-Bissau><option value=Guinea></datalist>",
        "let chosen",
    ),
    "drawn-over-a-hidden-select": (
        "<label for=s>Land</label><select id=s hidden></select><span><span id=f role=combobox aria-label=x>Choose</span></span><ul id=l role=listbox hidden></ul>",
        OPTIONS.replace("ROLE", "role=option")
        + "f.onclick = () => show(l, 0); l.onclick = (e) => { f.textContent = chosen = e.target.textContent; l.hidden = true; }",
    ),
    "field-hides-behind-its-choice": (
        "<div>Land</div><div style='border: 1px solid'><div><span id=c>Ghana</span><input id=f role=combobox style='opacity: 0; width: 2px'></div></div><ul id=l role=listbox hidden></ul>",
        OPTIONS.replace("ROLE", "role=option")
        + "f.oninput = () => show(l, 0); l.onclick = (e) => { c.textContent = chosen = e.target.textContent; f.value = ''; l.hidden = true; }",
    ),
    "chip": (
        "<label for=f>Land</label><div><span id=c></span><input id=f role=combobox></div><ul id=l role=listbox hidden></ul>",
        OPTIONS.replace("ROLE", "role=option")
        + "f.oninput = () => show(l, 0); l.onclick = (e) => { c.textContent = chosen = e.target.textContent; f.value = ''; l.hidden = true; }",
    ),
}


@pytest.mark.parametrize("case", LISTS)
def test_the_exact_option_is_chosen_and_committed(site, drive, case):
    body, script = LISTS[case]
    site.page(form(f"{body}<script>{script}</script>", "chosen"))

    result = drive(
        [{"select": {"from": "Land", "option": "Guinea"}}, {"click": "Save"}], {"got": "Guinea"}
    )

    assert result.verdict == "passed", result.reason


def test_a_missing_option_is_reported_with_those_that_there_are(site, drive):
    site.page("<label>Land <select><option>-<option>Guinea-Bissau</select></label>")

    result = drive([{"select": {"from": "Land", "option": "Guinea"}, "within": "300ms"}])

    assert result.verdict == "failed"
    assert "Guinea-Bissau" in result.reason


def test_a_label_wins_over_another_options_value(site, drive):
    site.page(
        form(
            "<select id=f aria-label=Month><option value=0>1<option value=1>2<option value=2 selected>3</select>",
            "f.value",
        )
    )

    steps = [{"select": {"from": "Month", "option": "2"}}, {"click": "Save"}]

    assert drive(steps, {"got": "1"}).verdict == "passed"
