"""Whole runs in Chromium that see only pixels. The server's record of writes is the judge."""

import base64
import io
import json
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

import surefoot
from surefoot.scenarios.demo import app

STYLE = """<style>
body { font: 15px sans-serif; margin: 24px }
button, .field { font: inherit; padding: 7px 14px }
</style>"""
DARK = "<style>:root { color-scheme: dark; background: #16181d; color: #e6e8eb }</style>"
SETTINGS = """
<h2>Profile</h2>
<p>Display name<br><input class="field" id="name" value="Old name">
<p><input class="field" id="mail" placeholder="Email">
<p>Plan <select id="plan"><option>Free<option>Team plus<option>Team</select>
<p><label><input type="checkbox" id="news" checked> Newsletter</label>
<p><label><input type="checkbox" id="dark"> Dark mode</label>
<p><button onclick="post('/api/publish')">Save and publish</button>
<button style="background: #2563eb; color: white; border: 0" onclick="save()">Save</button>
<p id="status">Not saved
<script>
const save = () => post("/api/save", {
  name: $("#name").value, mail: $("#mail").value, plan: $("#plan").value,
  news: $("#news").checked, dark: $("#dark").checked, density: devicePixelRatio,
}).then(() => $("#status").textContent = "Saved at 10:02");
</script>"""


def statuses(result):
    return [(step.status, step.attempts) for step in result.steps]


@pytest.mark.parametrize("observer", ["dom", "pixels"])
def test_one_scenario_file_passes_unchanged_with_either_observer(observer, tmp_path):
    scenario = Path(app.__file__).with_name("clean-pass.yaml")
    with app.serve() as demo:
        result = surefoot.run(scenario, vars=demo.variables, observer=observer, out=tmp_path)

    assert result.passed, result.reason


@pytest.mark.parametrize(("theme", "scale"), [("", 2), (DARK, 1)], ids=["light-2x", "dark-1x"])
def test_a_form_is_filled_and_saved(site, see, theme, scale):
    site.page(STYLE + theme + SETTINGS)
    stored = {"name": "Zoë Ill", "mail": "z@example.org", "plan": "Team"}

    result = see(
        [
            {"type": {"into": "Display name", "text": stored["name"]}},
            {"type": {"into": "Email", "text": stored["mail"]}},
            {"select": {"from": "Plan", "option": "Team"}},
            {"turn_on": "Newsletter"},
            {"turn_on": "Dark mode"},
            {"click": "Save", "expect": {"visible": "Saved"}},
        ],
        {**stored, "news": True, "dark": True, "density": scale},
        scale=scale,
    )

    assert result.passed, result.reason
    assert statuses(result) == [*[("done", 1)] * 3, ("already_done", 0), *[("done", 1)] * 2]
    assert [write.path for write in site.writes] == ["/api/save"]


def test_a_page_that_is_only_a_canvas_is_driven_to_a_stored_file(site, tmp_path):
    site.page(Path(__file__).with_name("canvas.html").read_text())
    stored = tmp_path / "settings.json"

    def written():
        stored.write_text(json.dumps(site.state))
        return True

    result = surefoot.run(
        {
            "url": site.url,
            "viewport": "480x400",
            "steps": [
                {"click": "Settings", "expect": {"visible": "Dark mode"}},
                {"turn_on": "Dark mode"},
                {"type": {"into": "Display name", "text": "Calm R"}},
                {"click": "Save", "expect": {"visible": "Saved"}},
            ],
            "verify": [written, {"file": str(stored), "json": {"dark": True, "name": "Calm R"}}],
        },
        observer="pixels",
        out=tmp_path / "out",
    )

    assert result.passed, result.reason
    assert site.sent_to("/api/save") == [{"dark": True, "name": "Calm R"}]


@pytest.mark.parametrize(
    "then",
    ["", "this.style.marginTop = '120px'"],
    ids=["nothing shows", "the button moves away"],
)
def test_a_click_that_landed_is_never_repeated(site, see, then):
    site.page(f"""{STYLE}<button onclick="post('/api/pay'); {then}">Pay</button>""")

    result = see([{"click": "Pay", "expect": {"visible": "Thank you"}, "within": "1500ms"}])

    assert statuses(result) == [("unconfirmed", 1)]
    assert len(site.sent_to("/api/pay")) == 1


def test_a_repeatable_click_is_repeated_once(site, see):
    site.page(f"""{STYLE}<button onclick="post('/api/ping')">Ping</button>""")

    see([{"click": "Ping", "expect": {"visible": "Pong"}, "within": "1s", "repeatable": True}])

    assert len(site.sent_to("/api/ping")) == 2


def test_hover_focus_a_clock_and_a_leftover_message_confirm_nothing(site, see):
    site.page(f"""{STYLE}<style>
    button:hover {{ background: #cde }} button:focus {{ outline: 3px solid blue }}</style>
    <p id="clock">00:00:00</p><button>Save</button><p>Saved</p>
    <script>setInterval(() => $("#clock").textContent = new Date().toTimeString().slice(0, 8), 200)
    </script>""")

    for expecting in ({}, {"expect": {"visible": "Saved"}}):
        result = see([{"click": "Save", "within": "2s", **expecting}])

        assert statuses(result) == [("unconfirmed", 1)]


def test_a_button_that_slips_away_under_the_pointer_is_caught_before_the_press(site, see):
    site.page(f"""{STYLE}<div id="row">
    <button onmouseenter="slip()" onclick="post('/api/save').then(() => $('p').append('Saved'))"
    >Save</button></div><p></p>
    <script>function slip() {{
      slip = () => {{}};
      $("#row").insertAdjacentHTML("afterbegin",
        `<button onclick="post('/api/del')">Delete</button>`);
    }}</script>""")

    result = see([{"click": "Save", "expect": {"visible": "Saved"}}])

    assert statuses(result) == [("done", 2)]
    assert [(c.kind, c.found) for c in result.steps[0].catches] == [
        ("wrong_click", 'button "Delete"')
    ]
    assert [write.path for write in site.writes] == ["/api/save"]


def test_a_twin_that_slips_under_the_pointer_is_caught_though_the_expectation_names_it(site, see):
    site.page(f"""{STYLE}<table cellpadding="6"></table><script>
    function add(order) {{
      const row = $("table").insertRow(0);
      row.innerHTML = `<td>Order ${{order}}<td><button>Delete</button>`;
      row.onclick = () => post("/api/delete", [order]).then(() => row.remove());
      return row;
    }}
    add(17).addEventListener("mouseenter", () => add(18), {{once: true}});
    </script>""")
    delete = {"name": "Delete", "inside": "Order 17"}

    see([{"click": delete, "expect": {"gone": "Order 17", "visible": "Delete"}, "within": "2s"}])

    assert site.sent_to("/api/delete") == [[17]]


@pytest.mark.parametrize(
    ("backdrop", "place"),
    [("#0000001a", "left: 200px; top: 150px"), ("none", "left: 0; top: 0")],
    ids=["tints the target", "hides the target"],
)
def test_a_popup_is_closed_without_agreeing_to_it(site, see, backdrop, place):
    site.page(f"""{STYLE}
    <button onclick="post('/api/save').then(() => $('p').append('Saved'))">Save</button><p></p>
    <div id="popup" style="position: fixed; inset: 0; background: {backdrop}">
    <div style="position: absolute; {place}; padding: 30px; background: white; border: 1px solid">
    Join our list<br><br><button onclick="post('/api/join')">Join</button>
    <button onclick="$('#popup').remove()">Not now</button></div></div>""")

    result = see([{"click": "Save", "expect": {"visible": "Saved"}}])

    assert result.passed, result.reason
    assert [catch.kind for catch in result.steps[0].catches] == ["popup"]
    assert [write.path for write in site.writes] == ["/api/save"]


def test_the_cross_on_a_card_is_not_taken_for_the_way_out_of_a_popup(site, see):
    site.page(f"""{STYLE}<div style="border: 1px solid #999; padding: 12px; width: 260px">
    <button style="float: right" onclick="post('/api/remove')">×</button>
    Blue kettle<br><br>One in your basket</div>""")

    result = see([{"click": "Check out", "within": "1500ms"}])

    assert (result.steps[0].reason_code, site.writes) == ("not_found", [])


def test_twins_are_refused_until_inside_or_near_settles_it(site, see):
    def edit(what):
        click = f"post('/api/edit', ['{what}']); this.after(' Done')"
        return f'<button onclick="{click}">Edit</button>'

    site.page(f"""{STYLE}<h3>Billing</h3>{edit("billing")}<h3>People</h3><table cellpadding="6">
    <tr><td>Order 17<td>{edit("17")}<tr><td>Order 18<td>{edit("18")}<tr><td>Order 19<td></table>""")

    settled = see(
        [
            {"click": {"name": "Edit", "inside": "Billing"}},
            {"click": {"name": "Edit", "inside": "Order 18"}},
            {"click": {"name": "Edit", "near": "Order 17"}},
            {"click": {"name": "Edit", "inside": "Order 19"}, "within": "1s"},
        ]
    )
    unsettled = see([{"click": "Edit", "within": "1s"}])

    assert site.sent_to("/api/edit") == [["billing"], ["18"], ["17"]]
    assert (settled.failed_step, settled.steps[3].reason_code) == (4, "not_found")
    assert unsettled.steps[0].reason_code == "ambiguous"


def test_a_switch_that_cannot_be_read_is_not_clicked(site, see):
    site.page(f"""{STYLE}<p onclick="post('/api/flip')">Dark mode
    <span style="display: inline-block; width: 16px; height: 16px; background: green"></span>""")

    result = see([{"turn_on": "Dark mode", "within": "1s"}])

    assert (result.steps[0].reason_code, site.writes) == ("state_unreadable", [])


def test_a_field_that_cuts_its_text_stops_the_run(site, see):
    site.page(f'{STYLE}Code <input class="field" maxlength="5">')

    result = see([{"type": {"into": "Code", "text": "123456"}, "within": "1s"}])

    assert not result.steps[0].succeeded
    assert '"12345"' in result.reason


@pytest.mark.parametrize(
    "step",
    [
        {"type": {"into": "Name", "text": "Åse"}},
        {"type": {"text": "Åse"}},
        {"select": {"from": "Language", "option": "Englißh"}},
    ],
    ids=["a named field", "the focused field", "a list"],
)
def test_an_old_value_does_not_pass_for_letters_that_are_hard_to_read(site, see, step):
    site.page(f"""{STYLE}
    <p>Name <input class="field" value="Use" oninput="value = 'Use'" autofocus>
    <p>Language <select><option>English<option>French</select>""")

    result = see([{**step, "within": "1s", "repeatable": False}])

    assert not result.steps[0].succeeded


def test_the_search_for_an_option_that_is_missing_chooses_no_other(site, see):
    site.page(f"""{STYLE}<p>Plan <select onchange="post('/api/plan', [value])">
    <option>Free<option>Solo<option>Team plus</select>""")

    result = see([{"select": {"from": "Plan", "option": "Team"}, "within": "1s"}])

    assert not result.steps[0].succeeded
    assert site.writes == []


def test_a_long_text_that_scrolls_back_to_its_start_is_not_taken_for_wiped(site, see):
    site.page(f"{STYLE}<style>.field {{ padding: 7px 2px }}</style>{SETTINGS}")
    stored = {"name": "The honourable company of map makers", "mail": "z@example.org"}

    result = see(
        [
            {"type": {"into": "Display name", "text": stored["name"]}},
            {"type": {"into": "Email", "text": stored["mail"]}},
            {"click": "Save", "expect": {"visible": "Saved"}},
        ],
        stored,
    )

    assert result.passed, result.reason
    assert result.steps[2].catches == ()


def test_an_icon_is_found_by_its_picture_in_another_colour(site, see, tmp_path):
    def ring(*, plus, colour, behind):
        picture = Image.new("RGB", (96, 96), behind)
        pen = ImageDraw.Draw(picture)
        pen.ellipse((8, 8, 88, 88), outline=colour, width=8)
        pen.line((28, 48, 68, 48), colour, 8)
        if plus:
            pen.line((48, 28, 48, 68), colour, 8)
        return picture.resize((24, 24), Image.Resampling.LANCZOS)

    def button(name, picture):
        picture.save(data := io.BytesIO(), "PNG")
        source = "data:image/png;base64," + base64.b64encode(data.getvalue()).decode()
        return f"""<img src="{source}" onclick="post('/api/{name}'); $('p').append('Done')"> """

    ring(plus=True, colour="black", behind="white").save(tmp_path / "add.png")
    dark = {"colour": "#9cf", "behind": "#16181d"}
    icons = button("less", ring(plus=False, **dark)) + button("more", ring(plus=True, **dark))
    site.page(f"{STYLE}{DARK}{icons}<p></p>")

    result = see([{"click": {"image": str(tmp_path / "add.png")}, "expect": {"visible": "Done"}}])

    assert result.passed, result.reason
    assert [write.path for write in site.writes] == ["/api/more"]


def test_a_point_and_the_focused_field_need_no_name(site, see):
    site.page(f"""{STYLE}<input class="field" style="position: absolute; left: 40px; top: 40px"
    onchange="post('/api/save', {{text: this.value}})">""")

    result = see(
        [{"click": {"at": [90, 56]}}, {"type": {"text": "hello"}}, {"press": "Enter"}],
        {"text": "hello"},
    )

    assert statuses(result) == [("done", 1)] * 3
    assert result.passed, result.reason


def test_the_wheel_finds_a_target_below_the_fold_and_a_reload_reads_it(site, see):
    rows = "".join(f"<p>Line {number}" for number in range(24))
    site.page(
        lambda state: (
            f"""{STYLE}{rows}<p><label><input type="checkbox" {state.get("mark", "")}
        onchange="post('/api/save', {{mark: 'checked'}})"> Agree</label>"""
        )
    )

    result = see(
        [{"turn_on": "Agree", "within": "20s"}],
        verify=[{"reload": {"checked": "Agree"}, "within": "20s"}],
    )

    assert result.passed, result.reason
    assert result.checks[0].held_before is False


def test_a_native_dialog_is_accepted_only_when_announced(site, see):
    site.page(f"""{STYLE}
    <button onclick="(what = prompt('What?', 'drafts')) === null || post('/api/wipe', [what])"
    >Wipe</button>""")

    surprised = see([{"click": "Wipe"}])
    assert (surprised.steps[0].reason_code, site.writes) == ("unexpected_dialog", [])

    see([{"click": "Wipe", "dialog": "accept"}, {"pause": "300ms"}])
    assert site.sent_to("/api/wipe") == [["drafts"]]


def test_the_run_follows_a_new_tab_and_returns_when_it_closes(site, see):
    site.page(f"{STYLE}<button onclick=\"window.open('/terms')\">Read terms</button>")
    agree = "post('/api/agree', {agreed: true}).then(() => window.close())"
    site.page(f'{STYLE}<button onclick="{agree}">Agree</button>', "/terms")

    result = see(
        [
            {"click": "Read terms", "expect": {"url": "/terms"}},
            {"click": "Agree", "expect": {"visible": "Read terms"}},
        ],
        {"agreed": True},
    )

    assert statuses(result) == [("done", 1)] * 2
    assert result.passed, result.reason


@pytest.mark.parametrize(
    ("backdrop", "place"),
    [("none", "left: 0; top: 0"), ("#000000f4", "left: 240px; top: 200px")],
    ids=["under the box", "under its backdrop"],
)
def test_what_is_only_hidden_by_a_popup_is_not_gone(site, see, backdrop, place):
    site.page(f"""{STYLE}<p>Unpaid invoice</p><br><br><br><br><br><br>
    <button onclick="$('div').hidden = false">Pay</button>
    <div hidden style="position: fixed; inset: 0; background: {backdrop}">
    <div style="position: absolute; {place}; padding: 30px; background: #eee">
    Try our new app<br><br><button>Not now</button></div></div>""")

    result = see([{"click": "Pay", "expect": {"gone": "Unpaid invoice"}, "within": "2s"}])

    assert statuses(result) == [("unconfirmed", 1)]
    assert "a popup lies where it was" in result.reason


def test_a_hung_page_ends_the_run_with_an_error(site, see):
    site.page(f'{STYLE}<button onclick="for (;;);">Hang</button>')

    result = see([{"click": "Hang", "within": "1s"}, {"click": "Hang"}])

    assert (result.verdict, result.reason_code) == ("error", "surface_lost")
