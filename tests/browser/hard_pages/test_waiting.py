"""An input waits for what the page has under way."""

import pytest

SAVE = """<button onclick="post('/api/save', {got})">Save</button>"""
TYPE = {"type": {"into": "Name", "text": "Tern"}}


@pytest.mark.parametrize("timer", ["Timeout", "Interval"])
def test_a_debounced_field_hands_its_text_on_first(site, drive, timer):
    site.page(f"""<input id=f aria-label=Name>{SAVE}<script>let got = '', t; f.oninput = () => {{
        clear{timer}(t); t = set{timer}(() => {{ clear{timer}(t); got = f.value; }}, 600); }}</script>""")

    result = drive([TYPE, {"click": "Save"}])

    assert site.sent_to("/api/save") == [{"got": "Tern"}], result.reason


@pytest.mark.parametrize(
    "opens",
    [
        "d.showModal(); d.style.opacity = 0; setTimeout(() => d.style.opacity = 1, 300)",
        "this.textContent = 'Wait'; fetch('/api/state?delay=0.4').then(() => d.showModal())",
    ],
    ids=["fades-in", "loads-first"],
)
def test_a_field_behind_a_dialog_that_is_opening_is_left_alone(site, drive, opens):
    site.page(f"""<input id=a aria-label=Name><button onclick="{opens}">Edit</button>
        <dialog id=d><input aria-label=Name oninput="got = [a.value, value]">{SAVE}</dialog>""")

    result = drive([{"click": "Edit"}, TYPE, {"click": "Save"}])

    assert site.sent_to("/api/save") == [{"got": ["", "Tern"]}], result.reason


def test_the_first_click_waits_for_the_first_data(site, drive):
    site.page(f"""{SAVE}<script>let got = 'nothing';
        fetch('/api/state?delay=0.8').then(() => got = 'data')</script>""")

    result = drive([{"click": "Save"}])

    assert site.sent_to("/api/save") == [{"got": "data"}], result.reason


def test_a_form_that_a_new_route_draws_waits_for_its_data(site, drive):
    site.page(f"""<button onclick="edit()">Edit</button><p id=form hidden><input id=f aria-label=Name>
        {SAVE}</p><script>let got; f.oninput = () => got = f.value; function edit() {{
        history.pushState(0, '', '/edit'); form.hidden = false;
        fetch('/api/state?delay=1.3').then(() => got = f.value = 'stored') }}</script>""")

    result = drive(
        [{"click": "Edit"}, TYPE, {"click": "Save"}, {"pause": "1.5s"}, {"click": "Save"}]
    )

    assert site.sent_to("/api/save") == [{"got": "Tern"}] * 2, result.reason


def test_a_modal_layer_with_no_role_is_the_dialog(site, drive):
    site.page(f"""<button onclick="layer.hidden = false">Save</button><script>let got = 1</script>
        <div id=layer hidden style="position: fixed; inset: 0; background: #0008"><p>{SAVE}</div>""")

    result = drive([{"click": "Save"}, {"click": {"name": "Save", "inside": {"role": "dialog"}}}])

    assert site.sent_to("/api/save") == [{"got": 1}], result.reason


def test_the_first_page_has_longer_than_a_step_to_start(site, drive):
    site.page(f"""<p>Starting</p><p id=app hidden>{SAVE}</p><script>let got = 1;
        setTimeout(() => app.hidden = false, 2000)</script>""")

    result = drive([{"click": "Save"}], within="1s")

    assert site.sent_to("/api/save") == [{"got": 1}], result.reason
